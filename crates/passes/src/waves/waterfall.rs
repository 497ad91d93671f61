//! Removes loops that only serve to make a lane's value scalar.
//!
//! ```text
//! before: loop { s = read_first(x, m);  on = m & (s == x);  body(s) if on;  m &= !on;  if !any(m) break }
//! after:  body(x) if m
//! ```
//!
//! A lane waits for some rounds, has its turn, and is then off. The body is run symbolically, along every path, for a
//! lane in each of those states. What waiting changes must not matter, and all ways out must give the same results.

use std::borrow::Cow;

use rdna_recomp_ir::image::LEADING;
use rdna_recomp_ir::op::{EFFECT, PREDICATED, PURE, QUAD, WAVE};
use rdna_recomp_ir::{Block, Cfg, Function, LoopId, Op, Terminator, Ty, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::literal::{Literal, fold};
use super::uses::Uses;
use super::vote_of;
use crate::simplify::{Aliases, alias_trivial_phis, prune_branches, sweep};

const MOST_BLOCKS: usize = 16;
const MOST_READS: usize = 16;
/// Bounds the time and the depth of one search.
const MOST_EDGES: usize = 96;
const MOST_ATTEMPTS: usize = 4;

/// What a lane has for each value of the loop. `None` is something that depends on the other lanes.
type Values = FxHashMap<Value, Option<Literal>>;
type Results = Vec<(Value, Option<Literal>)>;
/// The successor taken at each block.
type Path = SmallVec<[(Block, usize); 4]>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// This compare fails.
    Waiting(Value),
    Turn,
    Off,
}

struct Waterfall<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    id: LoopId,
    escapes: &'a [Value],
    /// The phi of the lanes that have not had their turn.
    mask: Value,
    /// Each read, with the lane's own value.
    reads: SmallVec<[(Value, Value); 4]>,
    compares: SmallVec<[Value; 4]>,
}

/// A loop that can go, if nothing needs its junk.
struct Removal {
    id: LoopId,
    mask: Value,
    reads: SmallVec<[(Value, Value); 4]>,
    compares: SmallVec<[Value; 4]>,
    /// On this path, one round serves every lane.
    path: Path,
    /// The values that leave the loop and depend on the other lanes.
    junk: Vec<Value>,
}

/// The ways out that one search has found.
#[derive(Default)]
struct Outcome {
    /// The block that they lead to, and what each value is on all of them.
    result: Option<(Block, Results)>,
    /// Those that leave in the first round.
    paths: Vec<Path>,
    /// The phis that a waiting lane may come round with another value for.
    spoiled: Vec<Value>,
    tried: usize,
}

pub fn remove(f: &mut Cow<'_, Function>, cfg: &mut Cow<'_, Cfg>) {
    let has_read = |block: Block| f.insts(block).any(|value| f.op(value) == Op::ReadFirst);
    let candidates: Vec<LoopId> = cfg.loops.ids().filter(|&id| has_read(cfg.loops[id].header)).collect();
    if candidates.is_empty() {
        return;
    }
    let uses = Uses::new(f, cfg);
    let prove = |id: LoopId| Waterfall::find(f, cfg, id, &uses.escapes[id])?.prove();
    let mut removals: Vec<Removal> = candidates.into_iter().filter_map(prove).collect();
    // One loop's junk is often the next one's, so it dies only when both are gone.
    for attempt in 1.. {
        let used = used_junk(f, cfg, &removals);
        if used.is_empty() {
            break;
        }
        removals.retain(|removal| removal.junk.iter().all(|value| attempt < MOST_ATTEMPTS && !used.contains(value)));
    }
    if removals.is_empty() {
        return;
    }

    let f = f.to_mut();
    let mut aliases = Aliases::new(f);
    for removal in &removals {
        for &(read, own) in &removal.reads {
            aliases.set(read, own);
            f.set_uniform(read, false);
        }
        removal.compares.iter().for_each(|&compare| aliases.set(compare, Value::TRUE));
        removal.path.iter().for_each(|&(block, _)| make_varying(f, block, removal.mask));
    }
    if let Some(pruned) = straighten(f, &removals) {
        *cfg = Cow::Owned(pruned);
        alias_trivial_phis(f, &mut aliases);
        sweep(f, &mut aliases);
    }
}

/// Sends each loop down its one path.
fn straighten(f: &mut Function, removals: &[Removal]) -> Option<Cfg> {
    for &(block, successor) in removals.iter().flat_map(|removal| &removal.path) {
        if let Terminator::Branch(_, targets) = *f.terminator(block) {
            f.set_terminator(block, Terminator::Branch(Value::from_bool(successor == 0), targets));
        }
    }
    prune_branches(f)
}

