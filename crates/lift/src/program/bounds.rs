//! The values that a jump's index can have, from the instructions behind it and the branches before it.

use std::ops::RangeInclusive;

use rdna_recomp_ir::{Block, Cfg, Function, Op, Terminator, Ty, Value};

/// How many dominators are searched for a branch.
const MOST_GUARDS: usize = 32;
/// How far a condition is taken apart.
const DEEPEST_LOGIC: u32 = 4;

/// Limits on a value, read as signed or as unsigned.
pub struct Limit {
    pub value: Value,
    signed: bool,
    range: RangeInclusive<i64>,
}

impl Limit {
    pub fn allows(&self, bits: u32) -> bool {
        self.range.contains(&if self.signed { (bits as i32).into() } else { bits.into() })
    }
}

/// Adds what follows if `test` is `truth`.
pub fn suppose(f: &Function, test: Value, truth: bool, limits: &mut Vec<Limit>) {
    take_apart(f, test, truth, DEEPEST_LOGIC, limits);
}

fn take_apart(f: &Function, test: Value, truth: bool, depth: u32, limits: &mut Vec<Limit>) {
    let Some(depth) = depth.checked_sub(1) else { return };
    match (f.op(test), f.args(test), truth) {
        (Op::Not, &[inner], _) => take_apart(f, inner, !truth, depth, limits),
        (Op::And, parts, true) | (Op::Or, parts, false) => {
            parts.iter().for_each(|&part| take_apart(f, part, truth, depth, limits));
        }
        (op @ (Op::ULt | Op::ULe | Op::SLt | Op::SLe), &[x, y], _) if f.ty(x) == Ty::B32 => {
            let (below, above) = if truth { (x, y) } else { (y, x) };
            let (signed, gap) = (matches!(op, Op::SLt | Op::SLe), i64::from(matches!(op, Op::ULt | Op::SLt) == truth));
            let range = |value| own_range(f, value, signed);
            limits.push(Limit { value: below, signed, range: i64::MIN..=range(above).end() - gap });
            limits.push(Limit { value: above, signed, range: range(below).start() + gap..=i64::MAX });
        }
        _ => {}
    }
}

fn own_range(f: &Function, value: Value, signed: bool) -> RangeInclusive<i64> {
    if signed {
        let (low, high) = f.signed_range(value).into_inner();
        low.into()..=high.into()
    } else {
        let (low, high) = f.unsigned_range(value).into_inner();
        low.into()..=high.into()
    }
}

/// Adds what the branch from one block to the next shows.
pub fn on_edge(f: &Function, from: Block, to: Block, limits: &mut Vec<Limit>) {
    if let Terminator::Branch(test, [yes, no]) = *f.terminator(from)
        && yes != no
    {
        suppose(f, test, yes == to, limits);
    }
}

/// Adds what the branches that lead to `block` show.
pub fn before(f: &Function, cfg: &Cfg, block: Block, limits: &mut Vec<Limit>) {
    let parent = |&block: &Block| match f.predecessors(block) {
        &[only] => Some(only),
        _ => (cfg.reducible && block != Block::ENTRY).then(|| cfg.dominators.parent(block)),
    };
    for block in std::iter::successors(Some(block), parent).take(MOST_GUARDS) {
        if let &[from] = f.predecessors(block) {
            on_edge(f, from, block, limits);
        }
    }
}

/// Evenly spaced dwords.
#[derive(Clone, Copy)]
pub struct Series {
    pub first: u32,
    pub step: u32,
    pub count: u32,
}

impl Series {
    pub fn nth(self, index: u32) -> u32 {
        self.first.wrapping_add(index.wrapping_mul(self.step))
    }
}

/// A series that holds every value that `value` can have, if one is no longer than `most`.
pub fn series(f: &Function, value: Value, limits: &[Limit], most: u32) -> Option<Series> {
    match f.ty(value) {
        Ty::Bool => return Some(Series { first: 0, step: 1, count: 2 }),
        Ty::B32 => {}
        _ => return None,
    }
    let narrowed = |signed: bool| {
        let own = limits.iter().filter(|limit| limit.value == value && limit.signed == signed);
        own.fold(own_range(f, value, signed).into_inner(), |(low, high), limit| {
            (low.max(*limit.range.start()), high.min(*limit.range.end()))
        })
    };
    let (unsigned, signed) = (narrowed(false), narrowed(true));
    let (low, high) = if signed.0 >= 0 || unsigned.1 <= i32::MAX.into() {
        (unsigned.0.max(signed.0), unsigned.1.min(signed.1))
    } else {
        std::cmp::min_by_key(unsigned, signed, |(low, high)| high - low)
    };
    let step = 1i64 << f.may_set(value).trailing_zeros().min(31);
    let first = low + (-low).rem_euclid(step);
    let count = ((high - first).div_euclid(step) + 1).max(0);
    (count <= most.into()).then_some(Series { first: first as u32, step: step as u32, count: count as u32 })
}

/// The start and the step of an offset into a table: a scaled index, or a loop's counter. The high half of a counter
/// gets only carries, and has a step of 0.
pub fn stride(f: &Function, value: Value) -> Option<(Value, u32)> {
    let constant = |value, op| f.matches_constant(value, op).map(|(other, bits)| (other, bits as u32));
    let step_to = |next: Value| match (f.op(next), f.args(next)) {
        (Op::Add, &[from, step]) if from == value && f.constant(step).is_some() => f.constant(step).map(|it| it as u32),
        (Op::Add | Op::Sub, &[x, y] | &[y, x]) if x == value && f.may_set(y) == 1 => Some(0),
        _ => None,
    };
    let (start, step) = match (f.op(value), f.args(value), f.ty(value)) {
        (Op::Shl, _, Ty::B32 | Ty::B64) => (Value::ZERO, 1 << (constant(value, Op::Shl)?.1 % 32)),
        (Op::Mul, _, Ty::B32) => (Value::ZERO, constant(value, Op::Mul)?.1),
        (Op::Phi, &[x, y], Ty::B32) => {
            [(x, y), (y, x)].into_iter().find_map(|(start, next)| Some((start, step_to(next)?)))?
        }
        _ => return None,
    };
    (step % 2 == 0).then_some((start, step))
}
