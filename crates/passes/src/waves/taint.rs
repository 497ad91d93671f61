//! Follows the values that depend on which way a wave went, along a lane's own paths, until they are dead.
//!
//! Compilers leave junk in the mask bits of lanes that are off, and mask it out some blocks later. Whether they do
//! depends on the path, so paths are kept apart, each with the `Bool`s that it knows.

use rdna_recomp_ir::op::{EFFECT, PREDICATED, QUAD, WAVE};
use rdna_recomp_ir::{Block, Op, Terminator, Ty, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::facts::Point;
use super::literal::{Literal, fold};
use super::proof::refuse;
use super::{Round, Scope, vote_of};

/// Further paths into a block are merged with the last.
const MOST_PATHS: usize = 6;
const DEEPEST: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Is(bool),
    Tainted,
}

/// What one path knows beyond the facts.
#[derive(Debug, Clone, Default)]
pub struct Path(SmallVec<[(Value, Status); 16]>);

impl Path {
    fn status(&self, value: Value) -> Option<Status> {
        self.0.iter().find(|entry| entry.0 == value).map(|entry| entry.1)
    }

    pub fn set(&mut self, value: Value, status: Option<Status>) {
        self.0.retain(|entry| entry.0 != value);
        self.0.extend(status.map(|status| (value, status)));
    }

    pub fn retain(&mut self, keep: impl Fn(Value, Status) -> bool) {
        self.0.retain(|entry| keep(entry.0, entry.1));
    }

    pub fn tainted(&self) -> impl Iterator<Item = Value> {
        self.0.iter().filter(|entry| entry.1 == Status::Tainted).map(|entry| entry.0)
    }

    /// Whether all that may happen on `other` may happen on this.
    fn covers(&self, other: &Self) -> bool {
        self.0.iter().all(|&(value, status)| status == Status::Tainted || other.status(value) == Some(status))
            && other.tainted().all(|value| self.status(value) == Some(Status::Tainted))
    }

    fn merge(&mut self, other: &Self) {
        self.0.retain(|&mut (value, status)| status == Status::Tainted || other.status(value) == Some(status));
        other.tainted().for_each(|value| self.set(value, Some(Status::Tainted)));
    }

    fn get(&self, round: &Round<'_>, value: Value, at: Point) -> Option<Status> {
        let is_bool = round.f.ty(value) == Ty::Bool;
        self.status(value).or_else(|| is_bool.then(|| self.bit(round, value, at, DEEPEST))?.map(Status::Is))
    }

    fn bit(&self, round: &Round<'_>, value: Value, at: Point, depth: u32) -> Option<bool> {
        match self.status(value) {
            Some(Status::Is(bit)) => Some(bit),
            Some(Status::Tainted) => None,
            // What is not tainted is as on the lane's own path.
            None => round.facts.literal(round.f, value, at).as_bool().or_else(|| self.folded(round, value, at, depth)),
        }
    }

    fn folded(&self, round: &Round<'_>, value: Value, at: Point, depth: u32) -> Option<bool> {
        let depth = depth.checked_sub(1)?;
        let arg = |arg: Value| self.bit(round, arg, at, depth).map(Literal::from_bool);
        fold(round.f.op(value), round.f.args(value), arg)?.as_bool()
    }

    /// Records a `Bool`, with what follows for its arguments.
    pub fn assume(&mut self, round: &Round<'_>, value: Value, holds: bool, at: Point) {
        let mut pending = SmallVec::<[(Value, bool); 8]>::from_slice(&[(value, holds)]);
        for _ in 0..4 * DEEPEST {
            let Some((value, holds)) = pending.pop() else { return };
            if value.as_bool().is_some() || self.status(value) == Some(Status::Tainted) {
                continue;
            }
            self.set(value, Some(Status::Is(holds)));
            match (round.f.op(value), round.f.args(value)) {
                (Op::Not, &[inverse]) => pending.push((inverse, !holds)),
                (op @ (Op::And | Op::Or), &[x, y]) => {
                    let is_forced =
                        |other: Value| holds == (op == Op::And) || self.bit(round, other, at, 1) == Some(!holds);
                    pending.extend(
                        [(x, y), (y, x)]
                            .into_iter()
                            .filter(|&(_, other)| is_forced(other))
                            .map(|(term, _)| (term, holds)),
                    );
                }
                _ => {}
            }
        }
    }
}

