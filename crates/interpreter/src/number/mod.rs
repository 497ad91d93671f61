//! Floating point in software, so that no result depends on the CPU's rounding or denormal modes.
//!
//! Numbers travel as bits in a `u64`. An `f64` holds any of them exactly, and serves for
//! comparisons and for the operations that the hardware only approximates.

mod division;
mod exact;
mod special;

pub(crate) use exact::{Exact, Rounding};
pub(crate) use special::{Cube, cos_turns, sin_turns};

use crate::bits::field;

/// An IEEE 754 binary layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Float {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
}

pub(crate) const F16: Float = Float { exponent_bits: 5, fraction_bits: 10 };
pub(crate) const BF16: Float = Float { exponent_bits: 8, fraction_bits: 7 };
pub(crate) const F32: Float = Float { exponent_bits: 8, fraction_bits: 23 };
pub(crate) const F64: Float = Float { exponent_bits: 11, fraction_bits: 52 };

impl Float {
    pub fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    pub fn signed(self, negative: bool, magnitude: u64) -> u64 {
        if negative { magnitude | self.sign() } else { magnitude }
    }

    pub fn is_negative(self, bits: u64) -> bool {
        bits & self.sign() != 0
    }

    pub fn magnitude(self, bits: u64) -> u64 {
        bits & (self.sign() - 1)
    }

    pub fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The exponent field as it is stored.
    pub fn exponent(self, bits: u64) -> i32 {
        (self.magnitude(bits) >> self.fraction_bits) as i32
    }

    pub fn infinity(self) -> u64 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    pub fn quiet_bit(self) -> u64 {
        1 << (self.fraction_bits - 1)
    }

    /// What an invalid operation gives.
    pub fn default_nan(self) -> u64 {
        self.sign() | self.infinity() | self.quiet_bit()
    }

    pub fn is_nan(self, bits: u64) -> bool {
        self.magnitude(bits) > self.infinity()
    }

    pub fn is_signalling(self, bits: u64) -> bool {
        self.is_nan(bits) && bits & self.quiet_bit() == 0
    }

    fn flush(self, bits: u64) -> u64 {
        if self.exponent(bits) == 0 { bits & self.sign() } else { bits }
    }

    /// The number that `bits` stand for.
    pub fn value(self, bits: u64) -> f64 {
        match self {
            F64 => f64::from_bits(bits),
            F32 => f32::from_bits(bits as u32).into(),
            _ if self.is_nan(bits) => f64::NAN,
            _ => {
                let fraction = (bits & ((1 << self.fraction_bits) - 1)) as f64 / (1u64 << self.fraction_bits) as f64;
                let magnitude = match self.exponent(bits) {
                    _ if self.magnitude(bits) == self.infinity() => f64::INFINITY,
                    0 => fraction * power_of_two(1 - self.bias()),
                    exponent => (1.0 + fraction) * power_of_two(exponent - self.bias()),
                };
                if self.is_negative(bits) { -magnitude } else { magnitude }
            }
        }
    }

    /// `value`, rounded to this layout.
    pub fn encode(self, value: f64, rounding: Rounding) -> u64 {
        if value.is_nan() {
            self.default_nan()
        } else if value.is_infinite() {
            self.signed(value < 0.0, self.infinity())
        } else {
            Exact::from(value).round(self, rounding)
        }
    }

    /// The number of the `v_cmp_class` bit that `bits` belong to.
    pub fn class(self, bits: u64) -> u32 {
        if self.is_nan(bits) {
            return u32::from(!self.is_signalling(bits));
        }
        let rank = match self.magnitude(bits) {
            0 => 0,
            _ if self.exponent(bits) == 0 => 1,
            magnitude if magnitude < self.infinity() => 2,
            _ => 3,
        };
        if self.is_negative(bits) { 5 - rank } else { 6 + rank }
    }
}

/// For exponents of normal `f64` numbers.
pub(crate) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + F64.bias()) as u64) << F64.fraction_bits)
}

