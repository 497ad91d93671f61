//! Loads, stores and atomics.

use rdna_recomp_ir::Value;

use crate::writer::{Typed, Writer};

pub fn write(_w: &mut Writer<'_>, _value: Value) -> Option<Typed> {
    None
}
