//! Bounds the bytes that one dispatch can write through a binding, from its group counts and its parameters.
//!
//! A V# often has no end, but the shader writes only element `group * 64 + lane`. With the counts known, that is a range.

use std::ops::Range;

use rdna_recomp_ir::memory::{Access, Space, Transfer, arg};
use rdna_recomp_ir::{Function, Op, Value};

/// How many values one bound may look at.
const BUDGET: u32 = 64;
const WIDEST_ELEMENT: u64 = 16;

/// The stores and atomics of a planned function, each with its binding's number.
pub fn buffer_writes(f: &Function) -> Vec<(u32, Value)> {
    let write = |value: Value| {
        let is_write = matches!(f.op(value), Op::Store | Op::Atomic);
        let is_bound =
            is_write && matches!(Access::from_imm(f[value].imm()).space, Space::Buffer | Space::ScalarBuffer);
        Some((is_bound.then(|| f.constant(f.args(value)[arg::BASE]))?? as u32, value))
    };
    f.values().filter_map(write).collect()
}

/// What is known when a dispatch is recorded.
pub struct Dispatch<'a> {
    pub f: &'a Function,
    pub parameters: &'a [u32],
    pub groups: [u32; 3],
}

impl Dispatch<'_> {
    /// The offsets from a linear buffer's base that `write` may reach, unless its address may wrap.
    pub fn reach(&self, write: Value, stride: u32) -> Option<Range<u64>> {
        let (access, args) = (Access::from_imm(self.f[write].imm()), self.f.args(write));
        let [index, offset, scalar] =
            [arg::INDEX, arg::OFFSET, arg::SCALAR_OFFSET].map(|at| self.bounds(args[at], &mut { BUDGET }));
        let [first, last] = [0, 1].map(|end| index[end] * u64::from(stride) + offset[end] + scalar[end]);
        let bytes = if let Transfer::Formatted { .. } = access.transfer { WIDEST_ELEMENT } else { access.bytes.into() };
        u32::try_from(last + bytes).is_ok().then_some(first & !3..last + bytes)
    }

    /// The least and the greatest that a dword can be.
    fn bounds(&self, value: Value, budget: &mut u32) -> [u64; 2] {
        let (f, imm) = (self.f, self.f[value].imm() as usize);
        let known = f.unsigned_range(value);
        let known = [*known.start(), *known.end()].map(u64::from);
        *budget = budget.saturating_sub(1);
        let found = match (f.op(value), f.args(value)) {
            _ if *budget == 0 => None,
            (Op::Parameter, _) => self.parameters.get(imm).map(|&word| [word.into(); 2]),
            (Op::GroupId, _) => Some([0, self.groups[imm].saturating_sub(1).into()]),
            (Op::Select, &[_, x, y]) => {
                let [x, y] = [x, y].map(|arm| self.bounds(arm, budget));
                Some([x[0].min(y[0]), x[1].max(y[1])])
            }
            (op @ (Op::Add | Op::Mul | Op::Shl | Op::Shr | Op::Or | Op::And | Op::UMin), &[x, y]) => {
                let [x, y] = [x, y].map(|term| self.bounds(term, budget));
                match op {
                    Op::Add => Some([x[0] + y[0], x[1] + y[1]]),
                    Op::Mul => Some([x[0] * y[0], x[1] * y[1]]),
                    Op::Shl => (y[1] < 32).then(|| [x[0] << y[0], x[1] << y[1]]),
                    Op::Shr => (y[1] < 32).then(|| [x[0] >> y[1], x[1] >> y[0]]),
                    Op::Or => Some([x[0].max(y[0]), x[1] + y[1]]),
                    Op::And => Some([0, x[1].min(y[1])]),
                    _ => Some([x[0].min(y[0]), x[1].min(y[1])]),
                }
            }
            _ => None,
        };
        found
            .filter(|found| found[1] <= u32::MAX.into())
            .map_or(known, |[low, high]| [low.max(known[0]), high.min(known[1])])
    }
}
