//! Memory instructions.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::Inst;
use rdna_recomp_ir::{Function, Value};

use crate::cx::Cx;

pub fn lift(_cx: &mut Cx<'_>, _inst: &Inst) -> Result<(), Fault> {
    Err(Fault::unsupported("this memory instruction has no lowering"))
}

/// The operand `src_lds_direct`.
pub fn lds_direct(cx: &mut Cx<'_>) -> Value {
    cx.fault = Some(Fault::unsupported("this operand has no lowering"));
    Value::UNDEF
}

/// The guest address that `load` reads whole dwords from, given a way to evaluate scalars. For jump tables.
pub fn table_address(_f: &Function, _load: Value, _evaluate: impl FnMut(Value) -> Option<u64>) -> Option<u64> {
    None
}
