//! Proves that a lane whose bit of a vote is 0 may take the zero edge, whatever the wave does.
//!
//! The walk starts down both edges at once, knowing the lane's [`Facts`], and follows every path in block order.
//!
//! 1. *Apart*: until all paths are at one block, none may have an effect with this lane on, or read other lanes.
//! 2. *Together*: values that the paths disagree about are tainted. The walk goes on along the lane's own paths
//!    until those are dead, and none may reach a branch, an effect or another lane.
//!
//! Then the first place where the wave drags the lane off its own path can be undone, and by induction all can.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rdna_recomp_ir::op::{EFFECT, PREDICATED, PURE, QUAD, WAVE};
use rdna_recomp_ir::{Block, Function, LoopId, Op, Table, Terminator, Ty, Value};

use super::facts::Point;
use super::literal::{Literal, fold};
use super::{Round, Scope, vote_of};

const LONGEST_END: usize = 4;

/// What all paths have for a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Known {
    /// What that was at the vote.
    Old(Literal),
    /// Something that does not depend on which edge was taken.
    Same,
    Tainted,
}

impl Known {
    const FALSE: Self = Self::Old(Literal::FALSE);

    fn literal(self) -> Option<Literal> {
        if let Self::Old(literal) = self { Some(literal) } else { None }
    }
}

/// A walk fails with the narrowest scope that might still do.
type Walked<T = ()> = Result<T, Scope>;

#[derive(Clone, Copy, Default)]
struct Visit {
    walk: u32,
    is_pending: bool,
}

/// Tables that the walks of a function share. An entry counts only if it has the current walk's number.
pub struct Prover {
    walk: u32,
    known: Table<Value, (u32, Known)>,
    /// What the edges taken so far bring to each phi.
    incoming: Table<Value, Known>,
    visits: Table<Block, Visit>,
    /// By time: twice the position, or for a loop's next round, just after its last block. Then inner loops first.
    pending: BinaryHeap<(Reverse<u32>, u32)>,
    /// The loops that some path has left, innermost first, each with what those paths have for its escaping values.
    exits: Vec<(LoopId, Vec<Option<Known>>)>,
    escaped: Vec<Value>,
    positions: Table<Block, [u32; 2]>,
    /// Votes that were proven for any state. Later walks take just their zero edge, which keeps chains linear.
    pub is_general: Table<Block, bool>,
    work_left: usize,
}

/// The conditions of one walk.
struct Walk<'a> {
    round: &'a Round<'a>,
    f: &'a Function,
    tables: &'a mut Prover,
    scope: Scope,
    /// Where the facts of the deviating lane hold.
    origin: Point,
    is_together: bool,
    /// The last time at which a tainted value may be used.
    horizon: u32,
    used_facts: bool,
    zero_edge: Block,
    met_sync: bool,
    met_barrier: bool,
    went_back: bool,
    /// Some path has returned, so the others cannot meet it.
    has_ended: bool,
}

impl Prover {
    pub fn new(f: &Function) -> Self {
        Self {
            walk: 0,
            known: Table::filled(f.value_count(), (0, Known::Tainted)),
            incoming: Table::filled(f.value_count(), Known::Tainted),
            visits: Table::filled(f.block_count(), Visit::default()),
            pending: BinaryHeap::with_capacity(16),
            exits: Vec::new(),
            escaped: Vec::new(),
            positions: f.edge_positions(),
            is_general: Table::filled(f.block_count(), false),
            // Past this, votes keep the wave's scope, which is always right.
            work_left: 64 * (f.value_count() + f.block_count()) + (1 << 18),
        }
    }

    /// The narrowest scope, from `least` up, that the vote which ends `block` is proven for.
    pub fn scope(&mut self, round: &Round<'_>, block: Block, bit: Value, least: Scope) -> Scope {
        let mut scope = if least == Scope::Quad { least } else { Scope::Lane };
        loop {
            match self.walk(round, block, bit, scope) {
                Err(Scope::Quad) if scope == Scope::Lane => scope = Scope::Quad,
                Ok(proven) => return proven.max(least),
                Err(_) => return Scope::Wave,
            }
        }
    }

