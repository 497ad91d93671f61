//! Proves that a lane whose bit of a vote is 0 may take the zero edge, whatever the wave does.
//!
//! A wave enters an `if` when any of its lanes wants to, so a lane that does not want to goes along with its EXEC bit
//! off. If that never changes the lane's results, the lane may skip the `if` by itself. The proof is made for each
//! branch in execution order, so each may assume that the lane was on its own path until then.
//!
//! The walk starts down both edges at once, knowing the lane's [`Facts`], and follows every path in block order. Until
//! all paths are at one block, none may have an effect with this lane on, or read other lanes. The values that they then
//! disagree about are tainted, and [`taint`] must find them harmless.
//!
//! ```text
//! b0: branch any(c), b1, b2      the lane knows that c is false
//! b1: store if c                 no effect in this lane
//!     x1 = select(c, new, x0)    x0 in this lane
//!     s1 = s0 + 1                a scalar: it changes whatever EXEC is
//! b2: x = phi(x0, x1)            both paths give x0
//!     s = phi(s0, s1)            the paths disagree, so s is tainted
//! ```
//!
//! If nothing reads `s` where `c` is false, the branch becomes `branch c`. If the lane stores `s`, it can tell which way
//! its wave went, and the vote stays.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rdna_recomp_ir::memory::Access;
use rdna_recomp_ir::op::{EFFECT, PREDICATED, PURE, QUAD, WAVE};
use rdna_recomp_ir::{Block, Function, LoopId, Op, Table, Terminator, Ty, Value};
use smallvec::SmallVec;

use super::facts::Point;
use super::literal::{Literal, fold};
use super::taint::{self, Path, Status};
use super::{Round, Scope, vote_of};

const LONGEST_END: usize = 4;

/// What all paths have for a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Known {
    /// What that was at the vote.
    Old(Literal),
    Tainted,
}

impl Known {
    const FALSE: Self = Self::Old(Literal::FALSE);

    fn literal(self) -> Option<Literal> {
        if let Self::Old(literal) = self { Some(literal) } else { None }
    }

    fn join(self, other: Self) -> Self {
        if self == other { self } else { Self::Tainted }
    }

    fn status(self) -> Option<Status> {
        self.literal().map_or(Some(Status::Tainted), |literal| literal.as_bool().map(Status::Is))
    }
}

/// `None` where the proof fails.
type Walked<T = ()> = Option<T>;

#[derive(Clone, Copy, Default)]
struct Visit {
    walk: u32,
    is_pending: bool,
    /// The last walk that went through it.
    has_run: u32,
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
    /// Votes that were proven for any state. Later walks take just their zero edge, which keeps chains linear.
    pub is_general: Table<Block, bool>,
    /// What the walks that succeeded have tainted.
    pub tainted: Vec<Value>,
    work_left: usize,
}

/// The conditions of one walk.
struct Walk<'a> {
    round: &'a Round<'a>,
    f: &'a Function,
    tables: &'a mut Prover,
    /// Where the facts of the deviating lane hold.
    origin: Point,
    /// It follows only the lane's own paths.
    is_alone: bool,
    used_facts: bool,
    zero_edge: Block,
    met_sync: bool,
    met_barrier: bool,
    /// The position after the last loop that a path has gone round, or 0.
    loops_end: u32,
    /// Each such loop holds a barrier.
    loops_wait: bool,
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
            is_general: Table::filled(f.block_count(), false),
            tainted: Vec::new(),
            // Past this, votes keep the wave's scope, which is always right.
            work_left: 64 * (f.value_count() + f.block_count()) + (1 << 18),
        }
    }

    /// The narrowest scope that the vote which ends `block` is proven for.
    pub fn scope(&mut self, round: &Round<'_>, block: Block, bit: Value) -> Scope {
        self.walk(round, block, bit).unwrap_or(Scope::Wave)
    }

    fn start<'a>(&'a mut self, round: &'a Round<'a>, block: Block, bit: Value) -> Walk<'a> {
        self.walk += 1;
        self.pending.clear();
        self.exits.clear();
        self.escaped.clear();
        self.known[bit] = (self.walk, Known::FALSE);
        Walk {
            round,
            f: round.f,
            tables: self,
            origin: Point::edge(block, 1),
            is_alone: false,
            used_facts: false,
            zero_edge: round.f.successors(block)[1],
            met_sync: false,
            met_barrier: false,
            loops_end: 0,
            loops_wait: round.scopes.allows_workgroup,
            has_ended: false,
        }
    }

    fn walk(&mut self, round: &Round<'_>, block: Block, bit: Value) -> Walked<Scope> {
        let mut walk = self.start(round, block, bit);
        walk.edge(block, 0)?;
        walk.edge(block, 1)?;
        let meeting = walk.run()?;
        let path = meeting.map(|meeting| (meeting, walk.meet(meeting, block, bit)));
        let path = path.filter(|(_, path)| path.tainted().next().is_some());
        let Walk { mut used_facts, met_sync, met_barrier, loops_end, loops_wait, zero_edge, .. } = walk;
        if loops_end > round.cfg.position(zero_edge) {
            let mut alone = Walk { is_alone: true, ..self.start(round, block, bit) };
            alone.edge(block, 1)?;
            alone.run_alone(meeting)?;
            used_facts |= alone.used_facts;
        }
        let is_clean = path.is_none();
        if let Some((meeting, path)) = path {
            let tainted = taint::follow(round, meeting, path, &mut self.work_left)?;
            self.tainted.extend(tainted);
        }
        // With no lane on, a loop might never end.
        if (met_sync || met_barrier) && loops_end == 0 {
            return Some(Scope::Unskipped);
        }
        if met_barrier && loops_wait && round.cfg.loop_of(block).is_none() {
            return Some(Scope::Workgroup);
        }
        self.is_general[block] = is_clean && !(used_facts || met_sync || met_barrier);
        (!met_sync).then_some(Scope::Lane)
    }
}

