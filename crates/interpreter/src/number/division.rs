//! The three helpers of a correctly rounded division.
//!
//! The guide's pseudocode cannot be run as printed: it would overflow a huge denominator, scale
//! every quotient the same way, and test the wrong operand for overflow. What is written here
//! agrees with values measured on hardware, and makes the compilers' sequence give IEEE quotients.

use super::{Arithmetic, Exact, F16, F64};

impl Arithmetic {
    /// The power of two by which operands are moved, and the difference of exponents that calls for it.
    fn division_limits(&self) -> (i32, i32) {
        if self.float == F64 { (128, 768) } else { (64, 96) }
    }

    /// `value` is one of the other two. The flag says that the quotient must be scaled back.
    pub fn div_scale(&self, value: u64, denominator: u64, numerator: u64) -> (u64, bool) {
        let float = self.float;
        let (step, huge_ratio) = self.division_limits();
        let (n, d) = (self.read(numerator), self.read(denominator));
        let ratio = float.exponent(numerator) - float.exponent(denominator);
        let tiny_reciprocal = float.exponent(denominator) >= 2 * float.bias() - 1;
        let only = |operand: f64, scale: i32| if self.read(value) == operand { scale } else { 0 };
        let scale = match (tiny_reciprocal, ratio <= -huge_ratio) {
            _ if ratio >= huge_ratio => only(d, step),
            _ if float.exponent(denominator) == 0 => step,
            (true, true) => only(d, -step),
            (true, false) => -step,
            (false, true) => only(n, step),
            _ if float.exponent(numerator) <= float.fraction_bits as i32 + i32::from(float == F64) => step,
            _ => 0,
        };
        let scaled = if n == 0.0 || d == 0.0 { float.default_nan() } else { self.ldexp(value, scale) };
        (scaled, ratio.abs() >= huge_ratio)
    }

    /// A fused multiply-add that undoes `div_scale`: a large quotient was made smaller, and a small one larger.
    pub fn div_fmas(&self, a: u64, b: u64, quotient: u64, scaled: bool) -> u64 {
        let (step, _) = self.division_limits();
        let scale = match scaled {
            false => 0,
            true if self.float.exponent(quotient) > self.float.bias() => step,
            true => -step,
        };
        let [x, y, z] = [a, b, quotient].map(|bits| self.float.value(bits));
        self.propagate(&[a, b, quotient]).unwrap_or_else(|| self.fused(x, y, z, scale))
    }

    pub fn div_fixup(&self, quotient: u64, denominator: u64, numerator: u64) -> u64 {
        let float = self.float;
        if let Some(nan) = self.propagate(&[numerator, denominator]) {
            return nan | float.quiet_bit();
        }
        let (n, d) = (self.read(numerator), self.read(denominator));
        let negative = n.is_sign_negative() != d.is_sign_negative();
        let beyond_range = |exponent| self.round(Exact::from(if negative { -1.0 } else { 1.0 }).scale(exponent));
        let ratio = float.exponent(numerator) - float.exponent(denominator);
        if n == 0.0 || d == 0.0 || n.is_infinite() || d.is_infinite() {
            self.write(n / d)
        } else if float != F16 && ratio < -(float.bias() + float.fraction_bits as i32) {
            beyond_range(i32::MIN)
        } else if float.magnitude(quotient) >= float.infinity() {
            beyond_range(i32::MAX)
        } else {
            float.signed(negative, float.magnitude(quotient))
        }
    }
}
