//! The one error type of the library.

use std::fmt;

use rdna_recomp_abi::{ErrorKind, Fault};
use rdna_recomp_decoder::{Target, WaveSize, decode, sweep};
use serde::{Deserialize, Serialize};

use crate::{Input, foreign};

const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 2;
const RUN_UP_BYTES: usize = 256;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a shader was refused. It prints as one line; `{:#}` adds the disassembly round the fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub struct Error {
    kind: ErrorKind,
    offset: Option<u32>,
    message: Box<str>,
    instruction: Option<Box<str>>,
    listing: Option<Box<str>>,
}

impl Error {
    /// Places `fault` in the code of `input`.
    #[cold]
    pub(crate) fn locate(fault: Fault, input: &Input) -> Error {
        let mut error = Error::from(fault);
        let Some(offset) = error.offset.map(|offset| offset as usize) else { return error };
        let (code, base) = match &input.back {
            Some(back) if offset >= input.code.len() => (back, input.code.len()),
            _ => (&input.code, 0),
        };
        let at = offset - base;
        if code.is_empty() || at > code.len() {
            return error;
        }
        if let Some(hint) = foreign::hint(code, at, input.settled_target())
            .filter(|_| error.kind == ErrorKind::Invalid && input.entry == 0)
        {
            error.message = format!("{}; {hint}", error.message).into();
        }
        let lanes = input.wave_size.or(input.stage.map(|stage| input.registers.wave_size(stage)));
        let wave = if lanes == Some(32) { WaveSize::Wave32 } else { WaveSize::Wave64 };
        let decoded = decode(code, at as u32, input.settled_target()).ok();
        error.instruction = decoded.map(|inst| inst.text(input.settled_target(), wave).into());
        error.listing = Some(listing_round(code, at, base, input.settled_target(), wave).into());
        error
    }

    /// What sort of refusal this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The byte offset of the instruction at fault.
    pub fn offset(&self) -> Option<u32> {
        self.offset
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The instruction at fault, in LLVM's syntax, if it decodes.
    pub fn instruction(&self) -> Option<&str> {
        self.instruction.as_deref()
    }

    /// Offsets, words and disassembly of the lines round the fault.
    pub fn listing(&self) -> Option<&str> {
        self.listing.as_deref()
    }
}

/// The lines round byte `at` of `code`, which starts at offset `base`.
fn listing_round(code: &[u8], at: usize, base: usize, target: Target, wave: WaveSize) -> String {
    // Instructions cannot be decoded backwards, but a sweep that starts early falls into step.
    let start = at.saturating_sub(RUN_UP_BYTES);
    let before: Vec<_> = sweep(&code[start..at], target).map(|line| (start, line)).collect();
    let before = &before[before.len().saturating_sub(LINES_BEFORE)..];
    let after: Vec<_> = sweep(&code[at..], target).take(1 + LINES_AFTER).map(|line| (at, line)).collect();
    let lines = before.iter().chain(&after).map(|(origin, line)| {
        let offset = origin + line.offset as usize;
        let mark = if offset == at { '>' } else { ' ' };
        format!("  {mark} {:06x}  {:<26}  {}", base + offset, line.words(), line.text(target, wave))
    });
    let end = after.is_empty().then(|| format!("  > {:06x}  (the end of the code)", base + at));
    lines.chain(end).collect::<Vec<_>>().join("\n")
}

#[doc(hidden)]
impl From<Fault> for Error {
    fn from(Fault { kind, offset, message }: Fault) -> Error {
        Error { kind, offset, message, instruction: None, listing: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind == ErrorKind::Internal {
            f.write_str("internal error (a bug in the recompiler): ")?;
        }
        if let Some(offset) = self.offset {
            write!(f, "byte {offset:#x}: ")?;
        }
        f.write_str(&self.message)?;
        match (&self.listing, &self.instruction) {
            (Some(listing), _) if f.alternate() => write!(f, "\n{listing}"),
            (_, Some(instruction)) => write!(f, " ({instruction})"),
            _ => Ok(()),
        }
    }
}
