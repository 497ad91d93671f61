//! `recomp disasm`: code to assembly text.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rdna_recomp::container::Program;
use rdna_recomp_decoder::{DecodeError, Opcode, Target, WaveSize, decode, listing, sweep};

use crate::flags::Guest;
use crate::source::{self, Source};
use crate::{message, output};

/// Print code as assembly, with offsets, words and branch labels
///
/// What is no instruction is shown as data. That is an error only where the program can reach it.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  recomp disasm shader.bin --wave 32\n  recomp disasm capture.json --stage ps --plain"
)]
pub struct Args {
    /// Raw code, a container or a capture; - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// Print only the instructions, one a line, exactly as LLVM 22 does
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    guest: Guest,
}

pub fn wave_size(lanes: u32) -> WaveSize {
    if lanes == 32 { WaveSize::Wave32 } else { WaveSize::Wave64 }
}

pub fn run(args: &Args) -> Result<()> {
    let source = Source::load(&args.input, &args.guest)?;
    for program in &source.programs {
        if source.programs.len() > 1 && !args.plain {
            output::print(format!("// {}\n", message::printable(&program.name).replace('\n', " ")))?;
        }
        print(program, args.plain).with_context(|| source::name(&args.input))?;
    }
    Ok(())
}

fn print(Program { input, text, .. }: &Program, plain: bool) -> Result<()> {
    let wave = wave_size(input.wave_size.or(input.stage.map(|stage| input.registers.wave_size(stage))).unwrap_or(64));
    let target = input.target.unwrap_or_default();
    let front = input.code.get(text.clone()).unwrap_or_default();
    ensure!(!front.is_empty(), "byte 0x0: there is no code");
    for code in [Some(front), input.back.as_deref()].into_iter().flatten() {
        output::print(if plain {
            sweep(code, target).map(|line| line.text(target, wave) + "\n").collect()
        } else {
            listing(code, target, wave)
        })?;
        check_reachable(code, target)?;
    }
    Ok(())
}

/// Follows direct control flow from the start. Leaving the code is fine here: it may be an excerpt.
fn check_reachable(code: &[u8], target: Target) -> Result<(), DecodeError> {
    use Opcode::*;
    let (mut seen, mut pending) = (HashSet::new(), vec![0]);
    while let Some(offset) = pending.pop() {
        if offset as usize >= code.len() || !seen.insert(offset) {
            continue;
        }
        let inst = decode(code, offset, target)?;
        pending.extend(inst.branch_target(offset).and_then(|to| u32::try_from(to).ok()));
        if !matches!(
            inst.opcode,
            SBranch | SSetpcB64 | SSwappcB64 | SRfeB64 | SEndpgm | SEndpgmSaved | SEndpgmOrderedPsDone | SCodeEnd
        ) {
            pending.push(offset + u32::from(inst.size));
        }
    }
    Ok(())
}