    fn walk(&mut self, round: &Round<'_>, block: Block, bit: Value, scope: Scope) -> Walked<Scope> {
        self.walk += 1;
        self.pending.clear();
        self.exits.clear();
        self.escaped.clear();
        self.known[bit] = (self.walk, Known::FALSE);
        let mut walk = Walk {
            round,
            f: round.f,
            tables: self,
            scope,
            origin: Point::edge(block, 1),
            is_together: false,
            horizon: 0,
            used_facts: false,
            zero_edge: round.f.successors(block)[1],
            met_sync: false,
            met_barrier: false,
            went_back: false,
            has_ended: false,
        };
        walk.edge(block, 0)?;
        walk.edge(block, 1)?;
        walk.run()?;
        let Walk { horizon, used_facts, met_sync, met_barrier, went_back, .. } = walk;
        match (met_sync, scope) {
            // With no lane on, a loop might never end.
            (_, Scope::Lane) if (met_sync || met_barrier) && !went_back => Ok(Scope::Unskipped),
            (false, _) => {
                self.is_general[block] = horizon == 0 && !used_facts && !met_barrier;
                Ok(scope)
            }
            _ => Err(Scope::Wave),
        }
    }
}

fn is_quiet_end(f: &Function, block: Block) -> bool {
    let is_quiet = |&block: &Block| f.insts(block).all(|value| !f.op(value).is(EFFECT));
    let next = |&block: &Block| if let Terminator::Jump(to) = *f.terminator(block) { Some(to) } else { None };
    let mut blocks = std::iter::successors(Some(block), next).take(LONGEST_END).take_while(is_quiet);
    blocks.any(|block| *f.terminator(block) == Terminator::Return)
}