#[cold]
pub fn refuse<T>(value: Value, why: &str) -> Option<T> {
    tracing::debug!(?value, why);
    None
}

fn is_quiet_end(f: &Function, block: Block) -> bool {
    let is_quiet = |&block: &Block| f.insts(block).all(|value| !f.op(value).is(EFFECT));
    let next = |&block: &Block| if let Terminator::Jump(to) = *f.terminator(block) { Some(to) } else { None };
    let mut blocks = std::iter::successors(Some(block), next).take(LONGEST_END).take_while(is_quiet);
    blocks.any(|block| *f.terminator(block) == Terminator::Return)
}

impl Walk<'_> {
    /// Gives the block where all paths meet, unless they end apart.
    fn run(&mut self) -> Walked<Option<Block>> {
        while let Some((_, position)) = self.tables.pending.pop() {
            let block = self.round.cfg.order[position as usize];
            self.tables.visits[block].is_pending = false;
            self.leave_loops(block);
            if !self.has_ended && self.tables.pending.is_empty() {
                return Some(Some(block));
            }
            self.tables.visits[block].has_run = self.tables.walk;
            self.block(block)?;
        }
        Some(None)
    }

    /// Fails unless a lane that takes its own way comes to `meeting`, or ends, without running a block twice.
    fn run_alone(&mut self, meeting: Option<Block>) -> Walked {
        while let Some((_, position)) = self.tables.pending.pop() {
            let block = self.round.cfg.order[position as usize];
            if Some(block) != meeting {
                self.leave_loops(block);
                self.tables.visits[block] =
                    Visit { walk: self.tables.walk, is_pending: false, has_run: self.tables.walk };
                self.block(block)?;
            }
        }
        Some(())
    }

    /// What the paths know when all are at `block`.
    fn meet(&mut self, block: Block, vote: Block, bit: Value) -> Path {
        let (f, tables) = (self.f, &*self.tables);
        let is_live = |value: Value| taint::is_kept(self.round, value, Status::Tainted, block);
        let escaped =
            tables.escaped.iter().filter(|&&value| is_live(value)).map(|&value| (value, tables.known[value].1));
        let brought = f.phis(block).map(|phi| (phi, tables.incoming[phi])).chain(escaped);
        let mut path = Path::default();
        let brought: SmallVec<[_; 16]> = brought.collect();
        if brought.iter().all(|&(_, known)| known != Known::Tainted) {
            return path;
        }
        path.assume(self.round, bit, false, Point::at(vote));
        path.retain(|value, status| {
            taint::is_kept(self.round, value, status, block) && tables.visits[f.block_of(value)].has_run != tables.walk
        });
        brought.into_iter().for_each(|(value, known)| path.set(value, known.status()));
        path
    }

    /// What `value` was at the vote.
    #[inline]
    fn old(&mut self, value: Value) -> Literal {
        let literal = self.round.literal(value, self.origin);
        self.used_facts |= literal != Literal::of(value);
        literal
    }

    #[inline]
    fn get(&mut self, value: Value) -> Known {
        match self.tables.known[value] {
            (walk, known) if walk == self.tables.walk => known,
            _ => Known::Old(self.old(value)),
        }
    }

    #[inline]
    fn set(&mut self, value: Value, known: Known) {
        self.tables.known[value] = (self.tables.walk, known);
    }

    fn spend(&mut self, work: usize) -> Walked {
        self.tables.work_left = self.tables.work_left.saturating_sub(work);
        (self.tables.work_left > 0).then_some(())
    }

    fn block(&mut self, block: Block) -> Walked {
        let f = self.f;
        let mut work = 1;
        for value in f.insts(block) {
            let known = match f.op(value) {
                Op::Phi => self.tables.incoming[value],
                op if op.is(EFFECT | QUAD | WAVE) => self.observable(value)?,
                _ => self.computed(value),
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
        (0..2).filter(|&successor| edges[successor]).try_for_each(|successor| self.edge(block, successor))
    }

    /// The edges that may be taken.
    fn branch(&mut self, block: Block, condition: Value) -> Walked<[bool; 2]> {
        let vote = vote_of(self.f, block).map(|bit| (bit, self.round.scopes.of[block]));
        let known = self.get(vote.map_or(condition, |(bit, _)| bit));
        let follows_own = match vote {
            None => true,
            Some((_, Scope::Lane)) => self.is_alone || self.tables.is_general[block],
            Some((_, Scope::Unskipped)) => {
                self.met_sync = true;
                false
            }
            Some((_, Scope::Workgroup | Scope::Wave)) => return None,
        };
        Some(match known.literal().and_then(Literal::as_bool) {
            Some(true) => [true, false],
            Some(false) => [!follows_own, true],
            None => [true, true],
        })
    }

    /// An instruction that has an effect, or that other lanes take part in.
    fn observable(&mut self, value: Value) -> Walked<Known> {
        match self.f.op(value) {
            Op::WaveSync => self.met_sync = true,
            // It orders a lane's own accesses, and this lane makes none here.
            Op::Fence => {}
            // To end with nothing more done is as good as to pass every barrier.
            Op::Barrier if is_quiet_end(self.f, self.zero_edge) => self.met_barrier = true,
            op if op.is(PREDICATED) && self.get(self.f.args(value)[0]) == Known::FALSE => {}
            op if op.is(WAVE) && self.round.is_per_lane(value) => {}
            _ => return refuse(value, "this runs for a lane that was dragged along"),
        }
        Some(Known::Tainted)
    }

    #[inline]
    fn computed(&mut self, value: Value) -> Known {
        let (f, op, args) = (self.f, self.f.op(value), self.f.args(value));
        if op == Op::Select || f.ty(value) == Ty::Bool {
            // Masks that have nothing to say against the result would only make the proof less general.
            if op == Op::And && args.iter().any(|&arg| self.tables.known[arg] == (self.tables.walk, Known::FALSE)) {
                return Known::FALSE;
            }
            if let Some(literal) = fold(op, args, |arg| self.get(arg).literal()) {
                return Known::Old(literal);
            }
            if op == Op::Select
                && let Some(taken) = self.get(args[0]).literal().and_then(Literal::as_bool)
            {
                return self.get(args[if taken { 1 } else { 2 }]);
            }
        }
        // The scalar cache may keep what a load gave for as long as it likes.
        let repeats = op.is(PURE) || (op == Op::ScalarLoad && !Access::from_imm(f[value].imm()).coherent);
        if !repeats || !args.iter().all(|&arg| self.is_unchanged(arg)) {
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
        let to = f.successors(from)[successor];
        for id in cfg.loops_of(from).take_while(|&id| !cfg.contains(id, to)) {
            self.exit_loop(id, [from, to])?;
        }
        let repeated = cfg.loop_headed_by(to).filter(|_| cfg.goes_back(from, to));
        let time = repeated.map_or(2 * cfg.position(to), |id| 2 * cfg.loops[id].end - 1);
        self.loops_end = self.loops_end.max(repeated.map_or(0, |id| cfg.loops[id].end));
        if let Some(id) = repeated.filter(|_| self.loops_wait) {
            self.spend(cfg.blocks_of(id).len())?;
            let reached = cfg.blocks_of(id).iter().filter(|&&block| self.round.facts.reaches(Point::at(block)));
            self.loops_wait = reached.flat_map(|&block| f.insts(block)).any(|value| f.op(value) == Op::Barrier);
        }

        let visit = self.tables.visits[to];
        if self.is_alone && visit.has_run == self.tables.walk {
            return refuse(vote_of(f, from).unwrap_or(Value::FALSE), "a lane might wait for the others for ever");
        }
        let is_pending = visit.walk == self.tables.walk && visit.is_pending;
        // A header keeps what earlier rounds brought, so that the walk ends.
        let is_first = !is_pending && (repeated.is_none() || visit.walk != self.tables.walk);
        let mut has_changed = is_first;
        let position = self.round.positions[from][successor] as usize;
        for phi in f.phis(to) {
            let (brought, before) = (self.get(f.args(phi)[position]), self.tables.incoming[phi]);
            let known = if is_first { brought } else { before.join(brought) };
            has_changed |= known != before;
            self.tables.incoming[phi] = known;
        }
        if has_changed && !is_pending {
            self.tables.visits[to] = Visit { walk: self.tables.walk, is_pending: true, ..visit };
            self.tables.pending.push((Reverse(time), cfg.position(to)));
        }
        Some(())
    }

    /// Other paths will go round again and overwrite the loop's values, so this path's are put aside.
    fn exit_loop(&mut self, id: LoopId, [from, to]: [Block; 2]) -> Walked {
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
            let (brought, before) = (self.get(value), self.tables.exits[at].1[slot]);
            self.tables.exits[at].1[slot] = Some(before.map_or(brought, |before| before.join(brought)));
        }
        Some(())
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
