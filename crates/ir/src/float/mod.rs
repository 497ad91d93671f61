//! Floats: their layouts, and the building blocks that lifting and lowering share.
//!
//! A float's width is its value's type. Every operation rounds to nearest even. f16 and f64 keep denormals;
//! f32 does as [`FloatModes::flush_f32`] says. Other guest modes are spelt out while lifting.

mod digits;
mod eval;
mod exact;
mod range;
mod shorthand;
pub mod small;
pub mod soft;

pub(crate) use eval::evaluate;
pub use exact::Rounding;
pub use range::Range;

use crate::Ty;

/// The fields of an IEEE binary format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub fraction_bits: u32,
    pub exponent_bits: u32,
}

impl Layout {
    pub const fn of(ty: Ty) -> Self {
        let (exponent_bits, fraction_bits) = match ty {
            Ty::B16 => (5, 10),
            Ty::B64 => (11, 52),
            _ => (8, 23),
        };
        Self { fraction_bits, exponent_bits }
    }

    pub const fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    pub const fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    pub const fn fraction_mask(self) -> u64 {
        (1 << self.fraction_bits) - 1
    }

    /// Also the exponent's mask.
    pub const fn infinity(self) -> u64 {
        self.sign() - 1 - self.fraction_mask()
    }

    pub const fn quiet_bit(self) -> u64 {
        1 << (self.fraction_bits - 1)
    }

    pub const fn min_normal(self) -> f64 {
        power_of_two(1 - self.bias())
    }

    pub fn max_finite(self) -> f64 {
        self.decode(self.infinity() - 1)
    }

    /// The number that `bits` stand for.
    pub fn decode(self, bits: u64) -> f64 {
        match self.fraction_bits {
            52 => f64::from_bits(bits),
            23 => f32::from_bits(bits as u32).into(),
            _ => {
                let (exponent, fraction) = ((bits & self.infinity()) >> 10, bits & self.fraction_mask());
                let magnitude = match exponent {
                    0 => fraction as f64 * power_of_two(-24),
                    31 if fraction == 0 => f64::INFINITY,
                    31 => f64::NAN,
                    _ => (fraction | 1 << 10) as f64 * power_of_two(exponent as i32 - 25),
                };
                if bits & self.sign() == 0 { magnitude } else { -magnitude }
            }
        }
    }

    /// The bits nearest to `number`, with ties to even. Every NaN gives the one that the hardware makes.
    pub fn encode(self, number: f64) -> u64 {
        match self.fraction_bits {
            _ if number.is_nan() => self.sign() | self.infinity() | self.quiet_bit(),
            52 => number.to_bits(),
            23 => (number as f32).to_bits().into(),
            _ => encode_half(number, f64::round_ties_even),
        }
    }
}

/// Rounds once. The `half` crate goes through f32, which rounds twice.
fn encode_half(number: f64, round: fn(f64) -> f64) -> u64 {
    let exponent = ((number.abs().to_bits() >> 52) as i32 - 1023).clamp(-14, 16);
    let significand = round(number.abs() * power_of_two(10 - exponent)).min(2048.0) as u64;
    // The leading bit, and a carry out of it, add to the exponent field.
    let magnitude = (((exponent + 14) as u64) << 10) + significand;
    u64::from(number.is_sign_negative()) << 15 | magnitude.min(Layout::of(Ty::B16).infinity())
}

/// For the exponent of a normal f64.
pub const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// What a function needs of f32 denormals, and the execution modes that lowering chose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct FloatModes {
    /// f32 arithmetic reads and gives zero in place of a denormal.
    pub flush_f32: bool,
    /// The float controls to declare, each named by the feature that allows it.
    pub controls: rdna_recomp_host::Features,
}
