//! Conversions between widths, for hosts that lack f16 or might flush a denormal on the way.
//!
//! Without f16 on the host, every `B16` here is a `Half` of some dword, and folds away when its bits are read.

use rdna_recomp_host::Quirks;
use rdna_recomp_ir::float::{Layout, power_of_two};
use rdna_recomp_ir::{Builder, Op, Ty, Value};

use super::Numbers;
use super::controls::Denormals;

const HALF: Layout = Layout::of(Ty::B16);
const SINGLE: Layout = Layout::of(Ty::B32);
/// How many more digits f32 has.
const EXTRA_DIGITS: u32 = SINGLE.fraction_bits - HALF.fraction_bits;
/// The bits of an f32 that a normal f16 keeps.
pub const HALF_DIGITS: u32 = u32::MAX << EXTRA_DIGITS;

/// Whether the result can depend on an f32 denormal being kept. The lifter flushes for the transcendentals.
pub fn sees_denormals(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        FNeg | FAbs | FAdd | FSub | FMul | Fma | FMin | FMax | FClamp | FFloor | FCeil | FFract | FEq | FNe | FLt | FLe
    )
}

fn smallest_denormal(layout: Layout) -> f64 {
    layout.decode(1)
}

impl Numbers<'_> {
    pub(super) fn join_halves(&self, b: &mut Builder, low: Value, high: Value) -> Value {
        if self.plan.native_f16 {
            return b.join_halves(low, high);
        }
        let [low, high] = [low, high].map(|half| b.top_word(half));
        let high = b.shl(high, 16);
        b.or(low, high)
    }

    pub(super) fn pack_halves(&self, b: &mut Builder, pair: [Value; 2]) -> Value {
        let packed = b.inst(Op::FPackHalves, Ty::B32, &pair, 0);
        if !self.host.has_quirk(Quirks::PACKS_INFINITY_AS_NAN) {
            return packed;
        }
        [0, 16].into_iter().zip(pair).fold(packed, |packed, (shift, x)| {
            let (magnitude, without_fraction) = (b.fabs(x), b.and(packed, !(0x3ff_u32 << shift)));
            let overflows = b.fgt(magnitude, HALF.max_finite());
            let infinite = b.or(without_fraction, 0x7c00_u32 << shift);
            b.select(overflows, infinite, packed)
        })
    }

    pub(super) fn convert(&mut self, b: &mut Builder, x: Value, to: Ty) -> Value {
        match (b.ty(x), to, self.plan.denormals) {
            (Ty::B16, ..) if self.plan.native_f16 => b.convert(x, to),
            (Ty::B16, ..) => {
                let (word, which) = b.matches(x, Op::Half).map_or_else(|| (None, 0), |[word]| (Some(word), b[x].imm()));
                let wide = word.map(|word| b.inst(Op::FUnpackHalf, to, &[word], which));
                let wide = wide.unwrap_or_else(|| constant_as_f32(b, x));
                if self.plan.guards_f16 { widen_denormal(b, x, wide) } else { wide }
            }
            (_, Ty::B16, _) => self.narrow_to_half(b, x),
            (_, _, Denormals::Host) => b.convert(x, to),
            (Ty::B32, _, Denormals::Flush) => {
                let flushed = b.flush(x);
                b.convert(flushed, to)
            }
            (from, _, denormals) => {
                let converted = b.convert(x, to);
                match denormals {
                    Denormals::Flush => b.flush(converted),
                    _ if from == Ty::B32 => widen_denormal(b, x, converted),
                    _ => narrow_denormal(b, x, converted, SINGLE),
                }
            }
        }
    }

    fn narrow_to_half(&mut self, b: &mut Builder, x: Value) -> Value {
        if let Some([word]) = b.matches(x, Op::FUnpackHalf) {
            return b.half(word, b[x].imm());
        }
        let fits =
            self.fit_half.contains(&x) || b.matches(x, Op::FConvert).is_some_and(|[inner]| b.ty(inner) == Ty::B16);
        let host_rounds = self.plan.native_f16 && !self.plan.truncates_f16;
        let x = if fits || host_rounds { x } else { round_to_half(b, x) };
        if self.plan.native_f16 {
            return b.convert(x, Ty::B16);
        }
        // `PackHalf2x16` has no fixed rounding, so it gets only what needs none.
        let mut bits = self.pack_halves(b, [x, Value::ZERO]);
        b.f.limit_bits(bits, 0xffff);
        if self.plan.guards_f16 {
            bits = narrow_denormal(b, x, bits, HALF);
        }
        b.half(bits, 0)
    }

    pub(super) fn truncate_to_half(&mut self, b: &mut Builder, x: Value) -> Value {
        if self.plan.truncates_f16 && b.constant(x).is_none() {
            let half = b.unfolded(Op::FConvert, Ty::B16, &[x], 0);
            return b.convert(half, Ty::B32);
        }
        let (largest, step) = (HALF.max_finite(), smallest_denormal(HALF));
        let fits = b.float_range(x).within(-largest, largest);
        if !fits && !self.plan.guards_f16 && b.constant(x).is_none() {
            // Whichever way the host rounds, a result that has grown is one step too far, even if it is infinite.
            let rounded = self.pack_halves(b, [x, Value::ZERO]);
            let wide = b.inst(Op::FUnpackHalf, Ty::B32, &[rounded], 0);
            let (before, after) = (b.fabs(x), b.fabs(wide));
            let has_grown = b.flt(before, after);
            let step = b.select(has_grown, 1, 0);
            let bits = b.sub(rounded, step);
            b.f.limit_bits(bits, 0xffff);
            return b.inst(Op::FUnpackHalf, Ty::B32, &[bits], 0);
        }
        // A denormal is a whole number of steps below 1,024, so the mask leaves it alone.
        let steps = b.fmul(x, 1.0 / step);
        let steps = b.trunc(steps);
        let steps = b.and(steps, HALF_DIGITS);
        let mut result = b.fmul(steps, step);
        if !fits {
            let (finite, limited) = (b.is_finite(x), b.fclamp(result, -largest, largest));
            result = b.select(finite, limited, x);
        }
        self.fit_half.insert(result);
        result
    }
}

