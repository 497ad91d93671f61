//! `recomp run`: replays a capture on Vulkan or on the interpreter.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, process, thread};

use anyhow::{Context, Result, bail};
use rdna_recomp_replay::{self as replay, Capture, GpuOptions, Program, Run, RunOptions, Runner, reference};

use crate::flags::{KeyChoice, OptionFlags, Without};
use crate::guard::Guard;
use crate::message;

const EXAMPLES: &str = "\
Examples:
  recomp run tests/captures/draw/lit-torus/capture.json -o out/
  recomp run capture.json -o out/ --device radeon --validate
  recomp run capture.json -o out/ --compare        Does the GPU agree with the interpreter?";

/// Recompile a captured dispatch or draw, run it, and write its memory and targets
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A capture.json, or its folder
    capture: PathBuf,

    /// Where to write NAME.bin for each memory region and target, and NAME.png for each target
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,

    /// Run on the CPU interpreter instead; dispatches only
    #[arg(long, conflicts_with_all = ["compare", "device", "validate"])]
    reference: bool,

    /// Run on the interpreter as well, and fail if any byte differs
    #[arg(long)]
    compare: bool,

    /// The Vulkan device: its number from 0, or part of its name [default: a discrete GPU if there is one]
    #[arg(long)]
    device: Option<String>,

    /// Run under the Khronos validation layer, and fail on any message from it
    #[arg(long)]
    validate: bool,

    /// Give up after this long; 0 waits for ever
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u64,

    /// Which of each shader's modules to run
    #[arg(long, value_enum, default_value_t)]
    key: KeyChoice,

    #[command(flatten)]
    without: Without,

    #[command(flatten)]
    options: OptionFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let capture = Capture::load(&args.capture)?;
    let guard = Guard::new(Capture::files(&args.capture));
    capture.output_files().try_for_each(|name| guard.reserve(&args.output.join(name)))?;
    if !args.reference && !capture.images.is_empty() {
        avoid_stale_driver_cache()?;
    }
    let (outputs, faults) = within(args.timeout, || match args.reference {
        true => Ok((reference::run(&capture)?, Vec::new())),
        false => on_vulkan(args, &capture).map(|run| (run.outputs, run.shader_faults)),
    })?;
    outputs.save(&args.output)?;
    if let Some(first) = faults.first() {
        bail!("the outputs are not the hardware's, after {}; at {first}", message::count(faults.len(), "shader fault"));
    }
    if args.compare {
        within(args.timeout, || reference::compare(&capture, &outputs))?;
    }
    Ok(())
}

/// Does `work`, or ends the process after so many seconds: Vulkan cannot cancel a shader that never ends.
fn within<T>(seconds: u64, work: impl FnOnce() -> T) -> T {
    let (_working, done) = mpsc::channel::<()>();
    if seconds != 0 {
        thread::spawn(move || {
            if done.recv_timeout(Duration::from_secs(seconds)) == Err(RecvTimeoutError::Timeout) {
                message::error(format_args!("the run passed its time limit of {seconds} s; --timeout changes that"));
                replay::vulkan::exit_without_driver(1);
            }
        });
    }
    work()
}

/// One line for each kind in each shader.
fn print_approximations(program: &Program) {
    for shader in &program.shaders {
        let mut kinds = BTreeMap::<_, BTreeSet<_>>::new();
        for found in shader.compiled.modules.iter().flat_map(|module| &module.reflection.approximations) {
            kinds.entry(found.kind).or_default().insert(found.offset);
        }
        for (kind, offsets) in kinds {
            let (stage, first) = (shader.stage, offsets.first().unwrap_or(&0));
            let more = if offsets.len() > 1 { format!(" and {} more", offsets.len() - 1) } else { String::new() };
            let text = format!("{} ({stage}, byte {first:#x}{more}): {}", kind.name(), kind.description());
            message::note("approximation", text);
        }
    }
}

/// Lavapipe's cache of sampling code ignores its vector width, and code for another width crashes. So where a width is
/// chosen, this starts the command again without the cache, and exits as that does.
fn avoid_stale_driver_cache() -> Result<()> {
    const NO_CACHE: &str = "MESA_SHADER_CACHE_DISABLE";
    if env::var_os("LP_NATIVE_VECTOR_WIDTH").is_none() || env::var_os(NO_CACHE).is_some() {
        return Ok(());
    }
    let status =
        process::Command::new(env::current_exe()?).args(env::args_os().skip(1)).env(NO_CACHE, "true").status()?;
    process::exit(status.code().with_context(|| format!("the run ended with {status}"))?)
}

fn on_vulkan(args: &Args, capture: &Capture) -> Result<Run> {
    let runner = Runner::open(&GpuOptions { device: args.device.clone(), validate: args.validate })?;
    tracing::info!(device = runner.gpu().name(), subgroup_size = runner.gpu().host.subgroup_size);
    let key = match args.key {
        KeyChoice::Resolved => replay::KeyChoice::Resolved,
        KeyChoice::Default => replay::KeyChoice::Default,
        KeyChoice::Generic => replay::KeyChoice::Generic,
    };
    let options =
        RunOptions { no_mirror: false, key, compiler: args.options.options(), without: args.without.features() };
    let program = runner.compile(capture, &options)?;
    print_approximations(&program);
    let run = runner.execute(capture, &program)?;
    if let Some(first) = run.faults.first() {
        let (pages, address) = (message::count(run.faults.len(), "page"), first.page_address);
        message::note("note", format_args!("pointers reached {pages} that the capture lacks, such as {address:#x}"));
    }
    Ok(run)
}
