//! Reciprocals, roots, logarithms and sines.

use std::f64::consts::TAU;

use rdna_recomp_abi::ApproximationKind;
use rdna_recomp_host::Quirks;
use rdna_recomp_ir::{Builder, Op, Ty, Value};

use super::Numbers;
use super::fused::plus_product;

/// sin(2 pi t) / t in powers of t squared, for t up to a quarter. It reaches 1 exactly, and never passes it.
const SINE: [f32; 5] = [6.283_185_5, -41.341_686, 81.602_48, -76.581_276, 39.760_64];
/// log2((1 + s) / (1 - s)) / s in powers of s squared, for s up to a third.
const LOGARITHM: [f32; 5] = [2.885_39, 0.961_791_63, 0.577_436_6, 0.403_397_2, 0.406_478_02];

impl Numbers<'_> {
    pub(super) fn transcendental(&mut self, b: &mut Builder, op: Op, x: Value) -> Value {
        self.approximate(b, ApproximationKind::Transcendental);
        let precise = self.host.precise_transcendentals;
        match op {
            Op::FRcp => {
                let one = b.float(b.ty(x), 1.0);
                let estimate = b.binary(Op::FDiv, one, x);
                let exact = b.ty(x) == Ty::B32 && self.plan.exact_reciprocals.contains(&b.offset);
                if exact { self.refine_reciprocal(b, x, estimate) } else { estimate }
            }
            Op::FSin | Op::FCos if precise => {
                let turns = nearest_turn(b, x);
                let radians = b.fmul(turns, TAU);
                b.unary(if op == Op::FSin { Op::FSinRadians } else { Op::FCosRadians }, radians)
            }
            Op::FSin | Op::FCos => sine(b, op, x),
            Op::FLog2 if self.host.has_quirk(Quirks::EXTENDS_LOGARITHMS) => {
                let (inside, is_positive, is_zero) = (logarithm(b, x), b.fgt(x, 0.0), b.feq(x, 0.0));
                let outside = b.select(is_zero, f32::NEG_INFINITY.to_bits(), f32::NAN.to_bits());
                b.select(is_positive, inside, outside)
            }
            Op::FExp2 if self.host.has_quirk(Quirks::EXTENDS_LOGARITHMS) => {
                let (is_nan, power) = (b.is_nan(x), b.unary(op, x));
                b.select(is_nan, x, power)
            }
            Op::FLog2 if !precise && !self.plan.loose_logarithms.contains(&b.offset) => logarithm(b, x),
            _ => b.unary(op, x),
        }
    }

    /// Integer division goes wrong if its reciprocal is even 1 ULP high, and Vulkan allows 2.5. One step of
    /// Newton's method leaves only the final rounding.
    fn refine_reciprocal(&self, b: &mut Builder, x: Value, estimate: Value) -> Value {
        let negated = b.fneg(x);
        let one = b.f32(1.0);
        let error =
            if self.host.fuses(32) { b.fma(negated, estimate, one) } else { plus_product(b, one, negated, estimate) };
        let (refined, magnitude) = (b.fma(estimate, error, estimate), b.fabs(error));
        // Zero and infinity leave no such error.
        let ordinary = b.flt(magnitude, 0.5);
        b.select(ordinary, refined, estimate)
    }
}

/// From minus a half to a half, exactly. Vulkan promises nothing beyond that.
fn nearest_turn(b: &mut Builder, x: Value) -> Value {
    let range = b.float_range(x);
    if range.magnitude() <= 0.5 {
        return x;
    }
    let whole = b.round(x);
    // Taking -0 from -0 would lose the sign. A cosine would not mind, but mostly shares this with a sine.
    let whole = if range.admits(-0.0) { b.fadd(whole, 0.0) } else { whole };
    b.fsub(x, whole)
}

fn sine(b: &mut Builder, op: Op, x: Value) -> Value {
    let turns = nearest_turn(b, x);
    let [quarter, half, minus_half] = [0.25, 0.5, -0.5].map(|turns| b.f32(turns));
    let within_quarter = if op == Op::FCos {
        let magnitude = b.fabs(turns);
        b.fsub(quarter, magnitude)
    } else {
        let (from_above, from_below) = (b.fsub(half, turns), b.fsub(minus_half, turns));
        let lower = b.fmin(turns, from_above);
        b.fmax(lower, from_below)
    };
    odd_polynomial(b, within_quarter, SINE)
}

/// From a half to 2, Vulkan bounds only the absolute error, which leaves no digits near 1.
fn logarithm(b: &mut Builder, x: Value) -> Value {
    let (below, above) = (b.fsub(x, 1.0), b.fadd(x, 1.0));
    let ratio = b.binary(Op::FDiv, below, above);
    let magnitude = b.fabs(ratio);
    let (is_near, near, far) =
        (b.flt(magnitude, 1.0 / 3.0), odd_polynomial(b, ratio, LOGARITHM), b.unary(Op::FLog2, x));
    b.select(is_near, near, far)
}

fn odd_polynomial(b: &mut Builder, x: Value, [rest @ .., highest]: [f32; 5]) -> Value {
    let square = b.fmul(x, x);
    let sum =
        rest.into_iter().rev().fold(b.f32(highest), |sum, coefficient| b.fma(sum, square, f64::from(coefficient)));
    b.fmul(sum, x)
}
