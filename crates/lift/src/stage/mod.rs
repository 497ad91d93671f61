//! What a stage starts with, what its own instructions do, and how it ends.

mod compute;
mod geometry;
mod interpolate;
mod pixel;
mod pixel_exports;
mod vertex;
mod vertex_exports;

pub use compute::Compute;
pub use geometry::{HullStage, lift_groups};
pub use pixel::Pixel;
use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Inst, Opcode};
use rdna_recomp_ir::{Entry, Op, Ty};
use rdna_recomp_state::stages::Uses;
pub use vertex::lift_vertex;

use crate::cx::Cx;

pub trait StageCode {
    fn entry(&self) -> Entry;

    /// Sets EXEC and the initial registers. Code may be lifted more than once, and this starts each time.
    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault>;

    /// An export, an interpolation or `s_sendmsg`.
    fn instruction(&mut self, cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
        foreign_instruction(cx, inst)
    }

    /// Runs where every path through the code ends.
    fn epilogue(&mut self, _cx: &mut Cx<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// The optional state that lifting has read.
    fn uses(&self) -> Uses {
        Uses::default()
    }
}

/// An export, interpolation or message that the stage has no use for.
pub fn foreign_instruction(cx: &Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    const MSG_INTERRUPT: u16 = 1;
    match inst.opcode {
        // Only a debugger or profiler listens.
        Opcode::SSendmsg if inst.immediate() & 0xf == MSG_INTERRUPT => Ok(()),
        _ => Err(Fault::invalid(format!("a `{}` shader cannot run this instruction", cx.source.state.stage))),
    }
}

/// Puts the stage's user data in the SGPRs from `first`, and returns the number of the next.
pub fn load_user_data(cx: &mut Cx<'_>, first: u8) -> u8 {
    let count = cx.source.state.user_sgprs;
    for index in 0..count {
        let value = cx.b.input(Op::UserData, Ty::B32, index.into());
        cx.set_sgpr(first + index, value);
    }
    first + count
}
