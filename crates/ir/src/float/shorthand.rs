//! Short names for float operations, and for reading a float's bits.

use super::Layout;
use crate::op::FLOAT;
use crate::{Arg, Builder, Function, Op, Ty, Value};

/// A float constant as wide as its place.
impl Arg for f64 {
    #[inline]
    fn value(self, b: &mut Builder, ty: Ty) -> Value {
        b.constant_of(ty, Layout::of(ty).encode(self))
    }
}

macro_rules! operations {
    ($($unary:ident $unary_op:ident),*; $($binary:ident $binary_op:ident),*) => {
        $(pub fn $unary(&mut self, x: Value) -> Value {
            self.unary(Op::$unary_op, x)
        })*
        $(#[inline]
        pub fn $binary(&mut self, x: Value, y: impl Arg) -> Value {
            self.binary(Op::$binary_op, x, y)
        })*
    };
}

impl Function {
    /// The number that a constant stands for, read as a float.
    pub fn float_constant(&self, x: Value) -> Option<f64> {
        self.constant(x).map(|bits| Layout::of(self.ty(x)).decode(bits))
    }

    /// Whether `x` is a result of arithmetic: neither a signalling NaN nor a denormal that its mode forbids.
    pub fn is_canonical(&self, mut x: Value) -> bool {
        while matches!(self.op(x), Op::FNeg | Op::FAbs) {
            x = self.args(x)[0];
        }
        match self.float_constant(x) {
            Some(number) => number == 0.0 || number.abs() >= Layout::of(self.ty(x)).min_normal(),
            None => self.op(x).is(FLOAT) && self.op(x).is_float(),
        }
    }
}

impl Builder {
    operations!(
        fneg FNeg, fabs FAbs, floor FFloor, trunc FTrunc, round FRound;
        fadd FAdd, fsub FSub, fmul FMul, fmin FMin, fmax FMax, feq FEq, flt FLt, fle FLe
    );

    pub fn float(&mut self, ty: Ty, number: f64) -> Value {
        number.value(self, ty)
    }

    #[inline]
    pub fn fma(&mut self, x: Value, y: impl Arg, z: impl Arg) -> Value {
        self.ternary(Op::Fma, x, y, z)
    }

    /// NaN gives `low`.
    pub fn fclamp(&mut self, x: Value, low: f64, high: f64) -> Value {
        self.ternary(Op::FClamp, x, low, high)
    }

    pub fn fgt(&mut self, x: Value, y: impl Arg) -> Value {
        let y = y.value(self, self.ty(x));
        self.flt(y, x)
    }

    pub fn fge(&mut self, x: Value, y: impl Arg) -> Value {
        let y = y.value(self, self.ty(x));
        self.fle(y, x)
    }

    pub fn is_nan(&mut self, x: Value) -> Value {
        let ordered = self.feq(x, x);
        self.not(ordered)
    }

    pub fn is_finite(&mut self, x: Value) -> Value {
        let magnitude = self.fabs(x);
        self.flt(magnitude, f64::INFINITY)
    }

    /// A float as one of another width. f16 and f64 do not convert to each other.
    pub fn convert(&mut self, x: Value, to: Ty) -> Value {
        if self.ty(x) == to { x } else { self.inst(Op::FConvert, to, &[x], 0) }
    }

    /// The low (0) or high (1) half of a `B32`.
    pub fn half(&mut self, word: Value, which: u32) -> Value {
        self.inst(Op::Half, Ty::B16, &[word], which)
    }

    pub fn join_halves(&mut self, low: Value, high: impl Arg) -> Value {
        let high = high.value(self, Ty::B16);
        self.inst(Op::Halves, Ty::B32, &[low, high], 0)
    }

    /// The dword of a float that holds its sign and exponent. An f16 has zeros above it.
    pub fn top_word(&mut self, x: Value) -> Value {
        match self.ty(x) {
            Ty::B16 => self.join_halves(x, 0),
            Ty::B64 => self.high(x),
            _ => x,
        }
    }

    /// The float of type `ty` that has this [top word](Self::top_word), and `low` below it if it is an f64.
    pub fn with_top_word(&mut self, ty: Ty, top: Value, low: impl Arg) -> Value {
        match ty {
            Ty::B16 => self.half(top, 0),
            Ty::B64 => self.pack(low, top),
            _ => top,
        }
    }

    /// Changes a float's top word and keeps the rest.
    pub fn map_top_word(&mut self, x: Value, change: impl FnOnce(&mut Self, Value) -> Value) -> Value {
        let ty = self.ty(x);
        let top = self.top_word(x);
        let top = change(self, top);
        let low = if ty == Ty::B64 { self.low(x) } else { Value::ZERO };
        self.with_top_word(ty, top, low)
    }

    /// The exponent field.
    pub fn biased_exponent(&mut self, x: Value) -> Value {
        let layout = Layout::of(self.ty(x));
        let top = self.top_word(x);
        self.field(top, layout.fraction_bits % 32, layout.exponent_bits)
    }

    /// The sign bit alone, where the top word has it.
    pub fn sign_of(&mut self, x: Value) -> Value {
        let sign = 1 << ((self.ty(x).bits() - 1) % 32);
        let top = self.top_word(x);
        self.and(top, sign)
    }

    /// A magnitude, whose sign is clear, with the sign of `x`.
    pub fn with_sign_of(&mut self, magnitude: Value, x: Value) -> Value {
        let sign = self.sign_of(x);
        self.map_top_word(magnitude, |b, top| b.or(top, sign))
    }

    /// A select for floats of any width.
    pub fn fselect(&mut self, condition: Value, if_true: Value, if_false: impl Arg) -> Value {
        let ty = self.ty(if_true);
        let if_false = if_false.value(self, ty);
        if ty != Ty::B16 {
            return self.select(condition, if_true, if_false);
        }
        let [if_true, if_false] = [if_true, if_false].map(|x| self.top_word(x));
        let chosen = self.select(condition, if_true, if_false);
        self.half(chosen, 0)
    }

    /// A zero of the same sign in place of a denormal.
    pub fn flush(&mut self, x: Value) -> Value {
        let ty = self.ty(x);
        let min_normal = Layout::of(ty).min_normal();
        if self.float_range(x).excludes_below(min_normal) {
            return x;
        }
        if let Some(number) = self.float_constant(x) {
            return if number.abs() < min_normal { self.float(ty, 0f64.copysign(number)) } else { x };
        }
        let (magnitude, sign) = (self.fabs(x), self.sign_of(x));
        let (tiny, zero) = (self.flt(magnitude, min_normal), self.with_top_word(ty, sign, 0));
        self.fselect(tiny, zero, x)
    }
}
