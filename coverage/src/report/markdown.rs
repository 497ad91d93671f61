//! The summary.

use std::collections::{BTreeMap, BTreeSet};

use super::{Report, SETS, Totals};

const COLUMNS: &str =
    "Decoded | Translated | Verified | No effect | Unsupported |\n| --- | ---: | ---: | ---: | ---: | ---: |";

fn row(title: &str, Totals { decoded, translated, verified, no_effect, unsupported }: Totals) -> String {
    format!("| {title} | {decoded} | {translated} | {verified} | {no_effect} | {unsupported} |\n")
}

fn cell(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('|', "\\|").replace('\n', " ")
}

pub(super) fn summary(report: &Report) -> String {
    let Totals { decoded, translated, verified, .. } = report.headline();
    let sets: String = SETS.iter().map(|&(set, title)| row(title, report.totals(|entry| entry.set == set))).collect();
    let all = row("All", report.totals(|_| true));
    let encodings: BTreeSet<_> = report.forms.iter().map(|entry| &entry.encoding).collect();
    let encodings: String =
        encodings.iter().map(|&name| row(name, report.totals(|entry| entry.encoding == *name))).collect();

    let mut reasons = BTreeMap::<_, Vec<_>>::new();
    for entry in report.shortfalls() {
        reasons.entry((entry.level, &entry.note)).or_default().push(format!("`{}`", entry.name));
    }
    let reasons = reasons
        .iter()
        .map(|((level, note), names)| format!("| {} | {} | {} |\n", names.join(", "), level.name(), cell(note)));
    let reasons: String = reasons.collect();
    format!(
        "# Instruction coverage\n\n\
         Of the {decoded} forms in AMD's RDNA2 list, {translated} translate to valid SPIR-V and {verified} are verified \
         by running them.\nThis is instruction coverage, not game compatibility. \
         [docs/coverage.md](../../docs/coverage.md) has the method, and the command\nthat writes this folder. \
         The translated forms include the verified ones and those with no effect.\n\n\
         | Forms | {COLUMNS}\n{sets}{all}\n\
         ## By encoding\n\n| Encoding | {COLUMNS}\n{encodings}\n\
         ## Not verified\n\n| Forms | Level | Reason |\n| --- | --- | --- |\n{reasons}"
    )
}
