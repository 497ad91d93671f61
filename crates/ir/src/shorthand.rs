//! Short names for the operations that everything uses.

use crate::{Arg, Builder, BuiltIn, Global, Op, Ty, Value};

macro_rules! binary {
    ($($name:ident $op:ident),*) => {$(
        #[inline]
        pub fn $name(&mut self, x: Value, y: impl Arg) -> Value {
            self.binary(Op::$op, x, y)
        }
    )*};
}

impl Builder {
    binary!(and And, or Or, xor Xor, add Add, sub Sub, mul Mul, shl Shl, shr Shr, sar Sar);
    binary!(eq Eq, ne Ne, ult ULt, ule ULe, slt SLt, sle SLe, umin UMin, umax UMax, smin SMin, smax SMax);

    #[inline]
    pub fn u64(&mut self, bits: u64) -> Value {
        self.constant_of(Ty::B64, bits)
    }

    #[inline]
    pub fn f32(&mut self, value: f32) -> Value {
        self.u32(value.to_bits())
    }

    #[inline]
    pub fn not(&mut self, x: Value) -> Value {
        self.unary(Op::Not, x)
    }

    /// `x & !y`
    pub fn and_not(&mut self, x: Value, y: Value) -> Value {
        let inverse = self.not(y);
        self.and(x, inverse)
    }

    /// A constant in `if_true` is a `B32`.
    #[inline]
    pub fn select(&mut self, condition: Value, if_true: impl Arg, if_false: impl Arg) -> Value {
        let if_true = if_true.value(self, Ty::B32);
        if condition == Value::TRUE {
            return if_true;
        }
        let ty = self.ty(if_true);
        let if_false = if_false.value(self, ty);
        self.inst(Op::Select, ty, &[condition, if_true, if_false], 0)
    }

    /// A register after a write under `mask`. Most merges are never read, so they are not numbered.
    #[inline]
    pub fn merge(&mut self, mask: Value, new: Value, mut old: Value) -> Value {
        if let Some([_, _, older]) = self.matches(old, Op::Select).filter(|args| args[0] == mask) {
            old = older;
        }
        match mask {
            Value::FALSE => old,
            _ if mask == Value::TRUE || new == old => new,
            // Even over an undefined value: it shows the wave passes that lanes outside the mask are untouched.
            _ => self.plain_select([mask, new, old]),
        }
    }

    /// `count` bits of a `B32`, from bit `offset`.
    pub fn field(&mut self, x: Value, offset: u32, count: u32) -> Value {
        self.ternary(Op::UField, x, offset, count)
    }

    pub fn signed_field(&mut self, x: Value, offset: u32, count: u32) -> Value {
        self.ternary(Op::SField, x, offset, count)
    }

    /// Whether any of `bits` is set.
    pub fn test(&mut self, x: Value, bits: impl Arg) -> Value {
        let masked = self.and(x, bits);
        self.ne(masked, 0)
    }

    /// The sum of two `B32` and a `Bool`, and whether it carries.
    pub fn add_carry(&mut self, x: Value, y: Value, carry: Value) -> (Value, Value) {
        let partial = self.add(x, y);
        if carry == Value::FALSE {
            return (partial, self.ult(partial, x));
        }
        let one = self.select(carry, 1, 0);
        let sum = self.add(partial, one);
        let (first, second) = (self.ult(partial, x), self.ult(sum, partial));
        (sum, self.or(first, second))
    }

    /// `x - y - borrow`, and whether it borrows.
    pub fn sub_borrow(&mut self, x: Value, y: Value, borrow: Value) -> (Value, Value) {
        let partial = self.sub(x, y);
        if borrow == Value::FALSE {
            return (partial, self.ult(x, y));
        }
        let one = self.select(borrow, 1, 0);
        let difference = self.sub(partial, one);
        let (first, second) = (self.ult(x, y), self.ult(partial, one));
        (difference, self.or(first, second))
    }

    pub fn pack(&mut self, low: impl Arg, high: impl Arg) -> Value {
        let args = [low.value(self, Ty::B32), high.value(self, Ty::B32)];
        self.inst(Op::Pack, Ty::B64, &args, 0)
    }

    pub fn low(&mut self, x: Value) -> Value {
        self.inst(Op::Low, Ty::B32, &[x], 0)
    }

    pub fn high(&mut self, x: Value) -> Value {
        self.inst(Op::High, Ty::B32, &[x], 0)
    }

    pub fn halves(&mut self, x: Value) -> [Value; 2] {
        [self.low(x), self.high(x)]
    }

    /// One to four `B32` as one value.
    pub fn vector(&mut self, parts: &[Value]) -> Value {
        if let [only] = *parts { only } else { self.inst(Op::Vector, Ty::dwords(parts.len()), parts, 0) }
    }

    /// A component of what [`vector`](Self::vector) gives.
    pub fn extract(&mut self, x: Value, component: usize) -> Value {
        if self.ty(x) == Ty::B32 { x } else { self.inst(Op::Extract, Ty::B32, &[x], component as u32) }
    }

    /// The inverse of [`vector`](Self::vector).
    pub fn components(&mut self, x: Value) -> smallvec::SmallVec<[Value; 4]> {
        let (count, mut parts) = (self.ty(x).components(), [x; 4]);
        (0..count).for_each(|component| parts[component] = self.extract(x, component));
        smallvec::SmallVec::from_buf_and_len(parts, count)
    }

    /// The halves of an address plus an unsigned offset.
    pub fn displaced(&mut self, [low, high]: [Value; 2], offset: Value) -> [Value; 2] {
        let (low, carry) = self.add_carry(low, offset, Value::FALSE);
        let carry = self.select(carry, 1, 0);
        [low, self.add(high, carry)]
    }

    /// An operation without arguments.
    pub fn input(&mut self, op: Op, ty: Ty, imm: u32) -> Value {
        self.inst(op, ty, &[], imm)
    }

    pub fn built_in(&mut self, which: BuiltIn) -> Value {
        let global = self.f.global(Global::BuiltIn(which));
        self.input(Op::BuiltIn, which.ty(), global.0)
    }

    pub fn lane_id(&mut self) -> Value {
        self.input(Op::LaneId, Ty::B32, 0)
    }

    pub fn present(&mut self) -> Value {
        self.input(Op::Present, Ty::Bool, 0)
    }

    /// What a pixel's EXEC starts as.
    pub fn covered(&mut self) -> Value {
        if self.entry.model != crate::Model::Fragment {
            return self.present();
        }
        let (present, helper) = (self.present(), self.input(Op::Helper, Ty::Bool, 0));
        self.and_not(present, helper)
    }

    pub fn ballot(&mut self, bit: Value) -> Value {
        self.inst(Op::Ballot, self.entry.mask_ty(), &[bit], 0)
    }
}

impl crate::Function {
    /// A simpler value that equals `value` in the lanes where `mask` holds.
    #[inline]
    pub fn given(&self, mask: Value, mut value: Value) -> Value {
        // Bounded, so that a read costs the same however many masks wrote the register.
        for _ in 0..8 {
            let inst = &self[value];
            let [a, b, c] = inst.slots;
            value = match inst.op {
                Op::Select if self.implies(mask, a) => b,
                Op::Select if self.excludes(mask, a) => c,
                Op::And if inst.ty == Ty::Bool && self.implies(mask, a) => b,
                Op::And if inst.ty == Ty::Bool && self.implies(mask, b) => a,
                _ => break,
            };
        }
        value
    }
}
