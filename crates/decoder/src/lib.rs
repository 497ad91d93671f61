//! The instruction sets: a table for each generation, and the decoder, printer and assembler that they drive.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod asm;
mod decode;
mod dual;
mod encode;
mod forms;
mod info;
mod inst;
mod layout;
mod listing;
mod operand;
mod print;
mod syntax;
mod table;
mod target;
mod written;

pub use asm::{AsmError, assemble};
pub use decode::{DecodeError, Problem, decode};
pub use dual::Dual;
pub use encode::{EncodeError, encode};
pub use forms::samples;
pub use info::*;
pub use inst::*;
pub use listing::{Line, listing, sweep};
pub use operand::*;
pub use table::Opcode;
pub use target::{Generation, Target};
pub use written::Registers;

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
