//! `recomp check`: which shaders translate, and what stops the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;

use crate::compile::{ErrorReport, REPORT_FORMAT};
use crate::flags::{Guest, HostFlags, KeyChoice};
use crate::message::{count, printable};
use crate::output;
use crate::survey::{self, Outcome, Survey};

/// Say which shaders translate, and rank what stops the rest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  recomp check dumps/ --target gfx1013 --host nvidia")]
pub struct Args {
    /// Shaders, containers, captures, or folders of them
    #[arg(value_name = "FILES-OR-FOLDERS", required = true)]
    inputs: Vec<PathBuf>,

    /// Report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    guest: Guest,

    #[command(flatten)]
    host: HostFlags,
}

/// One cause, and the shaders that it is the first to stop.
#[derive(Serialize)]
struct Blocker<'a> {
    shaders: usize,
    kind: &'a str,
    mnemonic: Option<&'a str>,
    /// As the first of those shaders has it.
    message: &'a str,
    example: String,
}

pub fn run(args: &Args) -> Result<()> {
    let (compiler, key) = (args.host.compiler()?, KeyChoice::Resolved);
    let outcomes =
        Survey { guest: &args.guest, key, compiler, keep: &|_, _| Ok(()) }.run(&survey::find(&args.inputs))?;
    let blockers = rank(&outcomes);
    let failed: usize = blockers.iter().map(|blocker| blocker.shaders).sum();
    let (total, done) = (outcomes.len(), outcomes.len() - failed);
    if args.json {
        output::print(output::json(&json!({
            "format": REPORT_FORMAT, "total": total, "translated": done, "blockers": blockers, "shaders": outcomes,
        }))?)?;
    } else {
        output::print(&*printable(&table(&outcomes, &blockers, done)?))?;
    }
    ensure!(failed == 0, "{} did not translate", count(failed, "shader"));
    Ok(())
}

fn table(outcomes: &[Outcome], blockers: &[Blocker], done: usize) -> Result<String> {
    let mut text = String::new();
    for outcome in outcomes {
        match outcome.failure() {
            Some(failure) => writeln!(text, "FAIL {failure}")?,
            None => writeln!(text, "ok   {}", outcome.label())?,
        }
    }
    writeln!(text, "\n{done} of {} translated.", count(outcomes.len(), "shader"))?;
    if !blockers.is_empty() {
        writeln!(text, "\nWhat stops the rest (the first fault of each):")?;
    }
    for Blocker { shaders, mnemonic, message, example, .. } in blockers {
        let instruction = mnemonic.filter(|it| !message.contains(it)).map(|it| format!("{it}: ")).unwrap_or_default();
        writeln!(text, "{shaders:6}  {instruction}{message}\n        as in {example}")?;
    }
    Ok(text)
}

/// The causes, commonest first.
fn rank(outcomes: &[Outcome]) -> Vec<Blocker<'_>> {
    let mut causes = BTreeMap::new();
    for outcome in outcomes {
        let Some(ErrorReport { kind, message, instruction, .. }) = &outcome.error else { continue };
        let mnemonic = instruction.as_deref().and_then(|text| text.split_whitespace().next());
        let blocker = || Blocker { shaders: 0, kind, mnemonic, message, example: outcome.label() };
        causes.entry((*kind, mnemonic, gist(message, &outcome.file))).or_insert_with(blocker).shaders += 1;
    }
    let mut blockers: Vec<_> = causes.into_values().collect();
    blockers.sort_by_key(|blocker| Reverse(blocker.shaders));
    blockers
}

/// A message without what differs from one shader to the next: its file's name, and numbers other than an opcode.
fn gist(message: &str, file: &str) -> String {
    let message = message.replace(file, "");
    let words: Vec<_> = message.split_whitespace().collect();
    let is_kept =
        |&at: &usize| !words[at].starts_with(|c: char| c.is_ascii_digit()) || words[..at].ends_with(&["opcode"]);
    (0..words.len()).filter(is_kept).map(|at| words[at]).collect()
}