/// Arithmetic in one layout, under the rules that the MODE register sets for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arithmetic {
    pub float: Float,
    pub rounding: Rounding,
    pub flush_inputs: bool,
    pub flush_results: bool,
    ieee: bool,
    dx10_clamp: bool,
    /// An overflow gives the largest finite number.
    saturate: bool,
}

impl Arithmetic {
    pub fn new(float: Float, mode: u32) -> Self {
        let shift = if float == F32 { 0 } else { 2 };
        let denormals = field(mode, 4 + shift, 2);
        Self {
            float,
            rounding: [Rounding::NearestEven, Rounding::Up, Rounding::Down, Rounding::TowardZero]
                [field(mode, shift, 2) as usize],
            flush_inputs: denormals & 1 == 0,
            flush_results: denormals & 2 == 0,
            dx10_clamp: field(mode, 8, 1) != 0,
            ieee: field(mode, 9, 1) != 0,
            saturate: float == F16 && field(mode, 23, 1) != 0,
        }
    }

    /// GFX12 scales a result in every mode, and then flushes it.
    pub fn scaling(self) -> Self {
        Self { flush_inputs: true, flush_results: true, ieee: false, ..self }
    }

    /// For the instructions that flush denormals in every mode.
    pub fn flushing(self) -> Self {
        Self { flush_inputs: true, flush_results: true, ..self }
    }

    pub fn rounding(self, rounding: Rounding) -> Self {
        Self { rounding, ..self }
    }

    pub fn operand(&self, bits: u64) -> u64 {
        if self.flush_inputs { self.float.flush(bits) } else { bits }
    }

    fn result(&self, bits: u64) -> u64 {
        if self.flush_results { self.float.flush(bits) } else { bits }
    }

    pub fn read(&self, bits: u64) -> f64 {
        self.float.value(self.operand(bits))
    }

    pub fn write(&self, value: f64) -> u64 {
        if value.is_finite() { self.round(value.into()) } else { self.float.encode(value, self.rounding) }
    }

    fn round(&self, number: Exact) -> u64 {
        let bits = number.round(self.float, self.rounding);
        let overflowed = self.float.magnitude(bits) == self.float.infinity();
        self.result(bits - u64::from(overflowed && self.saturate))
    }

    /// A product that is flushed becomes zero even where it would round up to the least normal number.
    fn round_product(&self, number: Exact) -> u64 {
        let bits = self.round(number);
        if self.flush_results && number.is_tiny(self.float) { bits & self.float.sign() } else { bits }
    }

    /// The first NaN among `operands`, as the result that it causes.
    fn propagate(&self, operands: &[u64]) -> Option<u64> {
        let nan = operands.iter().find(|&&bits| self.float.is_nan(bits))?;
        Some(if self.ieee { nan | self.float.quiet_bit() } else { *nan })
    }

    /// Applies a function whose `f64` result is exact, or closer than the hardware promises.
    pub fn map(&self, a: u64, function: impl FnOnce(f64) -> f64) -> u64 {
        self.propagate(&[a]).unwrap_or_else(|| self.write(function(self.read(a))))
    }

    pub fn add(&self, a: u64, b: u64) -> u64 {
        self.propagate(&[a, b]).unwrap_or_else(|| self.fused(self.read(a), 1.0, self.read(b), 0))
    }

    pub fn sub(&self, a: u64, b: u64) -> u64 {
        self.propagate(&[a, b]).unwrap_or_else(|| self.fused(self.read(a), 1.0, -self.read(b), 0))
    }

    pub fn mul(&self, a: u64, b: u64) -> u64 {
        self.propagate(&[a, b]).unwrap_or_else(|| {
            let (a, b) = (self.read(a), self.read(b));
            if a.is_finite() && b.is_finite() { self.round_product(Exact::product(a, b)) } else { self.write(a * b) }
        })
    }

    pub fn fma(&self, a: u64, b: u64, c: u64) -> u64 {
        self.propagate(&[a, b, c]).unwrap_or_else(|| self.fused(self.read(a), self.read(b), self.read(c), 0))
    }

