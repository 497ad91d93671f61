//! Runs the `.ir` files beside this one. `docs/architecture.md` describes their form.

mod parse;
mod run;

use std::collections::HashMap;
use std::fmt::Write;

use rdna_recomp_ir::{Function, Op, Phase, Step, verify};
use rdna_recomp_passes::reducible::make_reducible;
use rdna_recomp_passes::simplify::simplify;
use rdna_recomp_passes::structurize::structurize;

use parse::{Folding, parse};

/// Checks each test of a file: `pass` makes a function from the input, and text that must be the expected one.
fn check(file: &str, pass: impl Fn(&str) -> (Function, String)) {
    check_with(file, run::difference, pass);
}

fn check_with(
    file: &str,
    compare: fn(&Function, &Function) -> Option<String>,
    pass: impl Fn(&str) -> (Function, String),
) {
    let mut failures = String::new();
    for test in file.split("\ntest ").skip(1) {
        let (name, body) = test.split_once('\n').unwrap();
        let (input, expected) = body.split_once("\n=>\n").unwrap_or_else(|| panic!("`{name}` has no `=>`"));
        let (original, (result, text)) = (parse(input, Folding::Off), pass(input));
        verify(&original, Phase::Both)
            .and(verify(&result, Phase::Both))
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        if let Some(difference) = compare(&original, &result) {
            writeln!(failures, "{name}: {difference}").unwrap();
        }
        if words(&text) != words(expected) {
            writeln!(failures, "{name} gives:\n{text}").unwrap();
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

/// The text without comments, layout or a lone block's frame, with values and blocks numbered as they appear.
fn words(text: &str) -> Vec<String> {
    let mut numbers = HashMap::new();
    let lines = text.lines().map(|line| line.split([';', '@']).next().unwrap().trim());
    let words = lines.filter(|line| !["b0:", "return"].contains(line)).flat_map(parse::words);
    let numbered = |word: &str| {
        let count = numbers.len();
        let is_name =
            word.starts_with('%') || word.strip_prefix('b').is_some_and(|number| number.parse::<u32>().is_ok());
        if is_name { format!("#{}", numbers.entry(word.to_owned()).or_insert(count)) } else { word.to_owned() }
    };
    words.map(numbered).collect()
}

fn simplified(input: &str, folding: Folding) -> (Function, String) {
    let mut f = parse(input, folding);
    simplify(&mut f);
    let text = f.to_string();
    (f, text)
}

#[test]
fn folding() {
    check(include_str!("fold.ir"), |input| simplified(input, Folding::On));
}

#[test]
fn simplifying() {
    check(include_str!("simplify.ir"), |input| simplified(input, Folding::Off));
}

/// The text is the bounds of each value that is stored, unsigned and then signed. Running checks that they hold.
#[test]
fn ranges() {
    check(include_str!("ranges.ir"), |input| {
        let f = parse(input, Folding::Off);
        let stored = f.values().filter(|&value| f.op(value) == Op::StoreLocal).map(|value| f.args(value)[0]);
        let text = stored.map(|value| format!("{:?} {:?}\n", f.unsigned_range(value), f.signed_range(value))).collect();
        (f, text)
    });
}

#[test]
fn structurizing() {
    check(include_str!("structurize.ir"), |input| {
        let mut f = parse(input, Folding::Off);
        make_reducible(&mut f, u32::MAX).unwrap();
        let name = |step: &Step| match step {
            Step::Block(block) => format!("{block:?} "),
            Step::If(_, wanted) => if *wanted { "if " } else { "unless " }.to_owned(),
            Step::IfFlag(_) => "if-flag ".to_owned(),
            Step::SetFlag(_, value) => format!("flag={value} "),
            step => format!("{step:?} ").to_lowercase(),
        };
        let text = structurize(&f).steps.iter().map(name).collect();
        (f, text)
    });
}

/// The runner has only one lane, so it is the suite that runs these forms.
#[test]
fn wave_forms() {
    check_with(
        include_str!("waves.ir"),
        |_, _| None,
        |input| {
            let (f, host) = (parse(input, Folding::Off), rdna_recomp_host::Host::default());
            let cfg = rdna_recomp_ir::Cfg::new(&f);
            let mapped = rdna_recomp_passes::waves::map(
                &f,
                &cfg,
                &Default::default(),
                &host,
                &rdna_recomp_abi::by_phase(&Default::default()).1,
            )
            .unwrap();
            let text =
                if mapped.form.name() == "lane" { mapped.function.to_string() } else { mapped.form.name().into() };
            (mapped.function.into_owned(), text)
        },
    );
}
