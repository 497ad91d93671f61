//! Floating point.

use rdna_recomp_ir::Value;

use crate::writer::{Typed, Writer};

pub fn write(_w: &mut Writer<'_>, _value: Value) -> Option<Typed> {
    None
}

pub fn declare_modes(_w: &mut Writer<'_>) {}
