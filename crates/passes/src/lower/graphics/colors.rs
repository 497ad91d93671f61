//! Fits a pixel shader's colours to the draw's targets, which analysis does not know.

use rdna_recomp_abi::Fault;
use rdna_recomp_abi::interface::OutputKind;
use rdna_recomp_host::Quirks;
use rdna_recomp_ir::graphics::{Port, Slot};
use rdna_recomp_ir::{Builder, Global, GlobalId, Op, Ty, Value};
use rdna_recomp_state::graphics::Precision;

use crate::lower::numbers::HALF_DIGITS;
use crate::lower::{Lowerer, LoweringContext};

const ALPHA: usize = 3;

/// Stores a colour with the type and the channel order of its target. Gives `None` for any other output.
pub fn store(cx: &mut Lowerer<'_>, global: GlobalId, colour: Value) -> Option<Value> {
    let Global::Port(port @ Port { slot: Slot::Color { location, index, channels }, .. }) = cx.old.globals[global]
    else {
        return None;
    };
    let target = cx.context.late.targets[location as usize];
    if let Some(cause) = target.misfit {
        return Some(cx.fail(Fault::invalid(cause.describe(location)), Ty::Void));
    }
    let (kind, mut parts) = (target.kind.unwrap_or(port.kind), cx.b.components(colour));
    if channels >> ALPHA == 0 {
        parts[ALPHA] = cx.b.u32(if kind == OutputKind::Float { 1f32.to_bits() } else { 1 });
    }
    let moved = (0..).zip(target.order).map(|(at, from): (u8, _)| (channels >> from & 1) << at).sum();
    let port = Port { kind, slot: Slot::Color { location, index, channels: moved }, ..port };
    let colour = cx.b.vector(&target.order.map(|from| parts[usize::from(from)]));
    cx.b.store_port(port, &[], colour);
    Some(Value::UNDEF)
}

/// How much of `v_cvt_pkrtz_f16_f32` a colour needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Truncation {
    /// The host's own export does the same.
    None,
    /// The target clamps, and shows nothing as small as an f16 denormal.
    Digits,
    Whole,
}

impl Truncation {
    /// For an `FTruncToHalf` with this immediate.
    pub fn of(imm: u32, LoweringContext { late, host, .. }: LoweringContext<'_>) -> Self {
        match imm.checked_sub(1).map_or(Precision::Fine, |location| late.targets[location as usize].precision) {
            Precision::Coarse | Precision::Half if !host.has_quirk(Quirks::ROUNDS_COLORS) => Self::None,
            Precision::Coarse => Self::Digits,
            _ => Self::Whole,
        }
    }

    /// The colour, unless it needs the whole conversion.
    pub fn shortcut(self, b: &mut Builder, colour: Value) -> Option<Value> {
        match self {
            Self::None => Some(colour),
            Self::Digits => Some(b.binary(Op::And, colour, HALF_DIGITS)),
            Self::Whole => None,
        }
    }
}
