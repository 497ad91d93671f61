//! Memory accesses.

use rdna_recomp_ir::Value;

use super::{Guest, Lowerer};

pub fn lower(_cx: &mut Lowerer<'_>, _guest: Guest<'_>) -> Option<Value> {
    None
}
