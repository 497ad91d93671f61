//! `recomp asm`: assembly text to code.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rdna_recomp_decoder::assemble;

use crate::disasm::wave_size;
use crate::flags::Isa;
use crate::guard::Guard;
use crate::{output, source, text};

/// Assemble LLVM's AMDGPU syntax into raw code
#[derive(clap::Args)]
#[command(after_help = "Example:\n  recomp asm shader.s -o shader.bin --target gfx1013 --wave 32")]
pub struct Args {
    /// The assembly, or - for standard input
    #[arg(value_name = "IN.s")]
    input: PathBuf,

    /// Where the code goes, or - for standard output
    #[arg(short, long, value_name = "OUT.bin")]
    output: PathBuf,

    #[command(flatten)]
    isa: Isa,
}

pub fn run(args: &Args) -> Result<()> {
    Guard::new([&args.input]).reserve(&args.output)?;
    let name = source::name(&args.input);
    let bytes = source::read(&args.input).with_context(|| format!("cannot read {name}"))?;
    let text = text::decode(&bytes).with_context(|| name.clone())?;
    let target = args.isa.target.unwrap_or_default();
    let code = match args.isa.wave {
        Some(lanes) => assemble(&text, target, wave_size(lanes)).map_err(Into::into),
        None => text::assemble_either_wave(&text, target),
    };
    let code = code.with_context(|| name.clone())?;
    ensure!(!code.is_empty(), "{name}: byte 0x0: there are no instructions");
    output::write(&args.output, code)
}
