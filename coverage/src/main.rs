//! Measures which instruction forms translate and run right. `docs/coverage.md` has the method.

mod compare;
mod evidence;
mod exhibit;
mod form;
mod measure;
mod probe;
mod report;
mod shader;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rdna_recomp::{Feature, Features};
use rdna_recomp_replay::{GpuOptions, RunOptions, Runner};

use crate::evidence::Witnesses;
use crate::form::Form;
use crate::measure::Bench;
use crate::report::Report;
use crate::shader::Conditions;

/// Runs a probe shader for each instruction form on Vulkan and on the interpreter, and writes the report.
///
/// With a filter or another condition it writes nothing. It prints the forms that are not verified, and fails if one
/// is below its level in the committed report.
#[derive(Parser)]
struct Args {
    /// Only the forms whose name, such as `v_add_f32/dpp8`, holds one of these, or whose encoding is one of these
    #[arg(group = "experiment")]
    filters: Vec<String>,

    /// Write nothing, and fail if a form has dropped a level or the committed report is stale
    #[arg(long, conflicts_with = "experiment")]
    check: bool,

    /// Save each probe that fails in this folder, as a capture
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,

    #[command(flatten)]
    experiment: Experiment,
}

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "experiment", multiple = true)]
#[command(next_help_heading = "Other conditions")]
struct Experiment {
    /// Only these variants
    #[arg(long, value_delimiter = ',', value_parser = ["base", "vop3", "sdwa", "dpp16", "dpp8", "vop3_dpp16", "vop3_dpp8"])]
    variants: Vec<String>,

    /// Other operands and modifiers
    #[arg(long)]
    seed: Option<u64>,

    /// How many varied trials each form gets besides its sample [default: 1]
    #[arg(long, value_name = "N")]
    variations: Option<u32>,

    /// Make half of the operands constants, to try the constant folder
    #[arg(long)]
    constants: bool,

    /// Set a register, such as COMPUTE_PGM_RSRC1.FLOAT_MODE=0xf5
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    reg: Vec<(String, u32)>,

    /// Compile without these Vulkan features, such as shaderFloat16
    #[arg(long, value_name = "FEATURES", value_delimiter = ',', value_parser = feature)]
    without: Vec<Feature>,
}

fn assignment(text: &str) -> Result<(String, u32)> {
    let (name, value) = text.split_once('=').context("there is no `=`")?;
    Ok((name.into(), value.strip_prefix("0x").map_or_else(|| value.parse(), |hex| u32::from_str_radix(hex, 16))?))
}

fn feature(name: &str) -> Result<Feature> {
    Feature::from_name(name).context("no such feature")
}

fn bench(args: &Args) -> Result<Bench> {
    Command::new("spirv-val").arg("--version").output().context("cannot start spirv-val")?;
    let runner = Runner::open(&GpuOptions { device: Some(rdna_recomp_tests::device_name()), validate: false })?;
    let Experiment { seed, variations, constants, reg, without, .. } = &args.experiment;
    let mut options = RunOptions { without: Features::of(without), ..RunOptions::default() };
    // Debian 12's spirv-val is older than this extension.
    options.without.set(Feature::MaximalReconvergence, true);
    let conditions = Conditions { seed: seed.unwrap_or(0), registers: reg.clone(), constants: *constants };
    Ok(Bench { runner, options, conditions, variations: variations.unwrap_or(1), kept: args.keep.clone() })
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut forms = Form::all()?;
    let is_wanted = |form: &Form| args.filters.iter().any(|part| form.name().contains(part) || form.encoding == *part);
    forms.retain(|form| args.filters.is_empty() || is_wanted(form));
    let variants = &args.experiment.variants;
    forms.retain(|form| variants.is_empty() || variants.iter().any(|variant| form.variant == variant));
    ensure!(!forms.is_empty(), "no form matches");

    let report = Report::new(&forms, bench(&args)?.measure(&forms)?, &Witnesses::gather()?);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("report");
    let is_experiment = !args.filters.is_empty() || args.experiment != Experiment::default();
    print!("{}", report.text());
    if is_experiment || args.check {
        report.check_levels(&folder)?;
    }
    match (is_experiment, args.check) {
        (true, _) => Ok(()),
        (_, true) => report.check_files(&folder),
        _ => report.write(&folder),
    }
}
