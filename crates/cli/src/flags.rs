//! Flags that several commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rdna_recomp::{Compiler, Feature, Features, Host, Input, Options, Registers, Stage, Target, WaveForm};
use rdna_recomp_replay::RunOptions;

use crate::format::Format;
use crate::host;

/// A parser for one of `values`, by name, that lists them in `--help` and in completions.
pub fn one_of<T>(values: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |given| {
        values.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&given)).ok_or("not a choice")
    })
}

fn lanes(choices: &'static [&'static str]) -> impl TypedValueParser<Value = u32> {
    PossibleValuesParser::new(choices).try_map(|lanes| lanes.parse::<u32>())
}

/// Which instruction set the code is in.
#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Guest")]
pub struct Isa {
    /// The instruction set [default: the container's, or both]
    #[arg(long, value_parser = one_of(&Target::ALL, Target::name), ignore_case = true)]
    pub target: Option<Target>,

    /// Lanes in a guest wave
    #[arg(long, value_parser = lanes(&["32", "64"]))]
    pub wave: Option<u32>,
}

/// Which shader of a file is meant, and what the file does not say about it.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Guest")]
pub struct Guest {
    #[command(flatten)]
    pub isa: Isa,

    /// How to read the input [default: by its name; .json is a capture, and .txt, .hex, .s or .c is text]
    #[arg(long, value_enum)]
    pub format: Option<Format>,

    /// The hardware stage; it picks among the shaders of a capture or pipeline
    #[arg(long, value_parser = one_of(&Stage::ALL, Stage::name), ignore_case = true)]
    pub stage: Option<Stage>,

    /// The kernel of a code object: its symbol, or a part that only one has
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,

    /// Set a register or a field, such as COMPUTE_PGM_RSRC2.USER_SGPR=4; may be repeated
    #[arg(long = "reg", value_name = "NAME=VALUE", value_parser = assignment)]
    pub registers: Vec<(String, u32)>,
}

impl Guest {
    /// Puts the flags over what the file said.
    pub fn apply(&self, input: &mut Input) -> Result<()> {
        input.target = self.isa.target.or(input.target);
        input.wave_size = self.isa.wave.or(input.wave_size);
        input.stage = input.stage.or(self.stage);
        for (name, value) in &self.registers {
            input.registers.set_named(name, *value)?;
        }
        Ok(())
    }
}

fn assignment(text: &str) -> Result<(String, u32), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    let value = value.trim().to_ascii_lowercase().replace('_', "");
    let (digits, radix) = value.strip_prefix("0x").map_or((&*value, 10), |digits| (digits, 16));
    let value = u32::from_str_radix(digits, radix).map_err(|_| format!("{value:?} is not a 32-bit number"))?;
    Registers::new().set_named(name, value).map_err(|error| error.to_string())?;
    Ok((name.to_owned(), value))
}

/// The host to compile for, and how.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Host")]
pub struct HostFlags {
    #[arg(long, value_name = "PRESET|FILE.json", help = host::help())]
    host: Option<PathBuf>,

    /// Lanes in a host subgroup [default: the profile's; 32 for desktop]
    #[arg(long, value_name = "N", value_parser = lanes(&["4", "8", "16", "32", "64", "128"]))]
    subgroup_size: Option<u32>,

    #[command(flatten)]
    without: Without,

    #[command(flatten)]
    options: OptionFlags,
}

impl HostFlags {
    /// The file that the profile is read from, if any.
    pub fn file(&self) -> Option<PathBuf> {
        self.host.clone().filter(|name| host::preset(name).is_none())
    }

    pub fn compiler(&self) -> Result<Compiler> {
        self.compiler_for(None)
    }

    /// Without `--host`, the profile is the one that a capture was `saved` with.
    pub fn compiler_for(&self, saved: Option<&Host>) -> Result<Compiler> {
        let mut host = self.host.as_deref().map(host::load).transpose()?.or(saved.cloned()).unwrap_or_default();
        if let Some(size) = self.subgroup_size {
            host = host.with_subgroup_size(size);
        }
        host.features = host.features.without(self.without.features());
        Ok(Compiler::new(host, self.options.options()))
    }

    /// For a run on a device, whose own profile counts.
    pub fn run_options(&self) -> RunOptions {
        RunOptions { compiler: self.options.options(), without: self.without.features(), ..RunOptions::default() }
    }
}

/// Features to leave unused.
#[derive(clap::Args, Clone)]
pub struct Without {
    /// Do without a Vulkan feature of the host, such as shaderFloat16 or meshShader; may be a list, or repeated
    #[arg(long, value_name = "FEATURE,...", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = one_of(Feature::ALL, Feature::name), ignore_case = true)]
    without: Vec<Feature>,
}

impl Without {
    pub fn features(&self) -> Features {
        Features::of(&self.without)
    }
}

/// The choices that do not come from the device.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Translation")]
pub struct OptionFlags {
    /// Use this wave form even where a cheaper one would do
    #[arg(long, value_name = "FORM", value_parser = one_of(WaveForm::ALL, WaveForm::name))]
    force_form: Option<WaveForm>,

    /// Leave denormals and fused multiply-adds to the host, even where it differs from the guest
    #[arg(long)]
    fast_floats: bool,

    /// Look every descriptor in memory up on the GPU
    #[arg(long)]
    descriptors_on_gpu: bool,

    /// Bind constants as storage buffers, not as uniform buffers
    #[arg(long)]
    storage_constants: bool,

    /// Take guest memory to lie in one piece, so that pointers need no page table
    #[arg(long)]
    pointer_window: bool,

    /// Put the guest's disassembly in the module as its source, for RenderDoc
    #[arg(long)]
    debug_info: bool,

    /// Refuse a shader that grows past this many IR instructions
    #[arg(long, value_name = "N", default_value_t = Options::default().work_budget)]
    work_budget: u32,
}

impl OptionFlags {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.force_form = self.force_form;
        options.fast_floats = self.fast_floats;
        options.descriptors_on_gpu = self.descriptors_on_gpu;
        options.uniform_constants = !self.storage_constants;
        options.pointer_window = self.pointer_window;
        options.debug_info = self.debug_info;
        options.work_budget = self.work_budget;
        options
    }
}

/// Which of a shader's modules to make.
#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq, Eq)]
pub enum KeyChoice {
    /// The one that a capture's own descriptors need; for other input, the default key
    #[default]
    Resolved,
    /// The one that assumes common descriptors
    Default,
    /// The one that accepts any buffer descriptor
    Generic,
    /// The one that accepts any descriptor, and so can be compiled before the draw exists
    Universal,
}

impl From<KeyChoice> for rdna_recomp_replay::KeyChoice {
    fn from(choice: KeyChoice) -> Self {
        match choice {
            KeyChoice::Resolved => Self::Resolved,
            KeyChoice::Default => Self::Default,
            KeyChoice::Generic => Self::Generic,
            KeyChoice::Universal => Self::Universal,
        }
    }
}
