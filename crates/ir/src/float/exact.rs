//! Sums, products and narrowing with a rounding other than the host's.
//!
//! Each rounds to nearest, finds on which side the exact result lies, and steps to the neighbour if the
//! direction calls for it. The error terms are Knuth's TwoSum and Boldo and Muller's ErrFma (2011).

use crate::{Builder, Ty, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    Up,
    Down,
    Zero,
    /// An inexact result gets an odd last bit, so that narrowing it later rounds only once.
    Odd,
}

impl Builder {
    /// `x + y`, and what rounding took from it.
    fn two_sum(&mut self, x: Value, y: Value) -> (Value, Value) {
        let sum = self.fadd(x, y);
        let y_part = self.fsub(sum, x);
        let x_part = self.fsub(sum, y_part);
        let (x_error, y_error) = (self.fsub(x, x_part), self.fsub(y, y_part));
        (sum, self.fadd(x_error, y_error))
    }

    fn two_product(&mut self, x: Value, y: Value) -> (Value, Value) {
        let product = self.fmul(x, y);
        let negated = self.fneg(product);
        (product, self.fma(x, y, negated))
    }

    /// Something with the sign of `x * y + z - fused`, unless a term underflows.
    pub fn fma_error(&mut self, [x, y, z]: [Value; 3], fused: Value) -> Value {
        let (product, product_error) = self.two_product(x, y);
        let (small, small_error) = self.two_sum(z, product_error);
        let (sum, sum_error) = self.two_sum(product, small);
        let gap = self.fsub(sum, fused);
        let gap = self.fadd(gap, sum_error);
        self.fadd(gap, small_error)
    }

    /// For f32 and f64.
    pub fn rounded_sum(&mut self, x: Value, y: Value, rounding: Rounding) -> Value {
        if rounding == Rounding::Down {
            // This also gives `x - x` the sign that it has in this mode.
            let (x, y) = (self.fneg(x), self.fneg(y));
            let sum = self.rounded_sum(x, y, Rounding::Up);
            return self.fneg(sum);
        }
        let (sum, error) = self.two_sum(x, y);
        self.round_by_error(sum, error, &[x, y], rounding)
    }

    /// For f32 and f64. A result near the denormals may be rounded to nearest.
    pub fn rounded_fma(&mut self, [x, y, z]: [Value; 3], rounding: Rounding) -> Value {
        if rounding == Rounding::Down {
            let negated = [self.fneg(x), y, self.fneg(z)];
            let fused = self.rounded_fma(negated, Rounding::Up);
            return self.fneg(fused);
        }
        let fused = self.fma(x, y, z);
        let error = self.fma_error([x, y, z], fused);
        self.round_by_error(fused, error, &[x, y, z], rounding)
    }

    /// f32 to f16, or f64 to f32.
    pub fn rounded_narrowing(&mut self, x: Value, to: Ty, rounding: Rounding) -> Value {
        let nearest = self.convert(x, to);
        let wide = self.convert(nearest, self.ty(x));
        let (too_low, too_high) = (self.flt(wide, x), self.fgt(wide, x));
        self.step(nearest, too_low, too_high, rounding)
    }

    fn round_by_error(&mut self, nearest: Value, error: Value, operands: &[Value], rounding: Rounding) -> Value {
        // After an overflow the error term is NaN, and the exact result lies on the side of zero.
        let mut error = error;
        if rounding != Rounding::Odd {
            let finite = self.is_finite(nearest);
            let overflowed = operands.iter().fold(self.not(finite), |so_far, &operand| {
                let finite = self.is_finite(operand);
                self.and(so_far, finite)
            });
            let inward = self.fneg(nearest);
            error = self.select(overflowed, inward, error);
        }
        let (too_low, too_high) = (self.fgt(error, 0.0), self.flt(error, 0.0));
        self.step(nearest, too_low, too_high, rounding)
    }

    /// Floats of one sign are ordered like their bits, so the neighbour is one away.
    fn step(&mut self, nearest: Value, too_low: Value, too_high: Value, rounding: Rounding) -> Value {
        let is_half = self.ty(nearest) == Ty::B16;
        let bits = if is_half { self.top_word(nearest) } else { nearest };
        let sign = self.sign_of(nearest);
        let negative = self.ne(sign, 0);
        let too_large = self.select(negative, too_low, too_high);
        let moves = match rounding {
            Rounding::Nearest => return nearest,
            Rounding::Up => too_low,
            Rounding::Down => too_high,
            Rounding::Zero => too_large,
            Rounding::Odd => {
                let (inexact, odd) = (self.or(too_low, too_high), self.test(bits, 1));
                self.and_not(inexact, odd)
            }
        };
        let (inward, outward) = (self.sub(bits, 1), self.add(bits, 1));
        let neighbour = self.select(too_large, inward, outward);
        let bits = self.select(moves, neighbour, bits);
        if is_half { self.half(bits, 0) } else { bits }
    }
}
