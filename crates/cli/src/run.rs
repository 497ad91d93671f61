//! `recomp run`: replays a capture on Vulkan or on the interpreter.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, bail};
use rdna_recomp::resources::Scale;
use rdna_recomp_debugger::inspect;
use rdna_recomp_debugger::pictures::{self, Difference};
use rdna_recomp_replay::{Capture, Outputs, Program, Run, RunOptions, Runner, reference};

use crate::device::DeviceFlags;
use crate::flags::{KeyChoice, OptionFlags, Without};
use crate::guard::Guard;
use crate::{message, output};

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

    /// Run on the CPU interpreter instead
    #[arg(long, conflicts_with_all = ["compare", "device", "validate"])]
    reference: bool,

    /// Run on the interpreter as well, and fail if memory differs, or a target by more than rounding
    #[arg(long)]
    compare: bool,

    /// Which of each shader's modules to run
    #[arg(long, value_enum, default_value_t)]
    key: KeyChoice,

    /// Launch from counts that lie only in device memory
    #[arg(long, conflicts_with = "reference")]
    indirect: bool,

    /// Draw to targets N times as wide and high
    #[arg(long, value_name = "N", conflicts_with_all = ["reference", "compare"], value_parser = scale)]
    scale: Option<Scale>,

    #[command(flatten)]
    device: DeviceFlags,

    #[command(flatten)]
    without: Without,

    #[command(flatten)]
    options: OptionFlags,
}

fn scale(text: &str) -> Result<Scale, String> {
    text.parse().ok().and_then(Scale::new).ok_or_else(|| format!("expected a whole number from 1 to {}", Scale::MAX))
}

pub fn run(args: &Args) -> Result<()> {
    let capture = Capture::load(&args.capture)?;
    let guard = Guard::new(Capture::files(&args.capture));
    let maps = capture.draw().into_iter().flat_map(|draw| draw.pictures()).map(|(target, ..)| target);
    let maps = maps.flat_map(|target| MAKERS.map(|maker| map_name(target, maker)));
    capture.output_files().chain(maps).try_for_each(|name| guard.reserve(&args.output.join(name)))?;
    let runner = (!args.reference).then(|| args.device.open(&capture)).transpose()?;
    inspect::warnings(&capture, &args.options.options())?.iter().for_each(message::warning);
    let (outputs, faults) = args.device.within(|| match &runner {
        None => on_interpreter(&capture).map(|outputs| (outputs, Vec::new())),
        Some(runner) => on_vulkan(args, runner, &capture).map(|run| (run.outputs, run.shader_faults)),
    })?;
    outputs.save(&args.output)?;
    let maker = if args.reference { "the interpreter" } else { "the device" };
    if args.scale.unwrap_or_default() == Scale::ONE {
        report(args, &pictures::against_emulator(&capture, &outputs, maker)?)?;
    }
    if let Some(first) = faults.first() {
        bail!("the outputs are not the hardware's, after {}; at {first}", message::count(faults.len(), "shader fault"));
    }
    if args.compare { compare(args, &capture, &outputs) } else { Ok(()) }
}

/// Whose picture a run's may be held against.
const MAKERS: [&str; 2] = ["the emulator", "the interpreter"];

fn map_name(target: &str, maker: &str) -> String {
    format!("{target}.against-{}.png", maker.trim_start_matches("the "))
}

/// Says how each pair of pictures differs, and writes a map of each that does.
fn report(args: &Args, differences: &[Difference]) -> Result<()> {
    for difference in differences {
        let Some(([x, y], _)) = difference.worst else {
            message::note("same", difference);
            continue;
        };
        let map = args.output.join(map_name(&difference.target, difference.makers[0]));
        output::write(&map, &difference.map)?;
        message::warning(format_args!("{difference}. See {}, and `recomp explain --pixel {x},{y}`", map.display()));
    }
    Ok(())
}

fn compare(args: &Args, capture: &Capture, device: &Outputs) -> Result<()> {
    let (mut reference, found) = args.device.within(|| reference::run_with(capture, Default::default()))?;
    let differences = pictures::against_interpreter(capture, device, &reference)?;
    report(args, &differences)?;
    reference.data.truncate(capture.memory.len());
    let in_targets = differences.iter().find(|difference| difference.wrong != 0).map(Difference::to_string);
    let Some(mut message) = reference::first_difference(device, &reference).or(in_targets) else { return Ok(()) };
    if let Some(address) = found.undefined_read {
        message +=
            &format!("\nthe instruction at address {address:#x} reads a register or LDS byte that nothing wrote");
    }
    bail!(message)
}

fn on_interpreter(capture: &Capture) -> Result<Outputs> {
    let (outputs, found) = reference::run_with(capture, Default::default())?;
    if let Some((instruction, address)) = found.unreadable {
        message::warning(format_args!(
            "the instruction at address {instruction:#x} reached unreadable memory at {address:#x}"
        ));
    }
    Ok(outputs)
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

fn on_vulkan(args: &Args, runner: &Runner, capture: &Capture) -> Result<Run> {
    let options = RunOptions {
        key: args.key.into(),
        compiler: args.options.options(),
        without: args.without.features(),
        indirect: args.indirect,
        scale: args.scale,
        ..RunOptions::default()
    };
    let program = runner.compile(capture, &options)?;
    print_approximations(&program);
    let run = runner.execute(capture, &program)?;
    if let Some(first) = run.faults.first() {
        let (pages, address) = (message::count(run.faults.len(), "page"), first.page_address);
        message::warning(format_args!(
            "page fault: pointers reached {pages} of unreadable memory, such as {address:#x}"
        ));
    }
    for base in &run.missing_images {
        message::warning(format_args!("missing descriptor: a shader chose an image at {base:#x}, which is unreadable"));
    }
    Ok(run)
}