/// For a `B16` that is constant or undefined.
fn constant_as_f32(b: &mut Builder, x: Value) -> Value {
    b.float(Ty::B32, b.float_constant(x).unwrap_or(0.0))
}

/// An f32, rounded to the nearest f16: adding a number with as many more digits pushes the rest off the end.
fn round_to_half(b: &mut Builder, x: Value) -> Value {
    let [lowest, highest] = [HALF.min_normal(), power_of_two(HALF.bias())].map(|power| SINGLE.encode(power) as u32);
    let power = b.and(x, SINGLE.infinity() as u32);
    let power = b.umax(power, lowest);
    let power = b.umin(power, highest);
    let (rounder, magnitude) = (b.add(power, EXTRA_DIGITS << SINGLE.fraction_bits), b.fabs(x));
    let sum = b.fadd(magnitude, rounder);
    let rounded = b.fsub(sum, rounder);
    let overflows = b.fgt(rounded, HALF.max_finite());
    let rounded = b.select(overflows, f64::INFINITY, rounded);
    b.with_sign_of(rounded, x)
}

/// `converted`, unless `x` is a denormal: that is converted as the integer that its fraction is.
fn widen_denormal(b: &mut Builder, x: Value, converted: Value) -> Value {
    let (layout, to) = (Layout::of(b.ty(x)), b.ty(converted));
    let (bits, exponent) = (b.top_word(x), b.biased_exponent(x));
    let fraction = b.and(bits, layout.fraction_mask() as u32);
    let steps = b.inst(Op::FFromU, to, &[fraction], 0);
    let magnitude = b.fmul(steps, smallest_denormal(layout));
    let (denormal, signed) = (b.eq(exponent, 0), b.with_sign_of(magnitude, converted));
    b.select(denormal, signed, converted)
}

/// The bits of `converted`, unless `x` is below the normal numbers of `to`: then its count of denormal steps.
fn narrow_denormal(b: &mut Builder, x: Value, converted: Value, to: Layout) -> Value {
    let magnitude = b.fabs(x);
    let (tiny, limited) = (b.flt(magnitude, to.min_normal()), b.fmin(magnitude, to.min_normal()));
    let steps = b.fmul(limited, 1.0 / smallest_denormal(to));
    let no_fraction = power_of_two(Layout::of(b.ty(x)).fraction_bits as i32);
    let steps = b.fadd(steps, no_fraction);
    let steps = b.fsub(steps, no_fraction);
    let (fraction, sign) = (b.inst(Op::FToUInRange, Ty::B32, &[steps], 0), b.and(converted, to.sign() as u32));
    let denormal = b.or(fraction, sign);
    b.select(tiny, denormal, converted)
}
