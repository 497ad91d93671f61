//! Runs the `.s` files beside this one, which say what each pass leaves. `docs/architecture.md` describes their form.

use std::fmt::Write;

use rdna_recomp::debugging::Dump;
use rdna_recomp::{Compiler, Feature, Host, Input, Key, NoMemory, Options, Resolved, Stage, StageData, Target};
use rdna_recomp_tests::{assemble, spirv_text};

const COMPUTE_REGISTERS: [(&str, u32); 7] = [
    ("COMPUTE_DISPATCH_INITIATOR", 1),
    ("COMPUTE_NUM_THREAD_X", 64),
    ("COMPUTE_NUM_THREAD_Y", 1),
    ("COMPUTE_NUM_THREAD_Z", 1),
    ("COMPUTE_PGM_RSRC1", 0x2c_0007),
    ("COMPUTE_PGM_RSRC2.USER_SGPR", 16),
    ("COMPUTE_PGM_RSRC2.LDS_SIZE", 2),
];

fn number(word: &str) -> u32 {
    word.strip_prefix("0x").map_or_else(|| word.parse(), |digits| u32::from_str_radix(digits, 16)).unwrap()
}

/// The IR after each pass, and then the SPIR-V, each under a line `; after NAME`.
fn steps(source: &str) -> String {
    let directives = source.lines().filter_map(|line| line.strip_prefix(";! "));
    let (mut host, mut options, mut stage) = (Host::preset("nvidia").unwrap(), Options::default(), Stage::Cs);
    let (mut target, mut wave, mut user_data, mut registers) = (Target::Gfx1030, 64, None, Vec::new());
    let mut key = Key::default();
    for directive in directives {
        match directive.split(' ').collect::<Vec<_>>()[..] {
            ["host", name] => host = Host::preset(name).unwrap(),
            ["without", name] => host.features.set(Feature::from_name(name).unwrap(), false),
            ["stage", "ps"] => stage = Stage::Ps,
            ["target", name] => target = *Target::ALL.iter().find(|target| target.name() == name).unwrap(),
            ["wave", "32"] => wave = 32,
            ["scaled"] => key = key.scaled(),
            ["uniform-constants"] => options.uniform_constants = true,
            ["debug-info"] => options.debug_info = true,
            ["user-data", ref words @ ..] => user_data = Some(words.iter().copied().map(number).collect::<Vec<_>>()),
            ["reg", name, "=", value] => registers.push((name, number(value))),
            _ => panic!("no directive `{directive}`"),
        }
    }
    let mut input = Input::new(&assemble(&format!("{source}\ns_endpgm"), target, wave).unwrap());
    (input.stage, input.target, input.wave_size) = (Some(stage), Some(target), Some(wave));
    for (name, value) in COMPUTE_REGISTERS.into_iter().filter(|_| stage == Stage::Cs).chain(registers) {
        input.registers.set_named(name, value).unwrap();
    }
    if stage == Stage::Cs && wave == 32 {
        input.registers.set_named("COMPUTE_DISPATCH_INITIATOR.CS_W32_EN", 1).unwrap();
    }
    let mut compiler = Compiler::new(host, options);
    let shader = compiler.analyse(&input, &NoMemory).unwrap();
    let key = user_data.map_or(key, |words| {
        let mut resolved = Resolved::default();
        shader.resolve(&StageData::new(&words, 0), &NoMemory, &mut resolved);
        resolved.key
    });
    let spirv = spirv_text(compiler.compile(&shader, &key).unwrap().modules.last().unwrap()).unwrap();
    format!("{}; after spirv\n{spirv}", compiler.dump(&shader, &key, Dump::Ir).unwrap())
}

fn check(file: &str) {
    let mut failures = String::new();
    for test in file.split("\ntest ").skip(1) {
        let (name, body) = test.split_once('\n').unwrap();
        let (source, expected) = body.split_once("\n=> ").unwrap_or_else(|| panic!("`{name}` has no `=>`"));
        let steps = steps(source);
        for (pass, counts) in expected.split("\n=> ").map(|part| part.split_once('\n').unwrap()) {
            let text = steps.split("; after ").find_map(|step| step.strip_prefix(pass)).unwrap();
            let counts = counts.lines().filter_map(|line| line.trim().split_once(' ').filter(|words| words.0 != ";"));
            let found = |needle: &str| text.lines().filter(|line| line.contains(needle)).count() as u32;
            let wrong: Vec<_> = counts.filter(|&(count, needle)| found(needle) != number(count)).collect();
            for (count, needle) in &wrong {
                writeln!(failures, "{name}: {} lines have `{needle}` after {pass}, not {count}", found(needle))
                    .unwrap();
            }
            failures += if wrong.is_empty() { "" } else { text };
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn resources() {
    check(include_str!("resources.s"));
}

#[test]
fn lowering() {
    check(include_str!("lowering.s"));
}

#[test]
fn waves() {
    check(include_str!("waves.s"));
}

#[test]
fn pixels() {
    check(include_str!("pixels.s"));
}
