//! The RDNA2 instruction set: one table, and the decoder, printer and assembler that it drives.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod asm;
mod decode;
mod encode;
mod info;
mod inst;
mod layout;
mod listing;
mod operand;
mod print;
mod syntax;
mod table;
mod written;

pub use asm::{AsmError, assemble};
pub use decode::{DecodeError, Problem, decode};
pub use encode::{EncodeError, encode};
pub use info::*;
pub use inst::*;
pub use listing::{Line, listing, sweep};
pub use operand::*;
pub use table::Opcode;
pub use written::Registers;

/// An instruction set. Where one is optional, `None` accepts both, and reads the two opcodes that
/// they disagree about as the console does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The console: RDNA1 plus ray intersection.
    Gfx1013,
    /// Desktop RDNA2.
    Gfx1030,
}

impl Target {
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::Gfx1013, Self::Gfx1030];

    /// LLVM's name for the processor.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gfx1013 => "gfx1013",
            Self::Gfx1030 => "gfx1030",
        }
    }
}

/// The number of lanes in a wave, which decides whether a lane mask is one SGPR or two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum WaveSize {
    Wave32,
    Wave64,
}

impl WaveSize {
    pub const fn lanes(self) -> u32 {
        self.mask_dwords() as u32 * 32
    }

    pub const fn mask_dwords(self) -> u8 {
        match self {
            Self::Wave32 => 1,
            Self::Wave64 => 2,
        }
    }
}
