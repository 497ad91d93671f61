//! The findings, and the files that show them.

mod badge;
mod markdown;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rdna_recomp_decoder::WaveSize;
use serde::{Deserialize, Serialize};

use crate::evidence::{Evidence, Witnesses};
use crate::form::Form;
use crate::measure::Finding;

const FORMAT: u32 = 1;
const JSON: &str = "coverage.json";
const PAGE: &str = include_str!("page.html");
/// The lists of forms, with the headline's first.
const SETS: [(&str, &str); 6] = [
    ("amd", "AMD's RDNA2 list"),
    ("sdwa", "SDWA"),
    ("gfx1013", "Only on gfx1013"),
    ("extra", "Only in LLVM's RDNA2 list"),
    ("gfx700", "gfx700"),
    ("gfx1200", "gfx1200, for compute"),
];

/// From worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The recompiler fails on it.
    Decoded,
    /// The recompiler refuses it, with a reason.
    Unsupported,
    Translated,
    /// Translated, and there is no result to verify.
    NoEffect,
    Verified,
}

impl Level {
    fn name(self) -> &'static str {
        ["decoded", "unsupported", "translated", "no effect", "verified"][self as usize]
    }
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    set: String,
    encoding: String,
    level: Level,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    evidence: Option<Evidence>,
    /// Why it is not verified, or how it is, if not by equal results.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    note: String,
    sample: String,
}

/// Each of the first three counts includes the next.
#[derive(Serialize)]
struct Totals {
    decoded: usize,
    translated: usize,
    verified: usize,
    no_effect: usize,
    unsupported: usize,
}

#[derive(Deserialize)]
pub struct Report {
    forms: Vec<Entry>,
}

impl Report {
    pub fn new(forms: &[Form], findings: Vec<Finding>, witnesses: &Witnesses) -> Self {
        let entries = forms.iter().zip(findings).map(|(form, Finding(level, note))| {
            let wave = if form.sample.operations().is_some() { WaveSize::Wave32 } else { WaveSize::Wave64 };
            let (sample, encoding) = (form.sample.text(form.target, wave), form.encoding.clone());
            let evidence = (level == Level::Verified).then(|| witnesses.evidence(form));
            Entry { name: form.name(), set: form.set.into(), encoding, level, evidence, note, sample }
        });
        Self { forms: entries.collect() }
    }

    fn totals(&self, is_counted: impl Fn(&Entry) -> bool) -> Totals {
        let count = |levels: std::ops::RangeInclusive<Level>| {
            self.forms.iter().filter(|entry| is_counted(entry) && levels.contains(&entry.level)).count()
        };
        let [decoded, translated, verified] =
            [Level::Decoded, Level::Translated, Level::Verified].map(|least| count(least..=Level::Verified));
        let [no_effect, unsupported] = [Level::NoEffect, Level::Unsupported].map(|level| count(level..=level));
        Totals { decoded, translated, verified, no_effect, unsupported }
    }

    fn headline(&self) -> Totals {
        self.totals(|entry| entry.set == SETS[0].0)
    }

    fn shortfalls(&self) -> impl Iterator<Item = &Entry> {
        self.forms.iter().filter(|entry| entry.level < Level::NoEffect)
    }

    /// For the terminal.
    pub fn text(&self) -> String {
        let lines =
            self.shortfalls().map(|entry| format!("{:11} {}: {}\n", entry.level.name(), entry.name, entry.note));
        let totals = SETS.map(|(set, title)| {
            let Totals { decoded, translated, verified, no_effect, unsupported } =
                self.totals(|entry| entry.set == set);
            format!(
                "{title}: {decoded} decoded, {translated} translated, {verified} verified, {no_effect} with no effect, \
                 {unsupported} unsupported\n"
            )
        });
        lines.chain(totals).collect()
    }

    /// A form on each line, so that a change is one line of a diff.
    fn json(&self) -> Result<String> {
        let sets = SETS.iter().map(|&(set, _)| (set, self.totals(|entry| entry.set == set)));
        let totals = sets.chain([("all", self.totals(|_| true))]);
        let totals = totals.map(|(set, totals)| Ok(format!("\"{set}\": {}", serde_json::to_string(&totals)?)));
        let totals = totals.collect::<Result<Vec<_>>>()?.join(",\n");
        let forms = self.forms.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?.join(",\n");
        Ok(format!("{{\"format\": {FORMAT},\n\"totals\": {{\n{totals}\n}},\n\"forms\": [\n{forms}\n]}}\n"))
    }

    fn files(&self) -> Result<[(&'static str, String); 4]> {
        let json = self.json()?;
        // No text of a note can end the script that holds it.
        let page =
            PAGE.replace("@TITLES@", &serde_json::to_string(&SETS)?).replace("@REPORT@", &json.replace('<', "\\u003c"));
        Ok([
            (JSON, json),
            ("README.md", markdown::summary(self)),
            ("badge.svg", badge::svg(&self.headline())),
            ("index.html", page),
        ])
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder)?;
        for (name, text) in self.files()? {
            std::fs::write(folder.join(name), text).with_context(|| format!("cannot write {name}"))?;
        }
        Ok(())
    }

    /// Fails if a form is below its level in the report in `folder`.
    pub fn check_levels(&self, folder: &Path) -> Result<()> {
        let path = folder.join(JSON);
        let json = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let dropped = self.dropped_since(&serde_json::from_slice(&json)?);
        ensure!(dropped.is_empty(), "{} dropped a level: {}", dropped.len(), dropped.join(" "));
        Ok(())
    }

    fn dropped_since(&self, before: &Self) -> Vec<&str> {
        let levels: BTreeMap<_, _> = before.forms.iter().map(|entry| (&entry.name, entry.level)).collect();
        let dropped = self.forms.iter().filter(|entry| levels.get(&entry.name).is_some_and(|&was| entry.level < was));
        dropped.map(|entry| &*entry.name).collect()
    }

    pub fn check_files(&self, folder: &Path) -> Result<()> {
        for (name, text) in self.files()? {
            let is_current = std::fs::read_to_string(folder.join(name)).is_ok_and(|old| old.lines().eq(text.lines()));
            ensure!(
                is_current,
                "coverage/report/{name} is stale: run `cargo run -p rdna-recomp-coverage` and commit it"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(findings: &[(Level, &str)]) -> Report {
        let findings = findings.iter().map(|&(level, note)| Finding(level, note.into())).collect();
        Report::new(&Form::all().unwrap(), findings, &Witnesses::default())
    }

    #[test]
    fn forms_with_no_effect_translate_but_are_not_verified() {
        let levels = [Level::Decoded, Level::Unsupported, Level::Translated, Level::NoEffect, Level::Verified];
        let Totals { decoded, translated, verified, no_effect, unsupported } =
            report(&levels.map(|level| (level, ""))).headline();
        assert_eq!([decoded, translated, verified, no_effect, unsupported], [5, 3, 1, 1, 1]);
    }

    #[test]
    fn a_drop_is_not_hidden_by_a_rise() {
        let before = report(&[(Level::Verified, ""), (Level::Translated, "")]);
        let after = report(&[(Level::Translated, ""), (Level::Verified, "")]);
        assert_eq!(after.dropped_since(&serde_json::from_str(&before.json().unwrap()).unwrap()), ["ds_add_u32/base"]);
    }

    #[test]
    fn a_note_stays_text() {
        let [_, (_, summary), _, (_, page)] = report(&[(Level::Decoded, "</script><b>|\n")]).files().unwrap();
        assert!(!page.contains("<b>|") && page.contains("\\u003cb>|"));
        assert!(summary.contains("&lt;b>\\| "));
    }
}
