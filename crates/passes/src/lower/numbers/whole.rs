//! Rounds a float to a whole number with additions, for drivers whose own rounding is not known to be right.
//!
//! Lavapipe's is wrong in vectors of 512 bits: 8 lanes of f64, or 16 of f32. It may give 1 for 1.5, or 5 for 4.5.

use rdna_recomp_host::Quirks;
use rdna_recomp_ir::float::{Layout, power_of_two};
use rdna_recomp_ir::{Builder, Op, Value};

use crate::lower::Lowerer;

impl Lowerer<'_> {
    /// Rounds an f32 of a lowering's own with `op`.
    pub fn whole(&mut self, op: Op, x: Value) -> Value {
        let misrounds = self.context.host.has_quirk(Quirks::MISROUNDS_F32);
        if misrounds { by_adding(&mut self.b, op, x) } else { self.b.unary(op, x) }
    }
}

pub fn by_adding(b: &mut Builder, op: Op, x: Value) -> Value {
    match op {
        Op::FRound | Op::FTrunc => {
            let magnitude = b.fabs(x);
            let mut whole = nearest(b, magnitude);
            if op == Op::FTrunc {
                whole = not_above(b, whole, magnitude);
            }
            b.with_sign_of(whole, x)
        }
        Op::FFloor => {
            let whole = by_adding(b, Op::FRound, x);
            not_above(b, whole, x)
        }
        Op::FCeil => {
            let negated = b.fneg(x);
            let floor = by_adding(b, Op::FFloor, negated);
            b.fneg(floor)
        }
        _ => {
            let floor = by_adding(b, Op::FFloor, x);
            b.fsub(x, floor)
        }
    }
}

fn nearest(b: &mut Builder, magnitude: Value) -> Value {
    let no_fraction = power_of_two(Layout::of(b.ty(magnitude)).fraction_bits as i32);
    let (has_fraction, sum) = (b.flt(magnitude, no_fraction), b.fadd(magnitude, no_fraction));
    let whole = b.fsub(sum, no_fraction);
    b.select(has_fraction, whole, magnitude)
}

fn not_above(b: &mut Builder, whole: Value, x: Value) -> Value {
    let (is_above, below) = (b.fgt(whole, x), b.fsub(whole, 1.0));
    b.select(is_above, below, whole)
}