/// The junk that something outside its loop would still need after these removals.
fn used_junk(f: &Function, cfg: &Cfg, removals: &[Removal]) -> FxHashSet<Value> {
    let junk: FxHashMap<Value, LoopId> =
        removals.iter().flat_map(|removal| removal.junk.iter().map(|&value| (value, removal.id))).collect();
    if junk.is_empty() {
        return FxHashSet::default();
    }
    let mut trial = f.clone();
    straighten(&mut trial, removals);
    sweep(&mut trial, &mut Aliases::new(f));
    let mut used = FxHashSet::default();
    for block in trial.blocks() {
        let values = trial.insts(block).flat_map(|value| trial.args(value).iter().copied().chain([value]));
        let is_outside = |value: &Value| junk.get(value).is_some_and(|&id| !cfg.contains(id, block));
        used.extend(values.chain(trial.terminator(block).condition()).filter(is_outside));
    }
    used
}

/// Scalar work on what was read is now each lane's own.
fn make_varying(f: &mut Function, block: Block, mask: Value) {
    for value in f.insts(block).collect::<SmallVec<[Value; 32]>>() {
        if f[value].uniform && f.op(value) != Op::Any && f.args(value).iter().any(|&arg| !f[arg].uniform) {
            f.set_uniform(value, false);
            // Lanes that are off have any address.
            if f.op(value) == Op::ScalarLoad {
                f.args_mut(value)[0] = mask;
            }
        }
    }
}

impl<'a> Waterfall<'a> {
    fn find(f: &'a Function, cfg: &'a Cfg, id: LoopId, escapes: &'a [Value]) -> Option<Self> {
        let (header, blocks) = (cfg.loops[id].header, cfg.blocks_of(id));
        if blocks.len() > MOST_BLOCKS || blocks.iter().any(|&block| cfg.loop_of(block) != Some(id)) {
            return None;
        }
        let [_, mask] = f.insts(header).find_map(|value| f.matches(value, Op::ReadFirst))?;
        let mut found = Self { f, cfg, id, escapes, mask, reads: SmallVec::new(), compares: SmallVec::new() };
        let own_of =
            |read: Value| f.matches(read, Op::ReadFirst).filter(|&[_, on]| on == mask).map(|[x, _]| f.given(mask, x));
        let dwords = |value: Value| f.matches(value, Op::Pack).unwrap_or([value; 2]);
        for compare in blocks.iter().flat_map(|&block| f.insts(block)) {
            let Some([x, y]) = f.matches(compare, Op::Eq) else { continue };
            let is_match = |&(reads, owns): &([Value; 2], [Value; 2])| {
                [0, 1].iter().all(|&at| own_of(reads[at]) == Some(f.given(mask, owns[at])))
            };
            if let Some((reads, owns)) = [(dwords(x), dwords(y)), (dwords(y), dwords(x))].into_iter().find(is_match) {
                found.reads.extend(reads.into_iter().zip(owns));
                found.compares.push(compare);
            }
        }
        let is_header_phi = f.op(mask) == Op::Phi && f.block_of(mask) == header;
        (is_header_phi && (1..=MOST_READS).contains(&found.compares.len())).then_some(found)
    }

    fn prove(self) -> Option<Removal> {
        let (f, header) = (self.f, self.cfg.loops[self.id].header);
        let entering = |phi: Value| {
            let edges = f.predecessors(header).iter().zip(f.args(phi));
            let mut args = edges.filter(|&(&from, _)| !self.cfg.goes_back(from, header)).map(|(_, &arg)| arg);
            args.next().filter(|&first| args.all(|arg| arg == first)).unwrap_or(phi)
        };
        let search = |state: State, start: &Values| {
            let (mut values, mut outcome) = (start.clone(), Outcome::default());
            values.insert(self.mask, Some(Literal::from_bool(state != State::Off)));
            self.walk(state, values, header, Some(Path::new()), &mut outcome)?;
            Some(outcome)
        };
        let mut start: Values = f.phis(header).map(|phi| (phi, Some(Literal::of(entering(phi))))).collect();
        let off = search(State::Off, &start)?;
        // A lane starts its turn with what it came in with, but for what waiting spoils.
        for _ in 0..MOST_ATTEMPTS {
            let mut spoiled = Vec::new();
            for &compare in &self.compares {
                spoiled.extend(
                    search(State::Waiting(compare), &start).filter(|outcome| outcome.result.is_none())?.spoiled,
                );
            }
            if spoiled.is_empty() {
                let turn = search(State::Turn, &start)?;
                let path = turn.paths.into_iter().find(|path| off.paths.contains(path))?;
                let results = [turn.result?.1, off.result?.1].into_iter().flatten();
                let junk = results.filter(|result| result.1.is_none()).map(|(value, _)| value).collect();
                let Self { id, mask, reads, compares, .. } = self;
                return Some(Removal { id, mask, reads, compares, path, junk });
            }
            start.extend(spoiled.iter().map(|&phi| (phi, None)));
        }
        None
    }

    fn get(values: &Values, value: Value) -> Option<Literal> {
        values.get(&value).copied().unwrap_or(Some(Literal::of(value)))
    }

