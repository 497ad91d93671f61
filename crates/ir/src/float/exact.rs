//! Sums and narrowing with a rounding other than the host's, for results that a wider format computes.
//!
//! Each rounds to nearest, finds on which side the exact result lies, and steps to the neighbour if the
//! direction calls for it. The error of a sum is Knuth's TwoSum.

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
    pub fn two_sum(&mut self, x: Value, y: Value) -> (Value, Value) {
        let sum = self.fadd(x, y);
        let y_part = self.fsub(sum, x);
        let x_part = self.fsub(sum, y_part);
        let (x_error, y_error) = (self.fsub(x, x_part), self.fsub(y, y_part));
        (sum, self.fadd(x_error, y_error))
    }

    /// For f32 and f64 whose sum does not overflow.
    pub fn rounded_sum(&mut self, x: Value, y: Value, rounding: Rounding) -> Value {
        if rounding == Rounding::Down {
            // This also gives `x - x` the sign that it has in this mode.
            let (x, y) = (self.fneg(x), self.fneg(y));
            let sum = self.rounded_sum(x, y, Rounding::Up);
            return self.fneg(sum);
        }
        let (sum, error) = self.two_sum(x, y);
        let (too_low, too_high) = (self.fgt(error, 0.0), self.flt(error, 0.0));
        self.step(sum, too_low, too_high, rounding)
    }

    /// From f32 to f16.
    pub fn rounded_narrowing(&mut self, x: Value, to: Ty, rounding: Rounding) -> Value {
        let nearest = self.convert(x, to);
        let wide = self.convert(nearest, self.ty(x));
        let (too_low, too_high) = (self.flt(wide, x), self.fgt(wide, x));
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
