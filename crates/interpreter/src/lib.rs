//! Runs dispatches and draws on the CPU, wave by wave, straight from decoded instructions.
//!
//! This is the recompiler's second opinion. It is written from AMD's pseudocode and shares no
//! semantics with the lifter: it decodes descriptors and formats itself, and rounds in software.
//!
//! Internal to the `recomp` tool and its tests: this crate has no stable API.

mod bits;
mod compare;
mod control;
mod dispatch;
mod draw;
mod export;
mod format;
mod guest;
mod image;
mod interpolate;
pub mod journal;
mod machine;
mod memory;
mod number;
mod salu;
mod scheduler;
mod valu;
mod wave;

pub use dispatch::Dispatch;
pub use draw::{ColorTarget, DepthTarget, Draw, Frame, Program, Topology};
pub use guest::{Level, Memory};
pub use scheduler::Report;

use rdna_recomp_decoder::{DecodeError, Opcode};

/// Why a dispatch or draw stopped early. Memory keeps what had been written by then.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error("a wave ran to address {0:#x}, where there is no code")]
    NoCode(u64),
    #[error("byte {offset:#x}: the interpreter cannot run {}: {reason}", opcode.mnemonic())]
    Unsupported { offset: u32, opcode: Opcode, reason: &'static str },
    #[error("the shaders had not ended after {0} instructions")]
    OutOfSteps(u64),
    #[error("a workgroup has 1 to 1,024 threads, not {0}")]
    WorkgroupSize(u64),
    #[error("the interpreter cannot run this draw: {0}")]
    State(&'static str),
}
