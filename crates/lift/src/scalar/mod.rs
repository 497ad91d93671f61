//! Scalar instructions, but for those that reach memory.

mod alu;
mod bits;
mod control;
mod state;

pub use alu::compare;
pub use bits::{count_leading, ones, wide_field};
pub use control::ends_wave;
use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Immediate, Inst, Kind};
use rdna_recomp_ir::Value;
pub use state::mode_bits_written;

use crate::cx::Cx;

/// Returns the condition under which a branch is taken.
pub fn lift(cx: &mut Cx<'_>, inst: &Inst) -> Result<Option<Value>, Fault> {
    match inst.info().immediate {
        _ if control::is_fork(inst) => return Err(Fault::unsupported("the hardware's branch stack is not translated")),
        Immediate::Label => return Ok(control::branch(cx, inst)),
        Immediate::HwReg => state::hardware_register(cx, inst)?,
        _ if inst.info().kind == Kind::Control => control::program(cx, inst)?,
        _ => alu::lift(cx, inst)?,
    }
    Ok(None)
}
