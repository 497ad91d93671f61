//! Finds which weights a pixel shader reads as numbers, and which only linger in registers that it has reused.
//!
//! A write under EXEC keeps the old value in the other lanes, so every shader that reuses v0 seems to read I:
//!
//! ```text
//! x = select(covered, u, I)     x holds I only where `covered` fails
//! y = x * 2                     and so y depends on I only there
//! export y                      but only covered pixels export
//! ```
//!
//! So each value that may depend on a weight carries a guard: conditions that hold in every lane where it does. Selects,
//! branches and predicates add conditions. A guard that contradicts itself ends the trail, and a weight is read if its
//! trail reaches an effect, a branch or another lane.

use rdna_recomp_ir::graphics::Slot;
use rdna_recomp_ir::op::{EFFECT, PREDICATED, QUAD};
use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Terminator, Ty, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::usage::Pairs;
use crate::waves::false_in_helpers;

/// How far to look into the logic of a condition, and up the dominator tree for branches.
const DEPTH: u32 = 6;

/// `Bool`s, each with the value that it has.
type Guard = SmallVec<[(Value, bool); 4]>;

#[derive(Clone, PartialEq)]
struct Trail {
    pairs: Pairs,
    guard: Guard,
    /// Whether nothing has written the register since it got the weight.
    is_unwritten: bool,
}

/// Reasons about one lane's conditions.
pub struct Logic<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    /// `None` if helpers run as though they were covered.
    false_in_helpers: Option<Table<Value, bool>>,
}

impl<'a> Logic<'a> {
    pub fn new(f: &'a Function, cfg: &'a Cfg, sees_helpers: bool) -> Self {
        Self { f, cfg, false_in_helpers: sees_helpers.then(|| false_in_helpers(f, cfg)) }
    }

    /// Whether some covered pixel may have `bit` set.
    pub fn may_hold(&self, bit: Value) -> bool {
        let mut guard = Guard::new();
        self.assume(&mut guard, bit, true) && !self.is_helper(&guard)
    }

    fn is_helper(&self, guard: &Guard) -> bool {
        guard.iter().any(|&(bit, holds)| holds && self.f.op(bit) == Op::Helper)
    }

    fn known(&self, guard: &Guard, bit: Value, depth: u32) -> Option<bool> {
        let listed = guard.iter().find(|literal| literal.0 == bit).map(|literal| literal.1);
        bit.as_bool().or(listed).or_else(|| self.derived(guard, bit, depth))
    }

    fn derived(&self, guard: &Guard, bit: Value, depth: u32) -> Option<bool> {
        let known = |bit: Value| self.known(guard, bit, depth.checked_sub(1)?);
        match (self.f.op(bit), self.f.args(bit), &self.false_in_helpers) {
            (Op::Present, ..) => Some(true),
            (Op::Helper, _, None) => Some(false),
            (_, _, Some(is_false)) if is_false[bit] && self.is_helper(guard) => Some(false),
            (Op::Not, &[inner], _) => known(inner).map(|holds| !holds),
            (op @ (Op::And | Op::Or), &[x, y], _) => {
                let (decisive, terms) = (op == Op::Or, [known(x), known(y)]);
                if terms.contains(&Some(decisive)) { Some(decisive) } else { terms[0].and(terms[1]) }
            }
            (Op::Xor, &[x, y], _) => Some(known(x)? != known(y)?),
            _ => None,
        }
    }

    /// Adds a condition and what follows from it. Gives whether a lane can meet the guard.
    fn assume(&self, guard: &mut Guard, bit: Value, holds: bool) -> bool {
        let mut pending = SmallVec::<[(Value, bool); 8]>::from_slice(&[(bit, holds)]);
        while let Some((bit, holds)) = pending.pop() {
            match (self.known(guard, bit, DEPTH), self.f.op(bit), self.f.args(bit)) {
                (Some(known), ..) if known != holds => return false,
                (Some(_), ..) => {}
                // Leaving a condition out only makes the guard weaker.
                _ if guard.len() + pending.len() > 4 * DEPTH as usize => {}
                (_, Op::Not, &[inner]) => pending.push((inner, !holds)),
                (_, op @ (Op::And | Op::Or), &[x, y]) if holds == (op == Op::And) => {
                    guard.push((bit, holds));
                    pending.extend([(x, holds), (y, holds)]);
                }
                (_, Op::And | Op::Or | Op::Xor, &[x, y]) => {
                    guard.push((bit, holds));
                    let other = |(one, other)| {
                        let known = self.known(guard, one, DEPTH)?;
                        Some((other, if self.f.op(bit) == Op::Xor { holds != known } else { holds }))
                    };
                    pending.extend([(x, y), (y, x)].into_iter().find_map(other));
                }
                _ => guard.push((bit, holds)),
            }
        }
        guard.iter().all(|&(bit, holds)| self.derived(guard, bit, DEPTH) != Some(!holds))
    }

    /// Adds the branches that lead from the block `top` to the edge from `from` to `to`.
    fn assume_path(&self, guard: &mut Guard, top: Block, [mut from, mut to]: [Block; 2], is_edge: bool) -> bool {
        for step in 0..2 * DEPTH {
            if let Terminator::Branch(condition, [yes, no]) = *self.f.terminator(from)
                && ((is_edge && step == 0) || self.f.predecessors(to).len() == 1)
                && yes != no
                && !self.assume(guard, condition, to == yes)
            {
                return false;
            }
            if from == top || from == Block::ENTRY {
                break;
            }
            (from, to) = (self.cfg.dominators.parent(from), from);
        }
        true
    }

