//! Clean-ups that work in place, each in time linear in the function.

use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Terminator, Ty, Value};
use smallvec::SmallVec;

/// Values that have turned out equal to others.
pub struct Aliases {
    /// Empty until there is an alias.
    to: Table<Value, Value>,
    values: usize,
}

impl Aliases {
    pub fn new(f: &Function) -> Self {
        Self { to: Table::default(), values: f.value_count() }
    }

    /// `to` must reach every use of `value`.
    pub fn set(&mut self, value: Value, to: Value) {
        if self.to.is_empty() {
            self.to = Table::filled(self.values, Value::NONE);
        }
        self.to[value] = to;
    }

    #[inline]
    pub fn resolve(&mut self, mut value: Value) -> Value {
        while let Some(next) = self.to.get(value).and_then(|next| next.some()) {
            if let Some(after) = self.to.get(next).and_then(|after| after.some()) {
                self.to[value] = after;
            }
            value = next;
        }
        value
    }
}

/// Removes phis that merge only one value, and everything that no effect or branch needs.
pub fn simplify(f: &mut Function) {
    let _span = tracing::info_span!("simplify").entered();
    let mut aliases = Aliases::new(f);
    alias_trivial_phis(f, &mut aliases);
    sweep(f, &mut aliases);
}

/// Finding one trivial phi can make others trivial, so its users are looked at again.
pub fn alias_trivial_phis(f: &Function, aliases: &mut Aliases) {
    let mut pending = Vec::with_capacity(if f.block_count() > 1 { 64 } else { 0 });
    f.blocks().for_each(|block| f.phis(block).for_each(|phi| pending.push(phi)));
    // A phi that is not trivial waits on two arguments that differ. Each list is a chain through `waiting`.
    let mut first_waiting = Table::filled(if pending.is_empty() { 0 } else { f.value_count() }, u32::MAX);
    let mut waiting: Vec<(Value, u32)> = Vec::with_capacity(pending.len());
    pending.reverse();
    while let Some(phi) = pending.pop() {
        if aliases.resolve(phi) != phi {
            continue;
        }
        let mut others = f.args(phi).iter().map(|&arg| aliases.resolve(arg)).filter(|&arg| arg != phi);
        let Some(first) = others.next() else { continue };
        if let Some(second) = others.find(|&arg| arg != first) {
            for arg in [first, second].into_iter().filter(|&arg| f.op(arg) == Op::Phi) {
                waiting.push((phi, std::mem::replace(&mut first_waiting[arg], waiting.len() as u32)));
            }
            continue;
        }
        aliases.set(phi, first);
        let chain =
            std::iter::successors(waiting.get(first_waiting[phi] as usize), |link| waiting.get(link.1 as usize));
        pending.extend(chain.map(|link| link.0));
    }
}

/// Applies `aliases`, and removes what no effect or branch needs. Unreachable blocks must be empty.
pub fn sweep(f: &mut Function, aliases: &mut Aliases) {
    if aliases.to.is_empty() { f.sweep(|value| value) } else { f.sweep(|value| aliases.resolve(value)) }
}

/// Turns branches on constants into jumps, and empties the blocks that can no longer be reached.
///
/// Returns the new graph, if it changed.
pub fn prune_branches(f: &mut Function) -> Option<Cfg> {
    let mut has_changed = false;
    for block in f.blocks() {
        if let Terminator::Branch(condition, targets) = *f.terminator(block)
            && let Some(taken) = condition.as_bool()
        {
            f.set_terminator(block, Terminator::Jump(targets[usize::from(!taken)]));
            has_changed = true;
        }
    }
    if !has_changed {
        return None;
    }
    let is_reached = reached(f);
    for block in f.blocks().filter(|&block| !is_reached[block]) {
        f.set_terminator(block, Terminator::Return);
        f.retain(block, |_| false);
    }
    for block in f.blocks() {
        f.prune_predecessors(block);
    }
    Some(Cfg::new(f))
}

fn reached(f: &Function) -> Table<Block, bool> {
    let mut search = petgraph::visit::Dfs::new(f, Block::ENTRY);
    while search.next(f).is_some() {}
    search.discovered
}

/// `x != 0 ? 1 : 0` is `x` where that is 0 or 1, and `(c ? 1 : 0) != 0` is `c`. ACO moves a uniform `bool` to SCC
/// and back at each branch on it, so that it seems to change on the way round a loop.
pub fn remove_flag_copies(f: &mut Function) {
    // Each round may show through one more level of phis.
    const ROUNDS: usize = 3;
    for _ in 0..ROUNDS {
        let tested = |bit: Value| f.matches_constant(bit, Op::Ne).filter(|&(_, zero)| zero == 0).map(|(flag, _)| flag);
        let stored = |flag: Value| {
            let [bit, one, _] = f.matches(flag, Op::Select).filter(|args| args[2] == Value::ZERO)?;
            (f.constant(one) == Some(1)).then_some(bit)
        };
        let original = |copy: Value| match f.op(copy) {
            Op::Select => stored(copy).and_then(tested).filter(|&flag| f.ty(flag) == Ty::B32 && is_flag(f, flag)),
            _ => tested(copy).and_then(stored),
        };
        let copies: Vec<_> = f.values().filter_map(|copy| Some((copy, original(copy)?))).collect();
        if copies.is_empty() {
            return;
        }
        let mut aliases = Aliases::new(f);
        copies.into_iter().for_each(|(copy, original)| aliases.set(copy, original));
        alias_trivial_phis(f, &mut aliases);
        sweep(f, &mut aliases);
    }
}

fn is_flag(f: &Function, value: Value) -> bool {
    const MOST_PHIS: usize = 32;
    let mut phis = SmallVec::<[Value; MOST_PHIS]>::new();
    let mut pending = SmallVec::<[Value; MOST_PHIS]>::from_slice(&[value]);
    while let Some(value) = pending.pop() {
        if f.may_set(value) > 1 && !phis.contains(&value) {
            if f.op(value) != Op::Phi || phis.len() == MOST_PHIS {
                return false;
            }
            phis.push(value);
            pending.extend_from_slice(f.args(value));
        }
    }
    true
}