    /// `(a * b + c) * 2^scale`, rounded once.
    pub fn fused(&self, a: f64, b: f64, c: f64, scale: i32) -> u64 {
        if !(a.is_finite() && b.is_finite()) {
            self.write(a * b + c)
        } else if !c.is_finite() {
            self.write(c)
        } else {
            self.round_product(Exact::product(a, b).add(c.into(), self.rounding).scale(scale))
        }
    }

    /// The sum of f32 numbers, rounded once.
    pub fn sum(&self, terms: [f64; 3]) -> u64 {
        if !terms.iter().all(|term| term.is_finite()) {
            return self.write(terms.iter().sum());
        }
        // The first two are products of f16, whose sum `Exact` holds whole.
        let [a, b, c] = terms.map(Exact::from);
        self.round(a.add(b, self.rounding).add(c, self.rounding))
    }

    /// The factors of a legacy multiplication, in which zero times anything is +0.
    pub fn legacy_factors(&self, a: u64, b: u64) -> (u64, u64) {
        if self.read(a) == 0.0 || self.read(b) == 0.0 { (0, 0) } else { (a, b) }
    }

    pub fn ldexp(&self, a: u64, exponent: i32) -> u64 {
        match self.read(a) {
            value if value.is_finite() => self.round(Exact::from(value).scale(exponent)),
            _ => self.map(a, |value| value),
        }
    }

    /// The significand in [0.5, 1) and the exponent. Zero, infinity and NaN stay, with exponent 0.
    pub fn frexp(&self, a: u64) -> (u64, i32) {
        match self.read(a) {
            value if value.is_finite() && value != 0.0 => {
                let exponent = Exact::from(value).order();
                (self.round(Exact::from(value).scale(-exponent)), exponent)
            }
            _ => (self.map(a, |value| value), 0),
        }
    }

    /// Stays below 1 even where the subtraction rounds up to it.
    pub fn fract(&self, a: u64) -> u64 {
        let one = self.write(1.0);
        let difference = self.sub(a, self.map(a, f64::floor));
        difference - u64::from(difference == one)
    }

    pub fn min(&self, a: u64, b: u64) -> u64 {
        self.pick(a, b, std::cmp::Ordering::is_le)
    }

    pub fn max(&self, a: u64, b: u64) -> u64 {
        self.pick(a, b, std::cmp::Ordering::is_ge)
    }

    fn pick(&self, a: u64, b: u64, first: fn(std::cmp::Ordering) -> bool) -> u64 {
        if let Some(nan) = [a, b].into_iter().find(|&bits| self.ieee && self.float.is_signalling(bits)) {
            return nan | self.float.quiet_bit();
        }
        let take_first =
            !self.float.is_nan(a) && (self.float.is_nan(b) || first(self.read(a).total_cmp(&self.read(b))));
        self.result(self.operand(if take_first { a } else { b }))
    }

    /// IEEE 754's `minimum` or `maximum`, given `min` or `max`.
    pub fn strictly(&self, pick: fn(&Self, u64, u64) -> u64, a: u64, b: u64) -> u64 {
        self.propagate(&[a, b]).unwrap_or_else(|| pick(self, a, b))
    }

    pub fn median(&self, a: u64, b: u64, c: u64) -> u64 {
        if self.propagate(&[a, b, c]).is_some() {
            return self.min(self.min(a, b), c);
        }
        match self.read(self.max(self.max(a, b), c)) {
            largest if largest == self.read(a) => self.max(b, c),
            largest if largest == self.read(b) => self.max(a, c),
            _ => self.max(a, b),
        }
    }

    /// The output modifiers: a scale by `2^scale`, then a clamp to [0, 1].
    pub fn modify(&self, mut bits: u64, scale: i32, clamp: bool) -> u64 {
        if scale != 0 && self.flush_results && !self.ieee {
            // -0 becomes +0, but what underflows here keeps its sign.
            bits = if self.float.flush(bits) == self.float.sign() { 0 } else { self.ldexp(bits, scale) };
        }
        match self.float.value(bits) {
            _ if !clamp => bits,
            value if value.is_nan() && !self.dx10_clamp => bits,
            value if value > 1.0 => self.write(1.0),
            value if value > 0.0 => bits,
            _ => 0,
        }
    }
}
