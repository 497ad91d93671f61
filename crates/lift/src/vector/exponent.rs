//! Operations that take a float apart or scale it. Vulkan's own are undefined at the ends of the range.

use rdna_recomp_ir::float::{Layout, power_of_two};
use rdna_recomp_ir::{Builder, Op, Ty, Value};

use super::alu::Alu;
use super::integer::funnel_shift;

/// The 1,201 bits after the binary point of 2/pi that the hardware holds.
const TWO_OVER_PI: [u32; 38] = [
    0xa2f9_836e,
    0x4e44_1529,
    0xfc27_57d1,
    0xf534_ddc0,
    0xdb62_9599,
    0x3c43_9041,
    0xfe51_63ab,
    0xdebb_c561,
    0xb724_6e3a,
    0x424d_d2e0,
    0x0649_2eea,
    0x09d1_921c,
    0xfe1d_eb1c,
    0xb129_a73e,
    0xe882_35f5,
    0x2ebb_4484,
    0xe99c_7026,
    0xb45f_7e41,
    0x3991_d639,
    0x8353_39f4,
    0x9c84_5f8b,
    0xbdf9_283b,
    0x1ff8_97ff,
    0xde05_980f,
    0xef2f_118b,
    0x5a0a_6d1f,
    0x6d36_7ecf,
    0x27cb_09b7,
    0x4f46_3f66,
    0x9e5f_ea2d,
    0x7527_bac7,
    0xebe5_f17b,
    0x3d07_39f7,
    0x8a52_92ea,
    0x6bfb_5fb1,
    0x1f8d_5d08,
    0x5603_3046,
    0xfc7b_0000,
];

/// Two to the power of an exponent that a normal number can have.
fn scale_factor(b: &mut Builder, ty: Ty, exponent: Value) -> Value {
    let layout = Layout::of(ty);
    let biased = b.add(exponent, layout.bias() as u32);
    let top = b.shl(biased, layout.fraction_bits % 32);
    b.with_top_word(ty, top, 0)
}

