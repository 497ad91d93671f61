//! The arithmetic unit: what one instruction computes from its sources, in the mode that is in force.

use rdna_recomp_decoder::{Format, Generation, Opcode};
use rdna_recomp_ir::float::{Layout, Rounding, soft};
use rdna_recomp_ir::{Arg, Builder, Op, Ty, Value};

use super::mode::Mode;

/// Sources arrive with their modifiers applied: a float has its own width, and a 16-bit integer is extended
/// to `B32` as its format says. Results leave likewise, but a 16-bit integer may have any bits above it.
pub(super) struct Alu<'a> {
    pub b: &'a mut Builder,
    pub mode: Mode,
    /// Of the result, or of each half of a packed one.
    pub format: Format,
    pub generation: Generation,
    /// The clamp bit. Integer operations honour it themselves, since they need the unwrapped result.
    pub saturates: bool,
    /// Set by the opcodes that write a lane mask besides their result.
    pub carry_out: Option<Value>,
}

/// The type of a float format's values.
pub(super) fn float_ty(format: Format) -> Ty {
    match format {
        Format::F16 | Format::F16x2 => Ty::B16,
        Format::F64 => Ty::B64,
        _ => Ty::B32,
    }
}

impl Alu<'_> {
    /// The result of `opcode`, if it is a function of its three sources.
    pub fn compute(&mut self, opcode: Opcode, sources: [Value; 3]) -> Option<Value> {
        self.integer(opcode, sources)
            .or_else(|| self.float(opcode, sources))
            .or_else(|| self.conversion(opcode, sources))
            .or_else(|| self.bytes(opcode, sources))
            .or_else(|| self.small(opcode, sources))
    }

    /// Flushes a denormal in any mode, unless the whole function does so. A driver may fold a constant unflushed.
    pub fn always_flush(&mut self, x: Value) -> Value {
        let is_left_to_host = self.b.ty(x) == Ty::B32 && self.b.entry.floats.flush_f32 && self.b.op(x) != Op::Const;
        if is_left_to_host { x } else { self.b.flush(x) }
    }

    pub fn flush_input(&mut self, x: Value) -> Value {
        if self.mode.flushes_input(self.b.ty(x)) { self.always_flush(x) } else { x }
    }

    pub fn flush_output(&mut self, x: Value) -> Value {
        if self.mode.flushes_output(self.b.ty(x)) { self.always_flush(x) } else { x }
    }

    /// Whether the IR's operations round `ty` as the mode does.
    #[inline]
    pub fn rounds_plainly(&self, ty: Ty) -> bool {
        self.mode.rounding(ty) == Rounding::Nearest && !(ty == Ty::B16 && self.mode.saturates_f16())
    }

    /// An operand of [`soft`], which does not flush by itself as the host's arithmetic may.
    fn for_software(&mut self, x: Value) -> Value {
        if self.b.ty(x) == Ty::B32 && self.b.entry.floats.flush_f32 { soft::flushed(self.b, x) } else { x }
    }

    /// Rounds an f32 or f64 result as the mode says.
    fn directed<const N: usize>(
        &mut self,
        operands: [Value; N],
        to: Ty,
        compute: impl FnOnce(&mut Builder, [Value; N], Rounding) -> Value,
    ) -> Value {
        let operands = operands.map(|operand| self.for_software(operand));
        let result = compute(self.b, operands, self.mode.rounding(to));
        self.for_software(result)
    }

    /// What a result that is too large becomes, without its sign.
    pub fn overflow(&mut self, ty: Ty, negative: Value) -> Value {
        let stays_finite = match self.mode.rounding(ty) {
            _ if ty == Ty::B16 && self.mode.saturates_f16() => Value::TRUE,
            Rounding::Up => negative,
            Rounding::Down => self.b.not(negative),
            rounding => Value::from_bool(rounding == Rounding::Zero),
        };
        let largest = self.b.float(ty, Layout::of(ty).max_finite());
        self.b.fselect(stays_finite, largest, f64::INFINITY)
    }

    #[inline]
    pub fn add(&mut self, x: Value, y: Value) -> Value {
        let ty = self.b.ty(x);
        match ty {
            _ if self.rounds_plainly(ty) => self.b.fadd(x, y),
            Ty::B16 => {
                let [x, y] = [x, y].map(|operand| self.widen(operand));
                self.narrow_sum(x, y, ty)
            }
            _ => self.directed([x, y], ty, |b, [x, y], rounding| soft::sum(b, x, y, rounding)),
        }
    }

    #[inline]
    pub fn sub(&mut self, x: Value, y: Value) -> Value {
        if self.rounds_plainly(self.b.ty(x)) {
            return self.b.fsub(x, y);
        }
        let negated = self.b.fneg(y);
        self.add(x, negated)
    }

    #[inline]
    pub fn mul(&mut self, x: Value, y: impl Arg) -> Value {
        let ty = self.b.ty(x);
        let y = y.value(self.b, ty);
        match ty {
            _ if self.rounds_plainly(ty) => self.b.fmul(x, y),
            Ty::B16 => {
                let product = self.wide_product(x, y);
                self.narrow(product, ty)
            }
            _ => self.directed([x, y], ty, |b, [x, y], rounding| soft::product(b, x, y, rounding)),
        }
    }

    #[inline]
    pub fn fma(&mut self, x: Value, y: Value, z: Value) -> Value {
        let ty = self.b.ty(x);
        match ty {
            _ if self.rounds_plainly(ty) => self.b.fma(x, y, z),
            Ty::B16 => {
                let (product, z) = (self.wide_product(x, y), self.widen(z));
                self.narrow_sum(product, z, ty)
            }
            _ => self.directed([x, y, z], ty, |b, xyz, rounding| soft::fused(b, xyz, Value::ZERO, rounding)),
        }
    }

    /// To the next wider float.
    pub fn widen(&mut self, x: Value) -> Value {
        self.b.convert(x, if self.b.ty(x) == Ty::B16 { Ty::B32 } else { Ty::B64 })
    }

    /// Exact, since the wider format has over twice the digits.
    fn wide_product(&mut self, x: Value, y: Value) -> Value {
        let [x, y] = [x, y].map(|operand| self.widen(operand));
        self.b.fmul(x, y)
    }

    /// Rounding twice in one direction is rounding once.
    fn narrow_sum(&mut self, x: Value, y: Value, to: Ty) -> Value {
        let rounding = self.mode.rounding(to);
        let sum = self.b.rounded_sum(x, y, if rounding == Rounding::Nearest { Rounding::Odd } else { rounding });
        self.narrow(sum, to)
    }

    /// To the next narrower float, or to its own width.
    pub fn narrow(&mut self, mut x: Value, to: Ty) -> Value {
        if self.b.ty(x) == to {
            return x;
        }
        if to == Ty::B16 && self.mode.saturates_f16() {
            let largest = Layout::of(to).max_finite();
            let (finite, clamped) = (self.b.is_finite(x), self.b.fclamp(x, -largest, largest));
            x = self.b.select(finite, clamped, x);
        }
        match self.mode.rounding(to) {
            Rounding::Nearest => self.b.convert(x, to),
            Rounding::Zero if to == Ty::B16 => self.truncate_to_half(x),
            rounding if to == Ty::B16 => self.b.rounded_narrowing(x, to, rounding),
            _ => self.directed([x], to, |b, [x], rounding| soft::converted(b, x, Value::ZERO, to, rounding)),
        }
    }

    pub fn truncate_to_half(&mut self, x: Value) -> Value {
        let truncated = self.b.unary(Op::FTruncToHalf, x);
        self.b.convert(truncated, Ty::B16)
    }

    /// Computes an f16 result in f32. Other widths stay as they are.
    pub fn through_f32(&mut self, x: Value, compute: impl FnOnce(&mut Self, Value) -> Value) -> Value {
        let ty = self.b.ty(x);
        let wide = if ty == Ty::B16 { self.widen(x) } else { x };
        let result = compute(self, wide);
        self.narrow(result, ty)
    }
}
