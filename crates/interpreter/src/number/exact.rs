//! Finite numbers with enough bits for a fused multiply-add, and the one place that rounds them.

use super::{F64, Float};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    NearestEven,
    Up,
    Down,
    TowardZero,
}

/// `mantissa * 2^exponent`. Bits that an addition shifts out are ORed into bit 0, which lies far
/// below the last place of any result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact {
    negative: bool,
    mantissa: u128,
    exponent: i32,
}

impl From<f64> for Exact {
    fn from(value: f64) -> Self {
        let bits = value.to_bits();
        let stored = F64.exponent(bits);
        let fraction = bits & ((1 << F64.fraction_bits) - 1);
        Self {
            negative: value.is_sign_negative(),
            mantissa: (fraction | u64::from(stored != 0) << F64.fraction_bits).into(),
            exponent: stored.max(1) - F64.bias() - F64.fraction_bits as i32,
        }
    }
}

impl Exact {
    pub fn product(a: f64, b: f64) -> Self {
        let (a, b) = (Self::from(a), Self::from(b));
        Self {
            negative: a.negative != b.negative,
            mantissa: a.mantissa * b.mantissa,
            exponent: a.exponent + b.exponent,
        }
    }

    pub fn scale(self, exponent: i32) -> Self {
        const BEYOND_ANY_RANGE: i32 = 1 << 14;
        Self { exponent: self.exponent + exponent.clamp(-BEYOND_ANY_RANGE, BEYOND_ANY_RANGE), ..self }
    }

    /// The smallest `n` for which the magnitude is below `2^n`. Not for zero.
    pub fn order(self) -> i32 {
        self.exponent + (u128::BITS - self.mantissa.leading_zeros()) as i32
    }

    /// Whether the magnitude is below the least normal number, before any rounding.
    pub fn is_tiny(self, float: Float) -> bool {
        self.order() <= 1 - float.bias()
    }

    /// Moves the top bit to where it leaves room for a carry. An earlier sum may have used that room.
    fn normalise(self) -> Self {
        let Some(shift) = self.mantissa.leading_zeros().checked_sub(2) else {
            return Self { mantissa: shift_right_sticky(self.mantissa, 1), exponent: self.exponent + 1, ..self };
        };
        Self { mantissa: self.mantissa << shift, exponent: self.exponent - shift as i32, ..self }
    }

    /// `rounding` only decides the sign of a sum that is zero.
    pub fn add(self, other: Self, rounding: Rounding) -> Self {
        let sum = match (self.mantissa, other.mantissa) {
            (_, 0) => self,
            (0, _) => other,
            _ => {
                let (mut large, mut small) = (self.normalise(), other.normalise());
                if (large.exponent, large.mantissa) < (small.exponent, small.mantissa) {
                    (large, small) = (small, large);
                }
                let aligned = shift_right_sticky(small.mantissa, large.exponent.abs_diff(small.exponent));
                let mantissa =
                    if large.negative == small.negative { large.mantissa + aligned } else { large.mantissa - aligned };
                Self { mantissa, ..large }
            }
        };
        if sum.mantissa == 0 && self.negative != other.negative {
            return Self { negative: rounding == Rounding::Down, ..sum };
        }
        sum
    }

    pub fn round(self, float: Float, rounding: Rounding) -> u64 {
        if self.mantissa == 0 {
            return float.signed(self.negative, 0);
        }
        let stored_exponent = (self.order() - 1 + float.bias()).max(1);
        let last_place = stored_exponent - float.bias() - float.fraction_bits as i32;
        // The result's digits, then one bit for a half and one for anything below it.
        let digits = match last_place - 2 - self.exponent {
            excess @ 0.. => shift_right_sticky(self.mantissa, excess as u32),
            missing => self.mantissa << missing.unsigned_abs(),
        };
        let outwards = rounding == if self.negative { Rounding::Down } else { Rounding::Up };
        let nearest = rounding == Rounding::NearestEven;
        let increment =
            if nearest { digits & 0b10 != 0 && digits & 0b101 != 0 } else { outwards && digits & 0b11 != 0 };
        // The leading digit adds the missing 1 to the exponent, and a carry out of it another.
        let magnitude = ((stored_exponent as u128 - 1) << float.fraction_bits) + (digits >> 2) + u128::from(increment);
        let largest = float.infinity() - u64::from(!(nearest || outwards));
        float.signed(self.negative, magnitude.min(largest.into()) as u64)
    }
}

fn shift_right_sticky(value: u128, count: u32) -> u128 {
    let count = count.min(u128::BITS - 1);
    value >> count | u128::from(value & ((1 << count) - 1) != 0)
}

impl Rounding {
    pub fn to_integer(self, value: f64) -> f64 {
        match self {
            Self::NearestEven => value.round_ties_even(),
            Self::Up => value.ceil(),
            Self::Down => value.floor(),
            Self::TowardZero => value.trunc(),
        }
    }
}