    /// The trail of argument `at`, as `user` sees it, unless no lane can follow it there.
    fn follow(&self, trails: &FxHashMap<Value, Trail>, user: Value, at: usize) -> Option<Trail> {
        let (f, block) = (self.f, self.f.block_of(user));
        let (op, args) = (f.op(user), f.args(user));
        let (mut trail, home) = (trails.get(&args[at])?.clone(), f.block_of(args[at]));
        let guard = &mut trail.guard;
        let is_reached = match op {
            Op::Phi => self.assume_path(guard, home, [f.predecessors(block)[at], block], true),
            _ => home == block || self.assume_path(guard, home, [self.cfg.dominators.parent(block), block], false),
        };
        let is_other_clean = || f.ty(user) == Ty::Bool && !trails.contains_key(&args[1 - at]);
        let matters = match op {
            Op::Select if at != 0 => self.assume(guard, args[0], at == 1),
            Op::And | Op::Or if is_other_clean() => self.assume(guard, args[1 - at], op == Op::And),
            _ if op.is(PREDICATED) && at != 0 => self.assume(guard, args[0], true),
            _ => true,
        };
        // The conditions of a loop are new in each round.
        if let Some(id) = self.cfg.loop_headed_by(block).filter(|_| op == Op::Phi) {
            guard.retain(|&mut (bit, _)| !self.cfg.contains(id, f.block_of(bit)));
        }
        trail.is_unwritten &= op == Op::Phi || (op == Op::Select && at == 2);
        (is_reached && matters).then_some(trail)
    }

    /// The pairs that are read as numbers. `is_traced` says that the host does an interpolation without its weights.
    pub fn weights_read(&self, is_traced: impl Fn(Value) -> bool) -> Pairs {
        let f = self.f;
        let seed = |value| (f.op(value) == Op::Barycentric).then(|| 1 << (f[value].imm() / 2));
        self.read(seed, |value| f.op(value) == Op::Interpolate && is_traced(value))
    }

    /// Whether the coverage is read for more than the bit of the sample that is shaded. Compilers pick that bit with a
    /// shifted mask, and compare with zero to find helpers.
    pub fn reads_other_samples(&self) -> bool {
        let f = self.f;
        let is_shifted = |&mask: &Value| {
            let mask = if f.op(mask) == Op::Select { f.args(mask)[1] } else { mask };
            f.op(mask) == Op::Shl && f.op(f.args(mask)[0]) == Op::Const
        };
        let ends_trail = |value| match (f.op(value), f.args(value)) {
            (Op::And, args) => args.iter().any(is_shifted),
            (Op::Eq | Op::Ne, args) => args.contains(&Value::ZERO),
            _ => false,
        };
        self.read(|value| f.loads_slot(value, Slot::SampleMask).then_some(1), ends_trail) != 0
    }

    /// The union of the seeds whose trails reach a reader.
    fn read(&self, seed: impl Fn(Value) -> Option<Pairs>, ends_trail: impl Fn(Value) -> bool) -> Pairs {
        let f = self.f;
        let discard = f.values().find(|&value| f.op(value) == Op::Discard).map(|discard| f.args(discard)[0]);
        let (mut trails, mut read, mut has_changed) = (FxHashMap::<Value, Trail>::default(), 0, true);
        while std::mem::take(&mut has_changed) {
            for value in self.cfg.order.iter().flat_map(|&block| f.insts(block)) {
                let op = f.op(value);
                if let Some(pairs) = seed(value) {
                    trails.insert(value, Trail { pairs, guard: Guard::new(), is_unwritten: true });
                }
                for at in (0..f.args(value).len()).filter(|_| !ends_trail(value)) {
                    let Some(mut trail) = self.follow(&trails, value, at) else { continue };
                    let is_read = match op {
                        Op::StorePort => {
                            discard.is_none_or(|bit| self.assume(&mut trail.guard, bit, false))
                                && !self.is_helper(&trail.guard)
                        }
                        Op::Discard => !self.is_helper(&trail.guard),
                        // The hardware's derivative across a lane that never wrote the value is of no use either.
                        Op::ImageQuad | Op::Derivative => !trails[&f.args(value)[at]].is_unwritten,
                        // Nor is what a helper's register held before, which a shuffle could find.
                        _ if op.is(QUAD) && self.is_helper(&trail.guard) => false,
                        _ => op.is(EFFECT | QUAD | PREDICATED),
                    };
                    read |= if is_read { trail.pairs } else { 0 };
                    if let Some(old) = trails.get(&value) {
                        trail.guard =
                            old.guard.iter().copied().filter(|literal| trail.guard.contains(literal)).collect();
                        trail.pairs |= old.pairs;
                        trail.is_unwritten &= old.is_unwritten;
                    }
                    has_changed |= trails.insert(value, trail.clone()) != Some(trail) && !self.cfg.loops.is_empty();
                }
            }
        }
        let conditions = self.cfg.order.iter().filter_map(|&block| f.terminator(block).condition());
        conditions.filter_map(|condition| trails.get(&condition)).fold(read, |read, trail| read | trail.pairs)
    }
}
