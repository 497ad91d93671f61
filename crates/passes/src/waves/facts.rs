//! What a lane knows of its own mask bits, when it takes each lane-scope branch by its own bit.
//!
//! This is conditional constant propagation over `Bool`s, with a fact for each edge of a branch. It is what
//! shows that EXEC is on inside an `if`, and again after it. Loop phis start as their entry value, and a loop
//! is walked again when that turns out wrong.

use rdna_recomp_ir::{Block, Cfg, DomTree, Function, LoopId, Op, Table, Terminator, Ty, Value};

use super::literal::{Literal, fold, is_folded};
use super::{Scope, Scopes, vote_of};

/// How many of a value's facts a query tries, and how deep into logic it goes.
const MOST_FACTS: usize = 16;
const DEEPEST_QUERY: u32 = 3;
const DEEPEST_INFERENCE: u32 = 6;
/// After this many times the function's size, loop phis are no longer guessed.
const MOST_WALKS: usize = 16;

/// A block, or an edge that leaves one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Point(Block);

impl Point {
    #[inline]
    pub fn at(block: Block) -> Self {
        Self(Block(3 * block.0))
    }

    #[inline]
    pub fn edge(from: Block, successor: usize) -> Self {
        Self(Block(3 * from.0 + 1 + successor as u32))
    }

    pub fn between(f: &Function, from: Block, to: Block) -> Self {
        Self::edge(from, usize::from(f.successors(from)[0] != to))
    }
}

#[derive(Debug, Clone, Copy)]
struct Fact {
    /// It holds wherever this dominates.
    from: Point,
    about: Value,
    holds: bool,
    older: u32,
}

pub struct Facts {
    /// What each `Bool` equals, wherever it is defined.
    literals: Table<Value, Literal>,
    newest: Table<Value, u32>,
    facts: Vec<Fact>,
    /// Over the points that lanes reach.
    dominators: DomTree,
    is_reached: Table<Block, bool>,
}

struct Search<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    scopes: &'a Scopes,
    found: Facts,
    /// Loop phis that have been seen to change.
    varies: Table<Value, bool>,
    work_left: usize,
}

impl Facts {
    pub fn new(f: &Function, cfg: &Cfg, scopes: &Scopes) -> Self {
        let found = Self {
            literals: (0..f.value_count() as u32).map(|index| Literal::of(Value(index))).collect(),
            newest: Table::filled(f.value_count(), u32::MAX),
            facts: Vec::with_capacity(2 * f.block_count()),
            dominators: DomTree::default(),
            is_reached: Table::filled(3 * f.block_count(), false),
        };
        let work_left = MOST_WALKS * cfg.order.len() + 4096;
        let mut search = Search { f, cfg, scopes, found, varies: Table::filled(f.value_count(), false), work_left };
        // The open loops, each with the number of facts before it.
        let mut loops: Vec<(LoopId, usize)> = Vec::new();
        let mut position = 0;
        while let Some(&block) = cfg.order.get(position as usize) {
            loops.extend(cfg.loop_headed_by(block).map(|id| (id, search.found.facts.len())));
            search.block(block);
            position += 1;
            while let Some((id, before)) = loops.pop_if(|(id, _)| cfg.loops[*id].end == position) {
                if !search.guessed_right(cfg.loops[id].header) {
                    search.found.forget_after(before);
                    position = cfg.loops[id].start;
                }
            }
        }
        search.found
    }

    fn forget_after(&mut self, count: usize) {
        for fact in self.facts.drain(count..).rev() {
            self.newest[fact.about] = fact.older;
        }
    }

    #[inline]
    pub fn reaches(&self, point: Point) -> bool {
        self.is_reached[point.0]
    }

    /// Whether a lane at `point` has come through `block`.
    #[inline]
    pub fn has_passed(&self, block: Block, point: Point) -> bool {
        self.reaches(Point::at(block)) && self.dominators.dominates(Point::at(block).0, point.0)
    }

    /// What `value` equals at a point that is reached.
    #[inline]
    pub fn literal(&self, f: &Function, value: Value, point: Point) -> Literal {
        let literal = self.literals[value];
        if literal.as_bool().is_some() || f.ty(value) != Ty::Bool {
            literal
        } else {
            self.refine(f, literal, point, DEEPEST_QUERY)
        }
    }

    #[inline(always)]
    fn refine(&self, f: &Function, literal: Literal, point: Point, depth: u32) -> Literal {
        let value = literal.value();
        let may_tell = self.newest[value] != u32::MAX || (depth > 0 && is_folded(f.op(value)));
        if may_tell { self.look_up(f, literal, point, depth) } else { literal }
    }

    fn look_up(&self, f: &Function, literal: Literal, point: Point, depth: u32) -> Literal {
        let value = literal.value();
        let facts = std::iter::successors(self.facts.get(self.newest[value] as usize), |fact| {
            self.facts.get(fact.older as usize)
        });
        let known = facts.take(MOST_FACTS).find(|fact| self.dominators.dominates(fact.from.0, point.0));
        let refined = known.map(|fact| Literal::from_bool(fact.holds)).or_else(|| {
            let depth = depth.checked_sub(1).filter(|_| literal.as_bool().is_none())?;
            fold(f.op(value), f.args(value), |arg| Some(self.refine(f, self.literals[arg], point, depth)))
        });
        refined.map_or(literal, |refined| if literal.is_inverted() { !refined } else { refined })
    }

