//! `recomp bench`: the cost of going from code and state to SPIR-V words.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rdna_recomp::{GuestMemory, Resolved, Shader};
use serde_json::json;

use crate::compile::REPORT_FORMAT;
use crate::flags::{Guest, HostFlags, KeyChoice};
use crate::output;
use crate::source::{self, Source};

/// One call of `resolve` is too short for the clock.
const RESOLVES_PER_ITERATION: u32 = 1000;

/// Time the recompiler on one shader, and print JSON
#[derive(clap::Args)]
#[command(after_help = "Example:\n  recomp bench capture.json --stage ps --iterations 1000")]
pub struct Args {
    /// Raw code, a container or a capture.json
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// How many times to analyse and compile it
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    iterations: u32,

    /// Which of the shader's modules to make
    #[arg(long, value_enum, default_value_t)]
    key: KeyChoice,

    /// Time the work of each draw instead: `resolve`, with a capture's user data and memory
    #[arg(long, conflicts_with = "key")]
    resolve: bool,

    #[command(flatten)]
    guest: Guest,

    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let name = || source::name(&args.input);
    let source = Source::load(&args.input, &args.guest)?;
    let input = &source.single().with_context(name)?.input;
    // One compiler, as on an emulator's thread. It keeps no result between shaders.
    let mut compiler = args.host.compiler()?;
    if args.resolve {
        let shader = compiler.analyse(input, source.memory()).with_context(name)?;
        return output::print(format!("{}\n", time_resolve(&shader, source.memory(), args.iterations)));
    }
    let (mut least, mut total) = (Duration::MAX, Duration::ZERO);
    let (mut instructions, mut words) = (0, 0);
    for _ in 0..args.iterations {
        let start = Instant::now();
        let translation = black_box(source.translate(&mut compiler, black_box(input), args.key)).with_context(name)?;
        instructions = translation.shader.instruction_count();
        words = translation.compiled.modules.iter().map(|module| module.words.len()).sum();
        drop(translation);
        let time = start.elapsed();
        (least, total) = (least.min(time), total + time);
    }
    let [min_ns, mean_ns] = [least, total / args.iterations].map(|time| time.as_nanos() as u64);
    let report = json!({
        "format": REPORT_FORMAT, "instructions": instructions, "spirv_words": words, "iterations": args.iterations,
        "min_ns": min_ns, "mean_ns": mean_ns,
    });
    output::print(format!("{report}\n"))
}

fn time_resolve(shader: &Shader, memory: &dyn GuestMemory, iterations: u32) -> serde_json::Value {
    let (data, mut resolved) = (shader.input().stage_data(), Resolved::default());
    let times = (0..iterations).map(|_| {
        let start = Instant::now();
        (0..RESOLVES_PER_ITERATION).for_each(|_| shader.resolve(black_box(&data), memory, black_box(&mut resolved)));
        start.elapsed() / RESOLVES_PER_ITERATION
    });
    let min_ns = times.min().unwrap_or_default().as_nanos() as u64;
    let resources = resolved.buffers.len() + resolved.images.len() + resolved.samplers.len();
    json!({ "format": REPORT_FORMAT, "resources": resources, "iterations": iterations, "min_ns": min_ns })
}
