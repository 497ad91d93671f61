//! Drops the merges with an old value that no lane reads.
//!
//! A write under EXEC is a select between the new value and the old. Where a wave keeps together, these selects stay,
//! and their old values stay alive through every join and loop, though compilers mostly read a register only in the
//! lanes that wrote it.
//!
//! ```text
//! before: x = select(outer, new, old);  loop { inner = phi(outer & a, inner & b);  load(inner, x) }
//! after:  loop { inner = phi(outer & a, inner & b);  load(inner, new) }
//! ```
//!
//! The `Bool`s form a tree, in which each implies its parent, and `true` is the root. A value's guard is the deepest
//! `Bool` that holds in every lane that reads it. A select whose guard implies its condition is its new value.
//!
//! The proof needs the old values, to see that a lane may skip a region. So this comes after it.

use rdna_recomp_ir::op::{PREDICATED, PURE, QUAD, WAVE};
use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Ty, Value};

use crate::simplify::{Aliases, alias_trivial_phis, sweep};

/// Each round carries a change once round every loop. A function that needs more is left as it is.
const MOST_ROUNDS: usize = 12;
/// The longest walk up the tree, after which the root stands in. This keeps a round linear.
const MOST_STEPS: usize = 32;

struct Implications<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    /// A parent dominates its child, so it has a lower rank. Constants have 0.
    ranks: Table<Value, u32>,
    /// `false` stands below every leaf. Loops start from it, since it implies anything.
    parents: Table<Value, Value>,
}

pub fn drop_unread(f: &mut Function, cfg: &Cfg) {
    let values: Vec<Value> = cfg.order.iter().flat_map(|&block| f.insts(block)).collect();
    let Some(tree) = Implications::find(f, cfg, &values) else { return };
    let Some(guards) = tree.guards(&values) else { return };
    let mut aliases = Aliases::new(f);
    for &value in &values {
        if let Some(new) = tree.unmerged(value, guards[value]) {
            aliases.set(value, new);
        }
    }
    alias_trivial_phis(f, &mut aliases);
    sweep(f, &mut aliases);
}

/// Runs `round` until it changes nothing.
fn settle(cfg: &Cfg, mut round: impl FnMut() -> bool) -> Option<()> {
    (0..MOST_ROUNDS).any(|_| !round() || cfg.loops.is_empty()).then_some(())
}

impl<'a> Implications<'a> {
    fn find(f: &'a Function, cfg: &'a Cfg, values: &[Value]) -> Option<Self> {
        let (ranks, parents) = (Table::filled(f.value_count(), 0), Table::filled(f.value_count(), Value::FALSE));
        let mut tree = Self { f, cfg, ranks, parents };
        (1..).zip(values).for_each(|(rank, &value)| tree.ranks[value] = rank);
        let bits: Vec<Value> = values.iter().copied().filter(|&value| f.ty(value) == Ty::Bool).collect();
        settle(cfg, || {
            bits.iter().fold(false, |has_changed, &bit| {
                let parent = tree.parent_of(bit);
                std::mem::replace(&mut tree.parents[bit], parent) != parent || has_changed
            })
        })?;
        Some(tree)
    }

    fn parent_of(&self, bit: Value) -> Value {
        match (self.f.op(bit), self.f.args(bit)) {
            (Op::And, &[x, y]) => self.meet(self.mask_among(x, y), Value::FALSE),
            (Op::Or | Op::Xor, &[x, y]) | (Op::Select, &[_, x, y]) => self.meet(x, y),
            (Op::Phi, args) => {
                let before = |&arg: &Value| self.ancestor(arg, |it| self.precedes(it, self.f.block_of(bit)));
                args.iter().map(before).fold(Value::FALSE, |x, y| self.meet(x, y))
            }
            _ => Value::TRUE,
        }
    }

    /// Which side of an `and` is more likely to have been EXEC. Either would be right.
    fn mask_among(&self, x: Value, y: Value) -> Value {
        let order = |bit| match self.f.op(bit) {
            Op::And | Op::Or | Op::Phi | Op::Present => (0, self.ranks[bit]),
            Op::Not => (2, 0),
            _ => (1, self.ranks[bit]),
        };
        if order(x) <= order(y) { x } else { y }
    }

