//! The one error type of the library.

use std::fmt;

use rdna_recomp_abi::{ErrorKind, Fault};
use serde::{Deserialize, Serialize};

use crate::Input;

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
    pub(crate) fn locate(fault: Fault, _input: &Input) -> Error {
        fault.into()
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
