//! Runs any number of random programs, and shrinks those that fail. `docs/testing.md` explains it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use rdna_recomp_replay::{GpuOptions, Runner};
use rdna_recomp_tests::device_name;
use rdna_recomp_tests::radv;
use rdna_recomp_tests::random::{GENERATORS, Judge, Sample, Verdict, draws, shrink};

/// Far beyond what any program takes: only a hang gets here.
const PATIENCE: Duration = Duration::from_secs(120);
const DRAWS: &str = "draws";
const REPORT_EVERY: u64 = 500;

/// Compares the recompiler with the interpreter on random programs.
#[derive(Parser)]
struct Arguments {
    #[arg(value_parser = [&GENERATORS.map(|(name, _)| name)[..], &[DRAWS]].concat())]
    kind: String,
    /// How many seeds to try.
    count: u64,
    #[arg(long, default_value_t = 0)]
    first_seed: u64,
    /// Compile for 32- and 64-lane hosts with RADV, and run its code on the interpreter.
    #[arg(long)]
    radv: bool,
    /// Shrink each failure, and write it to this folder as a test.
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Print each program first, which names one that crashes the driver.
    #[arg(long)]
    print: bool,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let environment = radv::environment();
    if arguments.radv && environment.iter().any(|(name, value)| std::env::var(name).as_ref() != Ok(value)) {
        let again =
            Command::new(std::env::current_exe()?).args(std::env::args_os().skip(1)).envs(environment).status()?;
        return Ok(if again.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    let options = GpuOptions { device: Some(device_name()), validate: false };
    let runner = if arguments.radv { radv::open()? } else { Runner::open(&options)? };
    let judge = if arguments.radv { Judge::Radv(&runner) } else { Judge::Device(&runner) };
    let went_well = if arguments.kind == DRAWS { run_draws(&arguments, &runner) } else { run(&arguments, judge) };
    Ok(if went_well? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A draw that fails is kept as a capture, for `recomp explain --compare`.
fn run_draws(arguments: &Arguments, runner: &Runner) -> Result<bool> {
    let mut failed = 0;
    for seed in (arguments.first_seed..).take(arguments.count as usize) {
        let capture = draws::capture(seed)?;
        let Err(why) = draws::judge(runner, &capture) else { continue };
        println!("seed {seed}: {why:#}");
        failed += 1;
        if let Some(folder) = &arguments.keep {
            capture.save(&folder.join(format!("draw-{seed}")))?;
        }
    }
    println!("{} agreed, {failed} failed", arguments.count - failed);
    Ok(failed == 0)
}

/// Returns whether all went well.
fn run(arguments: &Arguments, judge: Judge) -> Result<bool> {
    let (kind, generate) = GENERATORS.into_iter().find(|(name, _)| *name == arguments.kind).context("no such kind")?;
    let watchdog = watchdog();
    let judge = |sample: &Sample| {
        let _ = watchdog.send(sample.as_test(&Default::default()));
        judge.judge(sample)
    };
    let mut tally = BTreeMap::<String, u64>::new();
    for (done, seed) in (1..=arguments.count).zip(arguments.first_seed..) {
        let sample = generate(seed);
        if arguments.print {
            println!("; seed {seed}\n{}", sample.as_test(&Default::default()));
        }
        let outcome = match judge(&sample) {
            Verdict::NoAnswer(why) => format!("left out because {why}"),
            Verdict::Agreed(form) => format!("agreed, {} form chosen", form.name()),
            Verdict::Broken(why) => {
                println!("seed {seed}: {why}");
                "failed".into()
            }
            Verdict::Failed { why, .. } => {
                println!("seed {seed}: {why}");
                if let Some(folder) = &arguments.keep {
                    std::fs::create_dir_all(folder)?;
                    std::fs::write(folder.join(format!("{kind}-{seed}.s")), shrink(sample, judge))?;
                }
                "failed".into()
            }
        };
        *tally.entry(outcome).or_default() += 1;
        if done % REPORT_EVERY == 0 || done == arguments.count {
            println!("after seed {seed}: {tally:?}");
        }
    }
    Ok(!tally.contains_key("failed"))
}

/// Ends the process if no further program is sent for a long time, and prints the last.
fn watchdog() -> Sender<String> {
    let (sender, programs) = channel();
    std::thread::spawn(move || {
        let mut running = String::new();
        loop {
            match programs.recv_timeout(PATIENCE) {
                Ok(program) => running = program,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    println!("this program hangs:\n{running}");
                    std::process::abort();
                }
            }
        }
    });
    sender
}
