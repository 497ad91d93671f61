//! The summary.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, Report, SETS, Totals};
use crate::evidence::Evidence;

const COLUMNS: &str =
    "Decoded | Translated | Verified | No effect | Unsupported |\n| --- | ---: | ---: | ---: | ---: | ---: |";

fn row(title: &str, Totals { decoded, translated, verified, no_effect, unsupported }: Totals) -> String {
    format!("| {title} | {decoded} | {translated} | {verified} | {no_effect} | {unsupported} |\n")
}

fn cell(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('|', "\\|").replace('\n', " ")
}

/// The forms of one generation: by encoding, and those that are not verified.
fn section(report: &Report, title: &str, is_inside: impl Fn(&Entry) -> bool) -> String {
    let forms = report.forms.iter().filter(|entry| is_inside(entry));
    let of_encoding = |name: &String| row(name, report.totals(|entry| is_inside(entry) && entry.encoding == *name));
    let encodings: String =
        forms.map(|entry| &entry.encoding).collect::<BTreeSet<_>>().into_iter().map(of_encoding).collect();

    let mut reasons = BTreeMap::<_, Vec<_>>::new();
    for entry in report.shortfalls().filter(|entry| is_inside(entry)) {
        let name = entry.name.strip_prefix(&format!("{title}/")).unwrap_or(&entry.name);
        reasons.entry((entry.level, &entry.note)).or_default().push(format!("`{name}`"));
    }
    let reasons = reasons
        .iter()
        .map(|((level, note), names)| format!("| {} | {} | {} |\n", names.join(", "), level.name(), cell(note)));
    format!(
        "\n## {title}\n\n| Encoding | {COLUMNS}\n{encodings}\n| Not verified | Level | Reason |\n| --- | --- | --- |\n{}",
        reasons.collect::<String>()
    )
}

pub(super) fn summary(report: &Report) -> String {
    let Totals { decoded, translated, verified, .. } = report.headline();
    let sets: String = SETS.iter().map(|&(set, title)| row(title, report.totals(|entry| entry.set == set))).collect();
    let evidence = SETS.map(|(set, title)| {
        let [hardware, compiler, interpreter] = [Evidence::Hardware, Evidence::Compiler, Evidence::Interpreter]
            .map(|kind| report.totals(|entry| entry.set == set && entry.evidence == Some(kind)).verified);
        format!("| {title} | {hardware} | {compiler} | {interpreter} |\n")
    });
    let others = ["gfx700", "gfx1200"];
    format!(
        "# Instruction coverage\n\n\
         Of the {decoded} forms in AMD's RDNA2 list, {translated} translate to valid SPIR-V and {verified} are verified \
         by running them.\nThis is instruction coverage, not game compatibility. \
         [docs/coverage.md](../../docs/coverage.md) has the method, and the command\nthat writes this folder. \
         The translated forms include the verified ones and those with no effect.\n\n\
         | Forms | {COLUMNS}\n{sets}\n\
         The verified forms, by the strongest evidence for their opcode:\n\n\
         | Forms | Measured on hardware | In a compiler's output | Only the interpreter |\n| --- | ---: | ---: | ---: |\n\
         {}{}{}",
        evidence.concat(),
        section(report, "RDNA2", |entry| !others.contains(&&*entry.set)),
        others.map(|set| section(report, set, |entry| entry.set == set)).concat(),
    )
}
