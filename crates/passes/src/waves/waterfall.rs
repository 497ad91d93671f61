//! Removes loops that only serve to make a lane's value scalar.
//!
//! ```text
//! before: loop { s = read_first(x, m);  on = m & (s == x);  body(s) if on;  m &= !on;  if !any(m) break }
//! after:  body(x) if m
//! ```
//!
//! A lane waits for some rounds, has its turn, and is then off. The body is run symbolically, along every path, for a
//! lane in each of those states. Waiting must change nothing, and all ways out must give the same results.

use rdna_recomp_ir::image::LEADING;
use rdna_recomp_ir::op::{EFFECT, PREDICATED, PURE, QUAD, WAVE};
use rdna_recomp_ir::{Block, Cfg, Function, LoopId, Op, Terminator, Ty, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::literal::{Literal, fold};
use super::uses::Uses;
use super::vote_of;
use crate::simplify::{Aliases, alias_trivial_phis, prune_branches, sweep};

const MOST_BLOCKS: usize = 16;
const MOST_READS: usize = 16;
const MOST_PATHS: usize = 32;

/// What a lane has for each value of the loop. `None` is something that depends on the other lanes.
type Values = FxHashMap<Value, Option<Literal>>;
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

/// The ways out that one search has found.
#[derive(Default)]
struct Outcome {
    result: Option<(Block, Vec<Literal>)>,
    /// Those that leave in the first round.
    paths: Vec<Path>,
    tried: usize,
}

pub fn remove(f: &mut Function, cfg: &mut Cfg) {
    let has_read = |block: Block| f.insts(block).any(|value| f.op(value) == Op::ReadFirst);
    let candidates: Vec<LoopId> = cfg.loops.ids().filter(|&id| has_read(cfg.loops[id].header)).collect();
    if candidates.is_empty() {
        return;
    }
    let uses = Uses::new(f, cfg);
    let mut aliases = Aliases::new(f);
    for id in candidates {
        let Some(waterfall) = Waterfall::find(f, cfg, id, &uses.escapes[id]) else { continue };
        let Some(path) = waterfall.prove() else { continue };
        let Waterfall { mask, reads, compares, .. } = waterfall;
        for &(read, own) in &reads {
            aliases.set(read, own);
            f.set_uniform(read, false);
        }
        compares.into_iter().for_each(|compare| aliases.set(compare, Value::TRUE));
        for (block, successor) in path {
            make_varying(f, block, mask);
            if let Terminator::Branch(_, targets) = *f.terminator(block) {
                f.set_terminator(block, Terminator::Branch(Value::from_bool(successor == 0), targets));
            }
        }
    }
    if let Some(pruned) = prune_branches(f) {
        *cfg = pruned;
        alias_trivial_phis(f, &mut aliases);
        sweep(f, &mut aliases);
    }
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

    /// A path on which one round serves every lane.
    fn prove(&self) -> Option<Path> {
        let search = |state: State| {
            let (header, mut outcome) = (self.cfg.loops[self.id].header, Outcome::default());
            // Waiting changes nothing, so every lane starts its turn with what it came in with.
            let entering = |phi: Value| {
                let edges = self.f.predecessors(header).iter().zip(self.f.args(phi));
                let mut args = edges.filter(|&(&from, _)| !self.cfg.goes_back(from, header)).map(|(_, &arg)| arg);
                args.next().filter(|&first| args.all(|arg| arg == first)).unwrap_or(phi)
            };
            let mut values: Values = self.f.phis(header).map(|phi| (phi, Some(Literal::of(entering(phi))))).collect();
            values.insert(self.mask, Some(Literal::from_bool(state != State::Off)));
            self.walk(state, values, header, Some(Path::new()), &mut outcome)?;
            Some(outcome)
        };
        for &compare in &self.compares {
            search(State::Waiting(compare)).filter(|outcome| outcome.result.is_none())?;
        }
        let (turn, off) = (search(State::Turn)?, search(State::Off)?);
        turn.paths.into_iter().find(|path| off.paths.contains(path))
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
            (outcome.tried <= MOST_PATHS * MOST_BLOCKS).then_some(())?;
            let to = f.successors(block)[successor];
            let at = f.predecessors(to).iter().position(|&from| from == block)?;
            let brought: SmallVec<[_; 8]> = f.phis(to).map(|phi| (phi, Self::get(&values, f.args(phi)[at]))).collect();
            let mut path = path.clone();
            path.iter_mut().for_each(|path| path.push((block, successor)));
            if !self.cfg.contains(self.id, to) {
                let escaped = self.escapes.iter().filter(|&&value| self.is_used_beyond(value, to));
                let results =
                    brought.iter().map(|&(_, known)| known).chain(escaped.map(|&value| Self::get(&values, value)));
                let result = (to, results.collect::<Option<_>>()?);
                (*outcome.result.get_or_insert_with(|| result.clone()) == result).then_some(())?;
                outcome.paths.extend(path);
                continue;
            }
            if self.cfg.goes_back(block, to) {
                let is_kept = brought.iter().all(|&(phi, known)| known.is_some() && known == Self::get(&values, phi));
                if is_kept && state != State::Turn && (path.is_none() || !matches!(state, State::Off)) {
                    continue;
                }
                // Only the round in which a lane has its turn may change anything, and it must turn the lane off.
                path.take()?;
                (brought.contains(&(self.mask, Some(Literal::FALSE))) && !matches!(state, State::Waiting(_)))
                    .then_some(())?;
                (is_kept || Self::get(&values, self.mask) == Some(Literal::TRUE)).then_some(())?;
            }
            let mut values = values.clone();
            values.extend(brought);
            self.walk(if path.is_none() { State::Off } else { state }, values, to, path, outcome)?;
        }
        Some(())
    }

    /// Whether a value of the loop can be used after an exit to `to`, other than by the phis there.
    fn is_used_beyond(&self, value: Value, to: Block) -> bool {
        self.cfg.dominators.dominates(self.f.block_of(value), to)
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