    /// Records that `literal` holds from `point` on, with what follows from that.
    fn assume(&mut self, f: &Function, literal: Literal, point: Point, depth: u32) {
        if literal.as_bool().is_some() {
            return;
        }
        let (about, holds) = (literal.value(), !literal.is_inverted());
        let older = std::mem::replace(&mut self.newest[about], self.facts.len() as u32);
        self.facts.push(Fact { from: point, about, holds, older });
        let mut term = |arg: Value, holds: bool| {
            let literal = self.literal(f, arg, point);
            self.assume(f, if holds { literal } else { !literal }, point, depth - 1);
        };
        match (f.op(about), holds) {
            _ if depth == 0 => {}
            (Op::And, true) | (Op::Or | Op::Any | Op::QuadAny, false) => {
                f.args(about).iter().for_each(|&arg| term(arg, holds))
            }
            // Where one term cannot be the reason, the other is.
            (Op::And | Op::Or, _) => {
                let [x, y] = [0, 1].map(|at| self.literal(f, f.args(about)[at], point));
                let neutral = Literal::from_bool(!holds);
                if let Some(reason) = [(x, y), (y, x)].into_iter().find(|pair| pair.1 == neutral).map(|pair| pair.0) {
                    self.assume(f, if holds { reason } else { !reason }, point, depth - 1);
                }
            }
            _ => {}
        }
    }
}

impl Search<'_> {
    /// The reached edges into `block`, forward or back, each with its position.
    fn edges(&self, block: Block, back: bool) -> impl DoubleEndedIterator<Item = (usize, Point)> {
        let edges = self
            .f
            .predecessors(block)
            .iter()
            .enumerate()
            .filter(move |&(_, &from)| self.cfg.goes_back(from, block) == back);
        edges
            .map(move |(at, &from)| (at, Point::between(self.f, from, block)))
            .filter(|&(_, edge)| self.found.reaches(edge))
    }

    fn incoming(&self, phi: Value, back: bool) -> impl Iterator<Item = Literal> {
        let args = self.f.args(phi);
        self.edges(self.f.block_of(phi), back).map(|(at, edge)| self.found.literal(self.f, args[at], edge))
    }

    fn guessed_right(&mut self, header: Block) -> bool {
        let mut is_right = true;
        for phi in self.f.phis(header).filter(|&phi| self.f.ty(phi) == Ty::Bool) {
            let guess = self.found.literals[phi];
            if guess != Literal::of(phi) && self.incoming(phi, true).any(|literal| literal != guess) {
                (self.varies[phi], is_right) = (true, false);
            }
        }
        is_right
    }

    fn block(&mut self, block: Block) {
        let (f, here) = (self.f, Point::at(block));
        self.work_left = self.work_left.saturating_sub(1);
        let parent = self.found.dominators.common(self.edges(block, false).rev().map(|(_, edge)| edge.0));
        let is_reached = parent.is_some() || block == Block::ENTRY;
        for point in [here, Point::edge(block, 0), Point::edge(block, 1)] {
            self.found.is_reached[point.0] = is_reached && point == here;
        }
        if let Some(parent) = parent {
            self.found.dominators.attach(here.0, parent);
        }
        for value in f.insts(block).filter(|&value| f.ty(value) == Ty::Bool) {
            let literal = if is_reached { self.evaluate(value, here) } else { None };
            self.found.literals[value] = literal.unwrap_or(Literal::of(value));
        }
        if is_reached {
            self.leave(block);
        }
    }

    fn evaluate(&self, value: Value, here: Point) -> Option<Literal> {
        let (f, args) = (self.f, self.f.args(value));
        let literal = |arg: Value| self.found.literal(f, arg, here);
        match f.op(value) {
            Op::Phi if self.varies[value] || self.work_left == 0 => None,
            Op::Phi => {
                let mut incoming = self.incoming(value, false);
                incoming.next().filter(|&first| incoming.all(|other| other == first))
            }
            Op::Present => self.scopes.all_present.then_some(Literal::TRUE),
            Op::Any | Op::QuadAny => Some(literal(args[0])).filter(|&own| own == Literal::TRUE),
            op => fold(op, args, |arg| Some(literal(arg))),
        }
    }

    fn leave(&mut self, block: Block) {
        let (f, here) = (self.f, Point::at(block));
        let vote = vote_of(f, block).map(|bit| (bit, self.scopes.of[block]));
        let found = &mut self.found;
        let literal = |value: Value| found.literal(f, value, here);
        // What is known on each edge. An edge on which that is false is never taken.
        let known = match (*f.terminator(block), vote) {
            (Terminator::Return, _) => return,
            (Terminator::Jump(_), _) => [Literal::TRUE, Literal::FALSE],
            (_, Some((bit, Scope::Lane))) => [literal(bit), !literal(bit)],
            (_, Some((bit, _))) => [Literal::TRUE, !literal(bit)],
            (Terminator::Branch(condition, _), None) => [literal(condition), !literal(condition)],
        };
        for (successor, literal) in known.into_iter().enumerate().filter(|&(_, literal)| literal != Literal::FALSE) {
            let edge = Point::edge(block, successor);
            found.dominators.attach(edge.0, here.0);
            found.assume(f, literal, edge, DEEPEST_INFERENCE);
            // No lane takes a skip that is removed, but the proof of its removal starts there.
            found.is_reached[edge.0] = !matches!(vote, Some((_, Scope::Unskipped)) if successor == 1);
        }
    }
}