impl Alu<'_> {
    /// Multiplies by up to three normal powers of two. The farthest step comes last, so that only it can round:
    /// what an earlier step makes denormal ends as zero either way.
    pub(super) fn ldexp(&mut self, x: Value, exponent: Value) -> Value {
        /// Carries any f16 past both ends of its range, and none past those of f32.
        const HALF_REACH: i32 = 64;
        let clamp = |b: &mut Builder, exponent, low: i32, high: i32| {
            let raised = b.smax(exponent, low as u32);
            b.smin(raised, high as u32)
        };
        let ty = self.b.ty(x);
        if ty == Ty::B16 {
            let exponent = clamp(self.b, exponent, -HALF_REACH, HALF_REACH);
            let factor = scale_factor(self.b, Ty::B32, exponent);
            return self.through_f32(x, |alu, x| alu.b.fmul(x, factor));
        }
        let (b, bias) = (&mut *self.b, Layout::of(ty).bias());
        let (mut scaled, mut last) = (x, exponent);
        let range = b.signed_range(exponent);
        let fits = |steps: i32| *range.start() >= steps * (1 - bias) && *range.end() <= steps * bias;
        if !fits(1) {
            last = clamp(b, exponent, 1 - bias, bias);
            let rest = b.sub(exponent, last);
            let middle = if fits(2) { rest } else { clamp(b, rest, 1 - bias, bias) };
            let rest = b.sub(rest, middle);
            let first = (!fits(2)).then(|| clamp(b, rest, 1 - bias, bias));
            for step in first.into_iter().chain([middle]) {
                let factor = scale_factor(self.b, ty, step);
                scaled = self.mul(scaled, factor);
            }
        }
        let factor = scale_factor(self.b, ty, last);
        self.mul(scaled, factor)
    }

    /// The significand, from 0.5 to 1, and the exponent of an f32 or f64. Zero, infinity and NaN stay, with 0.
    pub(super) fn frexp(&mut self, x: Value) -> (Value, Value) {
        let b = &mut *self.b;
        let ty = b.ty(x);
        let layout = Layout::of(ty);
        let (shift, bias) = (layout.fraction_bits % 32, layout.bias() as u32);
        let with_exponent = |b: &mut Builder, x, biased: u32| {
            b.map_top_word(x, |b, top| {
                let rest = b.and(top, !(((1 << layout.exponent_bits) - 1) << shift));
                b.or(rest, biased << shift)
            })
        };
        let (mut normal, mut offset) = (x, b.u32(bias - 1));
        if !self.mode.flushes_input(ty) {
            // Turns a denormal's fraction into a whole number, with no arithmetic on the denormal itself.
            let (exponent, zero) = (b.biased_exponent(x), b.float(ty, 0.0));
            let signed_zero = b.with_sign_of(zero, x);
            let [shifted, base] = [x, signed_zero].map(|x| with_exponent(b, x, bias + layout.fraction_bits));
            let (denormal, whole) = (b.eq(exponent, 0), b.fsub(shifted, base));
            normal = b.select(denormal, whole, x);
            offset = b.select(denormal, 2 * (bias - 1) + layout.fraction_bits, offset);
        }
        let biased = b.biased_exponent(normal);
        let above_lowest = b.sub(biased, 1);
        let ordinary = b.ult(above_lowest, 2 * bias);
        let (significand, exponent) = (with_exponent(b, normal, bias - 1), b.sub(biased, offset));
        let special = if self.mode.flushes_input(ty) { b.flush(x) } else { x };
        (b.select(ordinary, significand, special), b.select(ordinary, exponent, 0))
    }

    /// `v_trig_preop_f64`: 53 bits of 2/pi, from where they start to matter for reducing `x`, at their own scale.
    pub(super) fn two_over_pi(&mut self, x: Value, segment: Value) -> Value {
        const DIGITS: u32 = 53;
        const FIRST_SKIPPING_EXPONENT: u32 = 1077;
        const FIRST_RESCALED_EXPONENT: u32 = 1968;
        const SMALLEST_DENORMAL: i32 = -1074;
        let b = &mut *self.b;
        let (exponent, segment) = (b.biased_exponent(x), b.and(segment, 31));
        let (skipped, start) = (b.umax(exponent, FIRST_SKIPPING_EXPONENT), b.mul(segment, DIGITS));
        let skipped = b.sub(skipped, FIRST_SKIPPING_EXPONENT);
        let start = b.add(start, skipped);
        let digits = table_bits(b, start);

        let ordinary = b.ult(exponent, FIRST_RESCALED_EXPONENT);
        let scale = b.select(ordinary, DIGITS.wrapping_neg(), 128 - DIGITS);
        let scale = b.sub(scale, start);
        // Rounds toward zero, by dropping the digits that a denormal cannot hold.
        let kept_scale = b.smax(scale, SMALLEST_DENORMAL as u32);
        let dropped = b.sub(kept_scale, scale);
        let (dropped, digits) = (b.umin(dropped, 63), b.shr(digits, 64 - DIGITS));
        let digits = b.shr(digits, dropped);
        let [low, high] = b.halves(digits).map(|half| b.inst(Op::FFromU, Ty::B64, &[half], 0));
        let high = b.fmul(high, power_of_two(32));
        let whole = b.fadd(high, low);
        self.ldexp(whole, kept_scale)
    }
}

/// The 64 bits of [`TWO_OVER_PI`] from bit `start`, found by a tree of selects.
fn table_bits(b: &mut Builder, start: Value) -> Value {
    const WINDOW: usize = 3;
    let index = b.shr(start, 5);
    let index = b.umin(index, TWO_OVER_PI.len() as u32);
    let mut words = TWO_OVER_PI.map(|word| b.u32(word));
    for step in [32, 16, 8, 4, 2, 1] {
        let moves = b.test(index, step as u32);
        for at in 0..step + WINDOW - 1 {
            words[at] = b.select(moves, words.get(at + step).copied().unwrap_or(Value::ZERO), words[at]);
        }
    }
    // A shift left by `start`, as two shifts right.
    let (count, one) = (b.not(start), b.u32(1));
    let [high, low] = [0, 1].map(|at| {
        let (upper, lower) = (b.shr(words[at], 1), funnel_shift(b, words[at], words[at + 1], one));
        funnel_shift(b, upper, lower, count)
    });
    b.pack(low, high)
}