/// Whether a path that enters `block` still has a use for what it knows of `value`.
pub fn is_kept(round: &Round<'_>, value: Value, status: Status, block: Block) -> bool {
    let (Round { cfg, uses, .. }, home) = (round, round.f.block_of(value));
    let last = if status == Status::Tainted { uses.last[value] } else { uses.last_telling(round.f, cfg)[value] };
    home != block && last >= cfg.position(block) && cfg.dominators.dominates(home, block)
}

/// Gives all that becomes tainted. Fails if a tainted value of `path` reaches a branch, an effect or another lane, from after the phis of `start`.
pub fn follow(round: &Round<'_>, start: Block, path: Path, work_left: &mut usize) -> Option<Vec<Value>> {
    let Round { f, facts, .. } = *round;
    let mut tainted = Vec::new();
    let mut seen = FxHashMap::<Block, SmallVec<[Path; 1]>>::default();
    let mut pending = vec![(start, path)];
    while let Some((block, mut path)) = pending.pop() {
        let here = Point::at(block);
        for value in f.insts(block).filter(|&value| f.op(value) != Op::Phi) {
            *work_left = work_left.saturating_sub(1 + path.0.len() / 8);
            path.set(value, None);
            match evaluate(round, &path, value, here) {
                Ok(status) if *work_left > 0 => path.0.extend(status.map(|status| (value, status))),
                _ => return refuse(value, "this sees a value that depends on the wave's path"),
            }
        }
        tainted.extend(path.tainted());
        let vote = vote_of(f, block);
        let bit = vote.or(f.terminator(block).condition());
        let status = bit.and_then(|bit| path.get(round, bit, here));
        let follows_own = vote.is_none() || round.scopes.of[block] == Scope::Lane;
        let edges = match (f.terminator(block), status) {
            (_, Some(Status::Tainted)) => return refuse(bit?, "a branch on this depends on the wave's path"),
            (Terminator::Return, _) => continue,
            (Terminator::Jump(_), _) | (_, Some(Status::Is(true))) => [true, false],
            (_, Some(Status::Is(false))) => [!follows_own, true],
            (_, None) => [true, true],
        };
        for successor in (0..2).filter(|&successor| edges[successor] && facts.reaches(Point::edge(block, successor))) {
            let (to, edge, mut next) = (f.successors(block)[successor], Point::edge(block, successor), path.clone());
            if let Some(bit) = bit.filter(|_| follows_own || successor == 1) {
                next.assume(round, bit, successor == 0, here);
            }
            let at = round.positions[block][successor] as usize;
            let brought: SmallVec<[_; 8]> =
                f.phis(to).map(|phi| (phi, next.get(round, f.args(phi)[at], edge))).collect();
            *work_left = work_left.saturating_sub(1 + brought.len());
            next.retain(|value, status| is_kept(round, value, status, to));
            next.0.extend(brought.into_iter().filter_map(|(phi, status)| Some((phi, status?))));
            if next.tainted().next().is_none() {
                continue;
            }
            let others = seen.entry(to).or_default();
            if others.iter().any(|other| other.covers(&next)) {
                continue;
            }
            if others.len() == MOST_PATHS {
                next.merge(&others.swap_remove(MOST_PATHS - 1));
            }
            others.push(next.clone());
            pending.push((to, next));
        }
    }
    Some(tainted)
}

struct Observed;

fn evaluate(round: &Round<'_>, path: &Path, value: Value, here: Point) -> Result<Option<Status>, Observed> {
    let (f, op, args) = (round.f, round.f.op(value), round.f.args(value));
    let get = |arg: Value| path.get(round, arg, here);
    if f.ty(value) == Ty::Bool
        && let Some(bit) = path.folded(round, value, here, DEEPEST)
    {
        return Ok(Some(Status::Is(bit)));
    }
    let is_tainted = |&arg: &Value| path.status(arg) == Some(Status::Tainted);
    if !args.iter().any(is_tainted) {
        return Ok(None);
    }
    match (op, get(args[0])) {
        (Op::Select, Some(Status::Is(taken))) => Ok(get(args[if taken { 1 } else { 2 }])),
        (_, Some(Status::Is(false))) if op.is(PREDICATED) && op.is(EFFECT) => Ok(None),
        _ if op.is(WAVE) && round.is_per_lane(value) => Ok(Some(Status::Tainted)),
        _ if op.is(EFFECT | QUAD | WAVE) => Err(Observed),
        _ => Ok(Some(Status::Tainted)),
    }
}
