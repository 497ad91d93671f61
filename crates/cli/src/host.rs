//! `recomp host`: saves a device's profile. Also reads what `--host` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rdna_recomp::Host;
use rdna_recomp_abi::nearest_name;
use rdna_recomp_replay::{GpuOptions, Runner};
use serde::Serialize;

use crate::flags::{Without, one_of};
use crate::message::Usage;
use crate::{output, source, text};

/// A profile takes about 4 KiB.
const MAX_PROFILE_BYTES: u64 = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  recomp host -o mine.json                         On the player's machine
  recomp shader.bin --host mine.json -o a.spv      Anywhere: the module that the player gets";

/// Save a Vulkan device's profile as JSON, for --host
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE.json", default_value = "-")]
    output: PathBuf,

    /// The Vulkan device: its number from 0, or part of its name [default: a discrete GPU if there is one]
    #[arg(long)]
    device: Option<String>,

    /// Save a preset, and open no device
    #[arg(long, conflicts_with = "device", value_parser = one_of(Host::PRESETS, |name| name), ignore_case = true)]
    preset: Option<&'static str>,

    #[command(flatten)]
    without: Without,
}

#[derive(Serialize)]
struct Profile {
    device: String,
    #[serde(flatten)]
    host: Host,
}

pub fn run(args: &Args) -> Result<()> {
    let (device, mut host) = match args.preset {
        Some(name) => (format!("the preset {name}"), load(name.as_ref())?),
        None => {
            let runner = Runner::open(&GpuOptions { device: args.device.clone(), ..GpuOptions::default() })?;
            (runner.gpu().name(), runner.gpu().host.clone())
        }
    };
    host.features = host.features.without(args.without.features());
    output::write(&args.output, output::json(&Profile { device, host })?)
}

/// What `--help` says of `--host`.
pub fn help() -> String {
    format!(
        "The host's profile: a file from `recomp host`, or one of {} [default: a capture's own, or desktop]",
        Host::PRESETS.join(", ")
    )
}

pub fn preset(name: &Path) -> Option<Host> {
    Host::preset(&name.to_str()?.to_ascii_lowercase())
}

/// A preset, or else a file.
pub fn load(name: &Path) -> Result<Host> {
    if let Some(host) = preset(name) {
        return Ok(host);
    }
    if name.extension().is_none() && !name.exists() {
        let word = name.to_string_lossy();
        let hint = nearest_name(&word, Host::PRESETS).map(|near| format!("; did you mean `{near}`?"));
        let hint = hint.unwrap_or_else(|| format!("; the presets are {}", Host::PRESETS.join(", ")));
        return Err(Usage(format!("--host: there is no preset or file `{word}`{hint}")).into());
    }
    let read = || {
        let bytes = source::read_at_most(name, MAX_PROFILE_BYTES)?;
        ensure!(!bytes.is_empty(), "the file is empty");
        Ok(serde_json::from_str(&text::decode(&bytes)?)?)
    };
    read().with_context(|| format!("cannot read the host profile {}", name.display()))
}