    /// Follows every path from `block`. `path` is the way so far, in the first round. Recurses on the few blocks.
    fn walk(
        &self,
        mut state: State,
        mut values: Values,
        block: Block,
        path: Option<Path>,
        outcome: &mut Outcome,
    ) -> Option<()> {
        let f = self.f;
        for value in f.insts(block).filter(|&value| f.op(value) != Op::Phi) {
            let known = self.evaluate(state, &values, value)?;
            values.insert(value, known);
        }
        let successors: &[usize] = match (f.terminator(block), vote_of(f, block)) {
            (Terminator::Jump(_), _) => &[0],
            (_, Some(bit)) if Self::get(&values, bit) == Some(Literal::TRUE) => &[0],
            (_, Some(_)) => &[0, 1],
            _ => return None,
        };
        // Once the wave may go either way, a lane's work must be done.
        if state == State::Turn && successors.len() > 1 {
            state = State::Off;
        }
        for &successor in successors {
            outcome.tried += 1;
            (outcome.tried <= MOST_EDGES).then_some(())?;
            let to = f.successors(block)[successor];
            let at = f.predecessors(to).iter().position(|&from| from == block)?;
            let mut brought: SmallVec<[_; 8]> =
                f.phis(to).map(|phi| (phi, Self::get(&values, f.args(phi)[at]))).collect();
            let mut path = path.clone();
            path.iter_mut().for_each(|path| path.push((block, successor)));
            if !self.cfg.contains(self.id, to) {
                let is_defined = |&&value: &&Value| self.cfg.dominators.dominates(f.block_of(value), to);
                let escaped = self.escapes.iter().filter(is_defined).map(|&value| (value, Self::get(&values, value)));
                let results: Vec<_> = brought.into_iter().chain(escaped).collect();
                let (exit, common) = outcome.result.get_or_insert_with(|| (to, results.clone()));
                (*exit == to).then_some(())?;
                common
                    .iter_mut()
                    .zip(results)
                    .for_each(|((_, known), (_, here))| *known = known.filter(|_| *known == here));
                outcome.paths.extend(path);
                continue;
            }
            if self.cfg.goes_back(block, to) {
                let is_changed = |&(phi, known): &(Value, Option<Literal>)| {
                    Self::get(&values, phi).is_some_and(|old| known != Some(old))
                };
                let is_waiting = matches!(state, State::Waiting(_));
                brought.contains(&(self.mask, Some(Literal::from_bool(is_waiting)))).then_some(())?;
                if is_waiting {
                    outcome.spoiled.extend(brought.iter().filter(|phi| is_changed(phi)).map(|&(phi, _)| phi));
                    continue;
                }
                // Any number of rounds may follow a lane's turn.
                if Self::get(&values, self.mask) == Some(Literal::FALSE) {
                    if !brought.iter().any(is_changed) {
                        continue;
                    }
                    brought
                        .iter_mut()
                        .for_each(|(phi, known)| *known = known.filter(|_| *known == Self::get(&values, *phi)));
                }
                path = None;
            }
            let mut values = values.clone();
            values.extend(brought);
            self.walk(if path.is_none() { State::Off } else { state }, values, to, path, outcome)?;
        }
        Some(())
    }

    /// The outer `None` refuses the loop.
    fn evaluate(&self, state: State, values: &Values, value: Value) -> Option<Option<Literal>> {
        let (f, op, args) = (self.f, self.f.op(value), self.f.args(value));
        let get = |arg: Value| Self::get(values, arg);
        let is_turn = state == State::Turn;
        if self.compares.contains(&value) {
            return Some(if is_turn {
                Some(Literal::TRUE)
            } else {
                (state == State::Waiting(value)).then_some(Literal::FALSE)
            });
        }
        match op {
            Op::Any => return Some(None),
            Op::ReadFirst if self.reads.iter().any(|&(read, _)| read == value) => {
                return Some(is_turn.then_some(Literal::of(value)));
            }
            // The quad's other lanes supply coordinates while they wait.
            Op::ImageQuad if args[LEADING..].iter().all(|&arg| !self.cfg.contains(self.id, f.block_of(arg))) => {}
            _ if op.is(WAVE | QUAD) => return None,
            _ if op.is(EFFECT) && !(op.is(PREDICATED) && (is_turn || get(args[0]) == Some(Literal::FALSE))) => {
                return None;
            }
            _ => {}
        }
        if (op == Op::Select || f.ty(value) == Ty::Bool)
            && let Some(literal) = fold(op, args, get)
        {
            return Some(Some(literal));
        }
        // LLVM keeps "has had its turn" in a VGPR.
        if let (Op::Eq | Op::Ne, &[x, y]) = (op, args)
            && let [Some(x), Some(y)] = [x, y].map(|arg| get(arg).and_then(|literal| f.constant(literal.value())))
        {
            return Some(Some(Literal::from_bool((x == y) == (op == Op::Eq))));
        }
        let is_defined = match is_turn {
            true => args.iter().all(|&arg| get(arg).is_some()),
            false => op.is(PURE) && args.iter().all(|&arg| !self.cfg.contains(self.id, f.block_of(arg))),
        };
        (is_defined || !is_turn || !op.is(EFFECT)).then_some(is_defined.then_some(Literal::of(value)))
    }
}
