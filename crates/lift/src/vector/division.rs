//! The three steps that compilers put round a reciprocal to divide as IEEE 754 does.
//!
//! AMD's pseudocode for them does not divide. On the hardware a huge denominator is scaled down, the cases are
//! told apart by exponents alone, `v_div_fmas` undoes the scaling in either direction, and overflow shows in the
//! quotient.

use rdna_recomp_ir::float::{Layout, Rounding, power_of_two, soft};
use rdna_recomp_ir::{Ty, Value};

use super::alu::Alu;

/// The exponent of the power of two by which operands are moved away from the ends of the range.
fn rescale(ty: Ty) -> i32 {
    if ty == Ty::B64 { 128 } else { 64 }
}

impl Alu<'_> {
    /// `v_div_scale`: `x` is the numerator or the denominator. The carry says that only one of them is scaled.
    pub(super) fn scale_for_division(&mut self, x: Value, denominator: Value, numerator: Value) -> Value {
        let b = &mut *self.b;
        let ty = b.ty(x);
        let up = power_of_two(rescale(ty));
        let (huge_gap, tiny_exponent) = if ty == Ty::B64 { (768, 53) } else { (96, 23) };
        let [d_exponent, n_exponent] = [denominator, numerator].map(|operand| b.biased_exponent(operand));
        let (gap, limit) = (b.sub(n_exponent, d_exponent), b.u32(huge_gap));
        let (huge_quotient, tiny_quotient) = (b.sle(limit, gap), b.sle(gap, huge_gap.wrapping_neg()));
        let largest_ordinary = b.u32(2 * Layout::of(ty).bias() as u32 - 2);
        let huge_denominator = b.ult(largest_ordinary, d_exponent);
        let (tiny_denominator, tiny_numerator) = (b.eq(d_exponent, 0), b.ule(n_exponent, tiny_exponent));
        let [is_denominator, is_numerator] =
            [denominator, numerator].map(|operand| if operand == x { Value::TRUE } else { b.feq(x, operand) });

        // The cases in reverse, so that the first that holds has the last word.
        let mut scales = b.select(tiny_quotient, is_numerator, tiny_numerator);
        let both_or_denominator = b.select(tiny_quotient, is_denominator, Value::TRUE);
        scales = b.select(huge_denominator, both_or_denominator, scales);
        scales = b.or(scales, tiny_denominator);
        scales = b.select(huge_quotient, is_denominator, scales);

        let [up, down, same] = [up, 1.0 / up, 1.0].map(|factor| b.float(ty, factor));
        let factor = b.select(huge_denominator, down, up);
        let factor = b.select(scales, factor, same);
        let [d_zero, n_zero] = [denominator, numerator].map(|operand| b.feq(operand, 0.0));
        let (either_zero, nan) = (b.or(d_zero, n_zero), b.float(ty, f64::NAN));
        self.carry_out = Some(b.or(huge_quotient, tiny_quotient));
        let scaled = self.mul(x, factor);
        self.b.select(either_zero, nan, scaled)
    }

    /// `v_div_fmas`: a fused multiply-add and, where `scaled`, the undoing of the scale, with one rounding.
    pub(super) fn fma_and_unscale(&mut self, [x, y, z]: [Value; 3], scaled: Value) -> Value {
        let (ty, b) = (self.b.ty(x), &mut *self.b);
        let (layout, up) = (Layout::of(ty), power_of_two(rescale(ty)));
        // The operands are never flushed, and the steps below round only to nearest.
        if (ty == Ty::B32 && b.entry.floats.flush_f32) || self.mode.rounding(ty) != Rounding::Nearest {
            let exponent = b.biased_exponent(z);
            let small = b.ule(exponent, layout.bias() as u32);
            let scale = b.select(small, -rescale(ty) as u32, rescale(ty) as u32);
            let scale = b.select(scaled, scale, 0);
            let result = soft::fused(b, [x, y, z], scale, self.mode.rounding(ty));
            return if self.mode.flushes_output(ty) { soft::flushed(b, result) } else { result };
        }
        let fused = b.fma(x, y, z);
        let [grow, shrink] = [up, 1.0 / up].map(|factor| b.float(ty, factor));
        let magnitude = b.fabs(z);
        let large = b.fge(magnitude, 2.0);
        let factor = b.select(large, grow, shrink);
        let unscaled = b.fmul(fused, factor);

        // A denormal result is rounded again. That errs only at a tie, which the first rounding's error breaks.
        let half_step = up * layout.min_normal() * power_of_two(-1 - layout.fraction_bits as i32);
        let restored = b.fmul(unscaled, up);
        let lost = b.fsub(fused, restored);
        let remainder = b.fsub(z, fused);
        let error = b.fma(x, y, remainder);
        let distance = b.fabs(lost);
        let (tie, toward) = (b.feq(distance, half_step), b.fmul(lost, 1.0 / half_step));
        let agreement = b.fmul(toward, error);
        let wrong_way = b.fgt(agreement, 0.0);
        let wrong = b.and(tie, wrong_way);
        let other = b.fadd(fused, lost);
        let corrected = b.select(wrong, other, fused);
        let unscaled = self.mul(corrected, factor);
        // A sum that overflows may fit once it has shrunk.
        let (size, finite) = (self.b.fabs(x), self.b.is_finite(fused));
        let (is_small, settled) = (self.b.flt(size, 1.0), self.b.or(finite, large));
        let [x, z] = [x, z].map(|term| self.b.fmul(term, shrink));
        let (settled, shrunk) = (self.b.or(settled, is_small), self.fma(x, y, z));
        let unscaled = self.b.select(settled, unscaled, shrunk);
        self.b.select(scaled, unscaled, fused)
    }

    /// `v_div_fixup`: the quotient with its right sign, or what a special operand or an extreme result calls for.
    pub(super) fn fix_quotient(&mut self, quotient: Value, denominator: Value, numerator: Value) -> Value {
        let ty = self.b.ty(quotient);
        let [d_top, n_top] = [denominator, numerator].map(|operand| self.b.top_word(operand));
        let signs = self.b.xor(d_top, n_top);
        let sign = self.b.with_top_word(ty, signs, 0);
        let negative = self.b.test(signs, 1 << ((ty.bits() - 1) % 32));
        let (limit, b) = (self.overflow(ty, negative), &mut *self.b);
        let layout = Layout::of(ty);
        // An overflow on the way may have left a NaN. A denormal stays in every mode.
        let (exponent, magnitude) = (b.biased_exponent(quotient), soft::magnitude(b, quotient));
        let overflowed = b.eq(exponent, 2 * layout.bias() as u32 + 1);
        let magnitude = b.fselect(overflowed, limit, magnitude);
        let [d, n] = [denominator, numerator].map(|operand| b.fabs(operand));
        let [zero, infinity] = [0.0, f64::INFINITY].map(|number| b.float(ty, number));
        let [d_zero, n_zero] = [d, n].map(|operand| b.feq(operand, zero));
        let [d_infinite, n_infinite] = [d, n].map(|operand| b.feq(operand, infinity));
        let (mut vanishes, explodes) = (b.or(n_zero, d_infinite), b.or(d_zero, n_infinite));
        let (undefined, defined) = (b.and(vanishes, explodes), super::compare::are_ordered(b, d, n));
        let defined = b.and_not(defined, undefined);
        if ty != Ty::B16 {
            let [d_exponent, n_exponent] = [denominator, numerator].map(|operand| b.biased_exponent(operand));
            let gap = b.sub(n_exponent, d_exponent);
            let underflows = b.slt(gap, (layout.bias() as u32 + layout.fraction_bits).wrapping_neg());
            vanishes = b.or(vanishes, underflows);
        }
        let magnitude = b.fselect(vanishes, zero, magnitude);
        let magnitude = b.fselect(explodes, infinity, magnitude);
        let signed = b.with_sign_of(magnitude, sign);
        b.fselect(defined, signed, f64::NAN)
    }
}
