//! Floats that are narrower than the host's, converted with integer arithmetic.

use crate::{Builder, Op, Value};

/// A format with fewer exponent bits than an f32. A number lies in the low bits of a `B32`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Small {
    exponent_bits: u32,
    fraction_bits: u32,
    /// The first magnitude that is not a finite number.
    end: u32,
}

impl Small {
    /// E4M3, which has no infinity.
    pub const FP8: Self = Self { exponent_bits: 4, fraction_bits: 3, end: 0x7f };
    /// E5M2.
    pub const BF8: Self = Self { exponent_bits: 5, fraction_bits: 2, end: 0x7c };
    pub const F16: Self = Self { exponent_bits: 5, fraction_bits: 10, end: 0x7c00 };

    fn sign_bit(self) -> u32 {
        self.exponent_bits + self.fraction_bits
    }

    fn dropped_bits(self) -> u32 {
        23 - self.fraction_bits
    }

    /// What an f32's bits have more than this format's, once those are moved up to them.
    fn rebias(self) -> u32 {
        (128 - (1 << (self.exponent_bits - 1))) << 23
    }

    fn least(self) -> f64 {
        f64::from(f32::from_bits(self.rebias() + (1 << 23))) / f64::from(1 << self.fraction_bits)
    }

    fn nan(self) -> u32 {
        (1 << self.sign_bit()) - 1
    }

    /// The f32 of the number that starts `offset` bits into `word`.
    pub fn decode(self, b: &mut Builder, word: Value, offset: u32) -> Value {
        let magnitude = b.field(word, offset, self.sign_bit());
        let moved = b.shl(magnitude, self.dropped_bits());
        let (normal, special) = (b.add(moved, self.rebias()), b.or(moved, 0x7f80_0000));
        let steps = b.unary(Op::FFromU, magnitude);
        let (is_denormal, denormal) = (b.ult(magnitude, 1 << self.fraction_bits), b.fmul(steps, self.least()));
        let (is_finite, finite) = (b.ult(magnitude, self.end), b.select(is_denormal, denormal, normal));
        let (size, sign) = (b.select(is_finite, finite, special), b.field(word, offset + self.sign_bit(), 1));
        let sign = b.shl(sign, 31);
        b.or(size, sign)
    }

    /// Rounds an f32 to the nearest. With `saturates`, an infinity or an overflow gives the largest number.
    pub fn encode(self, b: &mut Builder, x: Value, saturates: bool) -> Value {
        let magnitude = b.and(x, u32::MAX >> 1);
        let rebiased = b.sub(magnitude, self.rebias());
        let normal = rounded_shift(b, rebiased, self.dropped_bits());
        let normal = b.umin(normal, self.end - u32::from(saturates));
        let least_normal = self.rebias() + (1 << 23);
        let tiny = b.umin(magnitude, least_normal);
        let steps = b.fmul(tiny, self.least().recip());
        let steps = b.round(steps);
        let (is_denormal, denormal) = (b.ult(magnitude, least_normal), b.unary(Op::FToSInRange, steps));
        let (is_number, number) = (b.ule(magnitude, 0x7f80_0000), b.select(is_denormal, denormal, normal));
        let (size, sign) = (b.select(is_number, number, self.nan()), b.shr(x, 31));
        let sign = b.shl(sign, self.sign_bit());
        b.or(size, sign)
    }
}

/// Drops low bits, and rounds to nearest even.
fn rounded_shift(b: &mut Builder, x: Value, count: u32) -> Value {
    let (is_odd, nearly) = (b.field(x, count, 1), b.add(x, (1 << (count - 1)) - 1));
    let raised = b.add(nearly, is_odd);
    b.shr(raised, count)
}

/// The f32 of the bfloat16 in one half of `word`.
pub fn from_bfloat(b: &mut Builder, word: Value, which: u32) -> Value {
    if which == 0 { b.shl(word, 16) } else { b.and(word, 0xffff_0000) }
}

/// The nearest bfloat16 to an f32.
pub fn to_bfloat(b: &mut Builder, x: Value) -> Value {
    let (magnitude, rounded) = (b.and(x, u32::MAX >> 1), rounded_shift(b, x, 16));
    let is_number = b.ule(magnitude, 0x7f80_0000);
    b.select(is_number, rounded, 0x7fc0)
}