impl Walk<'_> {
    fn run(&mut self) -> Walked {
        let cfg = self.round.cfg;
        while let Some((Reverse(time), position)) = self.tables.pending.pop() {
            let block = cfg.order[position as usize];
            self.tables.visits[block].is_pending = false;
            self.leave_loops(block);
            if !self.is_together && !self.has_ended && self.tables.pending.is_empty() {
                self.meet(block)?;
                if self.horizon == 0 {
                    break;
                }
            } else if self.is_together && time > self.horizon {
                break;
            }
            self.block(block)?;
        }
        Ok(())
    }

    /// All paths are at `block`.
    fn meet(&mut self, block: Block) -> Walked {
        let Round { f, cfg, facts, uses, .. } = *self.round;
        self.is_together = true;
        let (tables, here) = (&*self.tables, Point::at(block));
        let phis = f.phis(block).filter(|&phi| tables.incoming[phi] == Known::Tainted);
        let is_live = |&value: &Value| {
            uses.last[value] >= cfg.position(block) && cfg.dominators.dominates(f.block_of(value), block)
        };
        let escaped =
            tables.escaped.iter().copied().filter(is_live).filter(|&value| tables.known[value].1 == Known::Tainted);
        for value in phis.chain(escaped) {
            // Later proofs rely on the facts, so those must hold on every path.
            if !facts.reaches(here) || facts.literal(f, value, here) != Literal::of(value) {
                return Err(Scope::Wave);
            }
            self.horizon = self.horizon.max(2 * uses.last[value] + 1);
        }
        Ok(())
    }

    /// What `value` was at the vote.
    #[inline]
    fn old(&mut self, value: Value) -> Literal {
        let literal = self.round.facts.literal(self.f, value, self.origin);
        self.used_facts |= literal != Literal::of(value);
        literal
    }

    #[inline]
    fn get(&mut self, value: Value, at: Point) -> Known {
        if self.is_together
            && let literal @ (Literal::FALSE | Literal::TRUE) = self.round.facts.literal(self.f, value, at)
        {
            return Known::Old(literal);
        }
        match self.tables.known[value] {
            (walk, known) if walk == self.tables.walk => known,
            _ => Known::Old(self.old(value)),
        }
    }

    #[inline]
    fn set(&mut self, value: Value, known: Known) {
        self.tables.known[value] = (self.tables.walk, known);
        if self.is_together && known == Known::Tainted {
            self.horizon = self.horizon.max(2 * self.round.uses.last[value] + 1);
        }
    }

    fn join(&self, a: Known, b: Known) -> Known {
        match (a, b) {
            _ if a == b => a,
            (Known::Tainted, _) | (_, Known::Tainted) => Known::Tainted,
            _ if self.is_together => Known::Same,
            _ => Known::Tainted,
        }
    }

    fn spend(&mut self, work: usize) -> Walked {
        self.tables.work_left = self.tables.work_left.saturating_sub(work);
        if self.tables.work_left == 0 { Err(Scope::Wave) } else { Ok(()) }
    }

    fn block(&mut self, block: Block) -> Walked {
        let (f, here) = (self.f, Point::at(block));
        let mut work = 1;
        for value in f.insts(block) {
            let known = match f.op(value) {
                Op::Phi => self.tables.incoming[value],
                op if op.is(EFFECT | QUAD | WAVE) => self.observable(value, here)?,
                _ => self.computed(value, here),
            };
            self.set(value, known);
            work += 1;
        }
        self.spend(work)?;
        let edges = match *f.terminator(block) {
            Terminator::Return => {
                self.has_ended = true;
                [false; 2]
            }
            Terminator::Jump(_) => [true, false],
            Terminator::Branch(condition, _) => self.branch(block, condition)?,
        };
        for successor in (0..2).filter(|&successor| edges[successor]) {
            if !self.is_together || self.round.facts.reaches(Point::edge(block, successor)) {
                self.edge(block, successor)?;
            }
        }
        Ok(())
    }

    /// The edges that may be taken.
    fn branch(&mut self, block: Block, condition: Value) -> Walked<[bool; 2]> {
        let vote = vote_of(self.f, block).map(|bit| (bit, self.round.scopes.of[block]));
        let known = self.get(vote.map_or(condition, |(bit, _)| bit), Point::at(block));
        let follows_own = match vote {
            _ if self.is_together && known == Known::Tainted => return Err(Scope::Wave),
            None => true,
            Some((_, scope)) if self.is_together => scope == Scope::Lane,
            Some((_, Scope::Unskipped)) => {
                self.met_sync = true;
                false
            }
            Some((_, scope)) if scope > self.scope => return Err(scope),
            Some(_) => self.tables.is_general[block],
        };
        Ok(match known.literal().and_then(Literal::as_bool) {
            Some(true) => [true, false],
            Some(false) => [!follows_own, true],
            None => [true, true],
        })
    }

    /// An instruction that has an effect, or that other lanes take part in.
    fn observable(&mut self, value: Value, here: Point) -> Walked<Known> {
        let (op, args) = (self.f.op(value), self.f.args(value));
        let is_off = op.is(PREDICATED) && self.get(args[0], here) == Known::FALSE;
        let is_own = op.is(WAVE) && self.round.is_per_lane(value);
        if self.is_together {
            let is_tainted = !is_off && args.iter().any(|&arg| self.get(arg, here) == Known::Tainted);
            return match is_tainted {
                true if is_own => Ok(Known::Tainted),
                true => Err(Scope::Wave),
                false => Ok(Known::Same),
            };
        }
        match op {
            Op::WaveSync => self.met_sync = true,
            // To end with nothing more done is as good as to pass every barrier.
            Op::Barrier if is_quiet_end(self.f, self.zero_edge) => self.met_barrier = true,
            _ if is_off || is_own => {}
            _ if op.is(EFFECT | WAVE) => return Err(Scope::Wave),
            _ if self.scope == Scope::Lane => return Err(Scope::Quad),
            // The walk holds for each lane of the quad.
            Op::QuadAny if self.get(args[0], here) == Known::FALSE => return Ok(Known::FALSE),
            _ => {}
        }
        Ok(Known::Tainted)
    }

    #[inline]
    fn computed(&mut self, value: Value, here: Point) -> Known {
        let (f, op, args) = (self.f, self.f.op(value), self.f.args(value));
        if op == Op::Select || f.ty(value) == Ty::Bool {
            // Masks that have nothing to say against the result would only make the proof less general.
            if op == Op::And && args.iter().any(|&arg| self.tables.known[arg] == (self.tables.walk, Known::FALSE)) {
                return Known::FALSE;
            }
            if let Some(literal) = fold(op, args, |arg| self.get(arg, here).literal()) {
                return Known::Old(literal);
            }
            if op == Op::Select
                && let Some(taken) = self.get(args[0], here).literal().and_then(Literal::as_bool)
            {
                return self.get(args[if taken { 1 } else { 2 }], here);
            }
        }
        if self.is_together {
            let is_tainted = args.iter().any(|&arg| self.get(arg, here) == Known::Tainted);
            return if is_tainted { Known::Tainted } else { Known::Same };
        }
        if !op.is(PURE) || !args.iter().all(|&arg| self.is_unchanged(arg)) {
            return Known::Tainted;
        }
        Known::Old(self.as_at_vote(value))
    }

    /// What a pure instruction gives for the arguments that it had, or would have had, at the vote.
    fn as_at_vote(&mut self, value: Value) -> Literal {
        let has_facts =
            self.f.ty(value) == Ty::Bool && self.round.facts.has_passed(self.f.block_of(value), self.origin);
        if has_facts { self.old(value) } else { Literal::of(value) }
    }

    #[inline]
    fn is_unchanged(&mut self, value: Value) -> bool {
        match self.tables.known[value] {
            (walk, _) if walk != self.tables.walk => true,
            (_, Known::Old(literal)) => literal == self.as_at_vote(value),
            _ => false,
        }
    }

    fn edge(&mut self, from: Block, successor: usize) -> Walked {
        let (f, cfg) = (self.f, self.round.cfg);
        let (to, edge) = (f.successors(from)[successor], Point::edge(from, successor));
        for id in cfg.loops_of(from).take_while(|&id| !cfg.contains(id, to)) {
            self.exit_loop(id, [from, to], edge)?;
        }
        let repeated = cfg.loop_headed_by(to).filter(|_| cfg.goes_back(from, to));
        let time = repeated.map_or(2 * cfg.position(to), |id| 2 * cfg.loops[id].end - 1);
        self.went_back |= repeated.is_some() && !self.is_together;

        let visit = self.tables.visits[to];
        let is_pending = visit.walk == self.tables.walk && visit.is_pending;
        // A header keeps what earlier rounds brought, so that the walk ends.
        let is_first = !is_pending && (repeated.is_none() || visit.walk != self.tables.walk);
        let mut has_changed = is_first;
        let position = self.tables.positions[from][successor] as usize;
        for phi in f.phis(to) {
            let (brought, before) = (self.get(f.args(phi)[position], edge), self.tables.incoming[phi]);
            let known = if is_first { brought } else { self.join(before, brought) };
            has_changed |= known != before;
            self.tables.incoming[phi] = known;
            if self.is_together && known == Known::Tainted {
                self.horizon = self.horizon.max(time);
            }
        }
        if has_changed && !is_pending {
            self.tables.visits[to] = Visit { walk: self.tables.walk, is_pending: true };
            self.tables.pending.push((Reverse(time), cfg.position(to)));
        }
        Ok(())
    }

    /// Other paths will go round again and overwrite the loop's values, so this path's are put aside.
    fn exit_loop(&mut self, id: LoopId, [from, to]: [Block; 2], edge: Point) -> Walked {
        let Round { f, cfg, uses, .. } = *self.round;
        let escapes = &uses.escapes[id];
        self.spend(escapes.len() + 1)?;
        let at = self.tables.exits.binary_search_by_key(&id, |exit| exit.0).unwrap_or_else(|at| {
            self.tables.exits.insert(at, (id, vec![None; escapes.len()]));
            at
        });
        let is_live =
            |value: Value| uses.last[value] >= cfg.position(to) && cfg.dominators.dominates(f.block_of(value), from);
        for (slot, &value) in escapes.iter().enumerate().filter(|&(_, &value)| is_live(value)) {
            let (brought, before) = (self.get(value, edge), self.tables.exits[at].1[slot]);
            self.tables.exits[at].1[slot] = Some(before.map_or(brought, |before| self.join(before, brought)));
        }
        Ok(())
    }

    /// No path is left in the loops that do not hold `block`, so what was put aside counts now.
    fn leave_loops(&mut self, block: Block) {
        let Round { cfg, uses, .. } = *self.round;
        while self.tables.exits.first().is_some_and(|exit| !cfg.contains(exit.0, block)) {
            let (id, brought) = self.tables.exits.remove(0);
            for (&value, known) in
                uses.escapes[id].iter().zip(brought).filter_map(|(value, known)| Some((value, known?)))
            {
                self.set(value, known);
                self.tables.escaped.push(value);
            }
        }
    }
}
