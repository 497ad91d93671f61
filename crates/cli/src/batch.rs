//! `recomp FILES-OR-FOLDERS -o FOLDER`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::compile::{self, REPORT_FORMAT};
use crate::message::{self, count};
use crate::output;
use crate::source::Translation;
use crate::survey::{self, Outcome, Survey};

pub fn run(args: &compile::Args, folder: &Path) -> Result<()> {
    let make = |folder: &Path| fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()));
    let entries = survey::find(&args.inputs);
    let guard = args.guard(entries.iter().filter_map(survey::Entry::path));
    let compiler = args.host.compiler()?;
    make(folder)?;
    let keep = |stem: &Path, translation: &Translation| {
        let mut path = folder.join(stem);
        path.as_mut_os_string().push(".spv");
        make(path.parent().unwrap_or(folder))?;
        compile::save(translation, &path, None, &guard).map(drop)
    };
    let start = Instant::now();
    let survey = Survey { guest: &args.guest, key: args.key, compiler, keep: &keep };
    let outcomes = survey.run(&entries)?;
    let seconds = start.elapsed().as_secs_f64();

    let failures: Vec<_> = outcomes.iter().filter_map(Outcome::failure).collect();
    let (total, done) = (outcomes.len(), outcomes.len() - failures.len());
    if args.json {
        output::print(output::json(&json!({
            "format": REPORT_FORMAT, "total": total, "translated": done, "seconds": seconds, "shaders": outcomes,
        }))?)?;
    } else {
        failures.iter().for_each(message::error);
        let guessed = outcomes.iter().filter(|outcome| outcome.assumptions > 0).count();
        if guessed > 0 {
            message::note(
                "assumed",
                format_args!("state for {}; compile one alone to see it", count(guessed, "shader")),
            );
        }
        let (shaders, rate) = (count(total, "shader"), total as f64 / seconds);
        message::note("compiled", format_args!("{done} of {shaders} in {seconds:.2} s, {rate:.0} a second"));
    }
    ensure!(failures.is_empty(), "{} failed", count(failures.len(), "shader"));
    Ok(())
}