    fn precedes(&self, bit: Value, block: Block) -> bool {
        self.f.block_of(bit) != block && self.cfg.dominators.dominates(self.f.block_of(bit), block)
    }

    /// The first `Bool` from `bit` upwards that is wanted, or a constant.
    fn ancestor(&self, mut bit: Value, is_wanted: impl Fn(Value) -> bool) -> Value {
        for _ in 0..MOST_STEPS {
            if bit == Value::FALSE || (self.ranks[bit] != 0 && is_wanted(bit)) {
                return bit;
            } else if self.ranks[bit] == 0 {
                break;
            }
            bit = self.parents[bit];
        }
        Value::TRUE
    }

    /// The deepest `Bool` that both imply.
    #[inline]
    fn meet(&self, mut x: Value, mut y: Value) -> Value {
        for _ in 0..MOST_STEPS {
            if self.ranks[x] < self.ranks[y] {
                (x, y) = (y, x);
            }
            match () {
                _ if x == Value::FALSE && y == x => return x,
                _ if self.ranks[x] == 0 || (self.ranks[y] == 0 && y != Value::FALSE) => break,
                _ if x == y || y == Value::FALSE => return x,
                _ => x = self.parents[x],
            }
        }
        Value::TRUE
    }

    /// What a select is wherever `guard` holds.
    fn unmerged(&self, value: Value, guard: Value) -> Option<Value> {
        let [condition, new, _] = self.f.matches(value, Op::Select).filter(|_| !self.f[value].uniform)?;
        (self.meet(guard, condition) == condition).then_some(new)
    }

    fn guards(&self, values: &[Value]) -> Option<Table<Value, Value>> {
        let mut guards = Table::filled(self.f.value_count(), Value::FALSE);
        for condition in self.cfg.order.iter().filter_map(|&block| self.f.terminator(block).condition()) {
            guards[condition] = Value::TRUE;
        }
        settle(self.cfg, || {
            let mut has_changed = false;
            for &user in values.iter().rev() {
                let own = guards[user];
                for (at, &arg) in self.f.args(user).iter().enumerate() {
                    if guards[arg] != Value::TRUE {
                        let guard = self.meet(guards[arg], self.guard_of_use(user, own, at));
                        // What lies ahead in this round needs no further one.
                        has_changed |=
                            std::mem::replace(&mut guards[arg], guard) != guard && self.ranks[arg] >= self.ranks[user];
                    }
                }
            }
            has_changed
        })?;
        Some(guards)
    }

    /// What holds in the lanes that read an argument of `user`, whose own guard is `own`.
    fn guard_of_use(&self, user: Value, own: Value, at: usize) -> Value {
        let (op, args) = (self.f.op(user), self.f.args(user));
        match op {
            _ if op.is(WAVE | QUAD) || self.f[user].uniform => Value::TRUE,
            _ if op.is(PREDICATED) && at > 0 => args[0],
            // A `Bool` of the loop's body is another one in the next round, so only these carry over an edge.
            Op::Phi => {
                let block = self.f.block_of(user);
                let is_beside = |bit| self.f.op(bit) == Op::Phi && self.f.block_of(bit) == block;
                match self.ancestor(own, |bit| is_beside(bit) || self.precedes(bit, block)) {
                    bit if is_beside(bit) => self.f.args(bit)[at],
                    bit => bit,
                }
            }
            Op::Select => match (at, self.unmerged(user, own)) {
                (1, None) => args[0],
                (0 | 2, Some(_)) => Value::FALSE,
                _ => own,
            },
            Op::And if own != Value::FALSE && self.f.ty(user) == Ty::Bool => match self.mask_among(args[0], args[1]) {
                mask if mask == args[at] => own,
                mask => mask,
            },
            _ if op.is(PURE) => own,
            _ => Value::TRUE,
        }
    }
}
