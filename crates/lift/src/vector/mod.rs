//! The vector ALU.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::Inst;
use rdna_recomp_ir::Value;

use crate::cx::Cx;

pub fn lift(_cx: &mut Cx<'_>, _inst: &Inst) -> Result<(), Fault> {
    Err(Fault::unsupported("this vector instruction has no lowering"))
}

/// What a move of `source` leaves in a register that held `old`, after its modifiers.
pub fn moved(_cx: &mut Cx<'_>, _inst: &Inst, source: Value, _old: Value) -> Value {
    source
}
