//! Unsigned integers of one, two or four dwords: the significands of [`super::soft`].

use smallvec::{SmallVec, smallvec};

use crate::{Builder, Op, Ty, Value};

/// The least significant dword comes first.
#[derive(Debug, Clone)]
pub(super) struct Digits(pub SmallVec<[Value; 4]>);

impl Digits {
    /// The bits of a `B32` or a `B64`.
    pub fn of(b: &mut Builder, x: Value) -> Self {
        Self(if b.ty(x) == Ty::B64 { b.halves(x)[..].into() } else { smallvec![x] })
    }

    /// The inverse of [`Self::of`].
    pub fn value(&self, b: &mut Builder) -> Value {
        if let [low, high] = self.0[..] { b.pack(low, high) } else { self.0[0] }
    }

    pub fn top(&mut self) -> &mut Value {
        let last = self.0.len() - 1;
        &mut self.0[last]
    }

    /// Zero beyond either end.
    fn dword(&self, at: usize) -> Value {
        self.0.get(at).copied().unwrap_or(Value::ZERO)
    }

    fn rebuilt(&self, dword: impl FnMut(usize) -> Value) -> Self {
        Self((0..self.0.len()).map(dword).collect())
    }

    pub fn is_zero(&self, b: &mut Builder) -> Value {
        let any = any_bits(b, &self.0);
        b.eq(any, 0)
    }

    pub fn select(b: &mut Builder, condition: Value, if_true: &Self, if_false: &Self) -> Self {
        if_true.rebuilt(|at| b.select(condition, if_true.0[at], if_false.0[at]))
    }

    /// The same leading bits in `dwords` dwords. Bit 0 is set if any were lost.
    pub fn resized(&self, b: &mut Builder, dwords: usize) -> Self {
        let length = self.0.len();
        let resized = Self((0..dwords).map(|at| self.dword((at + length).wrapping_sub(dwords))).collect());
        let lost = any_bits(b, &self.0[..length.saturating_sub(dwords)]);
        resized.with_sticky_bit(b, lost)
    }

    fn with_sticky_bit(mut self, b: &mut Builder, lost: Value) -> Self {
        let sticky = b.umin(lost, 1);
        self.0[0] = b.or(self.0[0], sticky);
        self
    }

    /// The dwords that a shift by `count` may move, largest first, each with whether it does.
    fn dword_steps(&self, b: &mut Builder, count: Value) -> SmallVec<[(usize, Value); 2]> {
        [2, 1]
            .into_iter()
            .filter(|&step| step < self.0.len())
            .map(|step| (step, b.test(count, 32 * step as u32)))
            .collect()
    }

    /// `count` is taken modulo the width.
    pub fn shl(&self, b: &mut Builder, count: Value) -> Self {
        let mut x = self.clone();
        for (step, moves) in self.dword_steps(b, count) {
            x = x.rebuilt(|at| b.select(moves, x.dword(at.wrapping_sub(step)), x.0[at]));
        }
        x.rebuilt(|at| {
            let (own, carried) = (b.shl(x.0[at], count), crossing(b, Op::Shr, x.dword(at.wrapping_sub(1)), count));
            b.or(own, carried)
        })
    }

    /// `count` is taken modulo the width. The second result is not zero if any set bit was lost.
    pub fn shr(&self, b: &mut Builder, count: Value) -> (Self, Value) {
        let (mut x, mut lost) = (self.clone(), Value::ZERO);
        for (step, moves) in self.dword_steps(b, count) {
            let leaving = any_bits(b, &x.0[..step]);
            let leaving = b.select(moves, leaving, 0);
            lost = b.or(lost, leaving);
            x = x.rebuilt(|at| b.select(moves, x.dword(at + step), x.0[at]));
        }
        let leaving = crossing(b, Op::Shl, x.0[0], count);
        let shifted = x.rebuilt(|at| {
            let (own, carried) = (b.shr(x.0[at], count), crossing(b, Op::Shl, x.dword(at + 1), count));
            b.or(own, carried)
        });
        (shifted, b.or(lost, leaving))
    }

    /// Shifts right by any count, and sets bit 0 if any set bit was lost.
    pub fn shr_sticky(&self, b: &mut Builder, count: Value) -> Self {
        let count = b.umin(count, 32 * self.0.len() as u32 - 1);
        let (shifted, lost) = self.shr(b, count);
        shifted.with_sticky_bit(b, lost)
    }

    /// Any number for zero.
    pub fn leading_zeros(&self, b: &mut Builder) -> Value {
        let last = 32 * self.0.len() as u32 - 1;
        let (mut leading, mut start) = (self.0[0], b.u32(last));
        for (at, &dword) in (1..).zip(&self.0[1..]) {
            let is_set = b.ne(dword, 0);
            (leading, start) = (b.select(is_set, dword, leading), b.select(is_set, last - 32 * at, start));
        }
        let highest = b.unary(Op::FindUMsb, leading);
        b.sub(start, highest)
    }

    /// `self + other + carry`, which wraps.
    pub fn add(&self, b: &mut Builder, other: &Self, mut carry: Value) -> Self {
        self.rebuilt(|at| {
            let sum;
            (sum, carry) = b.add_carry(self.0[at], other.dword(at), carry);
            sum
        })
    }

    /// With a carry of 1, this negates.
    pub fn inverted_if(&self, b: &mut Builder, condition: Value) -> Self {
        let mask = b.select(condition, u32::MAX, 0);
        self.rebuilt(|at| b.xor(self.0[at], mask))
    }

    /// Twice as long as the factors.
    pub fn product(&self, b: &mut Builder, other: &Self) -> Self {
        let length = self.0.len();
        let mut sum = Self(smallvec![Value::ZERO; 2 * length]);
        for (at, &x) in self.0.iter().enumerate() {
            let mut carried = Value::ZERO;
            for (place, &y) in (at..).zip(&other.0) {
                let (mut low, mut high) = (b.mul(x, y), b.binary(Op::UMulHigh, x, y));
                for term in [sum.0[place], carried].into_iter().filter(|&term| term != Value::ZERO) {
                    [low, high] = b.displaced([low, high], term);
                }
                (sum.0[place], carried) = (low, high);
            }
            sum.0[at + length] = carried;
        }
        sum
    }
}

fn any_bits(b: &mut Builder, dwords: &[Value]) -> Value {
    dwords.iter().fold(Value::ZERO, |any, &dword| b.or(dword, any))
}

/// The bits that a shift by `count` moves into the next dword. `back` is the opposite shift.
fn crossing(b: &mut Builder, back: Op, dword: Value, count: Value) -> Value {
    match b.constant(count).map(|count| count as u32 % 32) {
        Some(0) => Value::ZERO,
        _ if dword == Value::ZERO => dword,
        Some(count) => b.binary(back, dword, 32 - count),
        None => {
            // Two steps, because one could not shift by 32.
            let (first, rest) = (b.binary(back, dword, 1), b.not(count));
            b.binary(back, first, rest)
        }
    }
}
