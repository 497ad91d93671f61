//! Bounds on an f32, from the few instructions behind it. They show which fix-ups are needless.

use super::eval::{max, min};
use crate::graphics::Slot;
use crate::{Function, Op, Ty, Value};

/// How far the walk goes. It is repeated for each question, so it must stay short.
const DEPTH: u32 = 5;
/// Covers rounding, and hosts that round a fused multiply-add twice or divide a few ULP off.
const SLACK: f64 = 1.0 / (1 << 20) as f64;

/// Well past any device's `maxFramebufferWidth`.
const WIDEST_FRAMEBUFFER: f64 = (1 << 20) as f64;

/// Where a float lies, with -0 below +0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub may_be_nan: bool,
    /// A whole number, so nothing between 0 and 1.
    pub whole: bool,
}

impl Range {
    const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, may_be_nan: true, whole: false };

    const fn new(low: f64, high: f64, may_be_nan: bool) -> Self {
        Self { low, high, may_be_nan, whole: false }
    }

    const fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    pub fn is_finite(self) -> bool {
        !self.may_be_nan && self.magnitude().is_finite()
    }

    /// Whether the value is a number from `low` to `high`.
    pub fn within(self, low: f64, high: f64) -> bool {
        !self.may_be_nan && self.low.total_cmp(&low).is_ge() && self.high.total_cmp(&high).is_le()
    }

    /// Whether the value may be this number.
    pub fn admits(self, number: f64) -> bool {
        self.low.total_cmp(&number).is_le() && self.high.total_cmp(&number).is_ge()
    }

    /// Whether nothing but zero has a magnitude below `limit`, which is at most 1.
    pub fn excludes_below(self, limit: f64) -> bool {
        self.whole || self.low >= limit || self.high <= -limit
    }

    fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    /// Widens exact bounds by what rounding, overflow and flushing may do.
    fn rounded(self) -> Self {
        let lower = |bound: f64| match bound - bound.abs() * SLACK {
            _ if bound == 0.0 => bound,
            bound if bound < f32::MIN.into() => f64::NEG_INFINITY,
            bound if (0.0..f32::MIN_POSITIVE.into()).contains(&bound) => 0.0,
            bound => bound.min(f32::MAX.into()),
        };
        Self { low: lower(self.low), high: -lower(-self.high), ..self }
    }

    fn sum(self, other: Self) -> Self {
        if !self.is_finite() || !other.is_finite() {
            let positive = self.low.is_sign_positive() && other.low.is_sign_positive();
            return Self { low: if positive { 0.0 } else { f64::NEG_INFINITY }, ..Self::ANY };
        }
        Self::new(self.low + other.low, self.high + other.high, false).rounded()
    }

    fn product(self, other: Self) -> Self {
        let corners = [self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high];
        if corners.iter().any(|corner| corner.is_nan()) {
            let positive = self.low.is_sign_positive() && other.low.is_sign_positive();
            return Self { low: if positive { 0.0 } else { f64::NEG_INFINITY }, ..Self::ANY };
        }
        let undefined =
            |x: Self, y: Self| x.may_be_nan || (x.magnitude().is_infinite() && y.low <= 0.0 && y.high >= 0.0);
        let (low, high) = (corners.into_iter().fold(corners[0], min), corners.into_iter().fold(corners[0], max));
        Self::new(low, high, undefined(self, other) || undefined(other, self)).rounded()
    }

    fn max(self, other: Self) -> Self {
        // A NaN gives way to the other operand, however low that is.
        let floor = |x: Self| if x.may_be_nan { min(self.low, other.low) } else { x.low };
        Self::new(max(floor(self), floor(other)), max(self.high, other.high), self.may_be_nan && other.may_be_nan)
    }

    fn min(self, other: Self) -> Self {
        self.negated().max(other.negated()).negated()
    }
}

impl Function {
    /// Bounds on `x`, read as a float. Of other widths than f32, only constants are known.
    pub fn float_range(&self, x: Value) -> Range {
        self.range_at(x, DEPTH)
    }

    fn range_at(&self, x: Value, depth: u32) -> Range {
        if let Some(number) = self.float_constant(x) {
            let range = Range { whole: number.fract() == 0.0, ..Range::new(number, number, false) };
            return if self.is_canonical(x) { range } else { Range::ANY };
        }
        if depth == 0 || self.ty(x) != Ty::B32 {
            return Range::ANY;
        }
        let args = self.args(x);
        let arg = |at: usize| self.range_at(args[at], depth - 1);
        let product = || {
            let (p, q) = (arg(0), arg(1));
            if args[0] == args[1] { Range { low: 0.0, ..p.product(q) } } else { p.product(q) }
        };
        match self.op(x) {
            Op::FFromU => {
                let range = self.unsigned_range(args[0]);
                Range::new((*range.start() as f32).into(), (*range.end() as f32).into(), false).whole()
            }
            Op::FFromS => {
                let range = self.signed_range(args[0]);
                Range::new((*range.start() as f32).into(), (*range.end() as f32).into(), false).whole()
            }
            Op::Extract if self[x].imm() < 2 && self.loads_slot(args[0], Slot::FragCoord) => {
                Range::new(0.0, WIDEST_FRAMEBUFFER, false)
            }
            Op::FNeg => arg(0).negated(),
            Op::FAbs => {
                let range = arg(0);
                Range { low: 0.0, high: range.magnitude(), ..range }
            }
            Op::FAdd => arg(0).sum(arg(1)),
            Op::FSub => arg(0).sum(arg(1).negated()),
            Op::FMul => product(),
            Op::Fma => product().sum(arg(2)),
            Op::FMin => arg(0).min(arg(1)),
            Op::FMax => arg(0).max(arg(1)),
            Op::FClamp => Range::ANY.max(arg(1)).min(arg(2)),
            Op::FFloor | Op::FCeil | Op::FTrunc | Op::FRound => {
                let range = arg(0);
                Range::new(range.low.floor(), range.high.ceil(), range.may_be_nan).whole()
            }
            Op::FFract => Range::new(0.0, 1.0, !arg(0).is_finite()),
            Op::FSqrt => match arg(0) {
                range if range.low.is_sign_positive() => {
                    Range::new(range.low.sqrt(), range.high.sqrt(), range.may_be_nan).rounded()
                }
                _ => Range { low: -0.0, ..Range::ANY },
            },
            Op::Select => {
                let (p, q) = (arg(1), arg(2));
                let range = Range::new(min(p.low, q.low), max(p.high, q.high), p.may_be_nan || q.may_be_nan);
                Range { whole: p.whole && q.whole, ..range }
            }
            _ => Range::ANY,
        }
    }
}
