//! Finds the networks of shuffles that add up to a reduction or a scan of the whole wave, which hosts have as one operation.
//!
//! No compiler's sequence is matched. Each value is worked out lane by lane, as the set of lanes whose `source` it
//! combines. That is exact for the integer operations, since their order does not matter.
//!
//! ```text
//! x            {0} {1}   {2}     {3}
//! y = x + shr1 {0} {0,1} {1,2}   {2,3}
//! z = y + shr2 {0} {0,1} {0,1,2} {0,1,2,3}   the inclusive scan of x
//! ```

use rdna_recomp_ir::op::Extent;
use rdna_recomp_ir::{Block, Cfg, Function, Op, Ty, Value};
use rustc_hash::FxHashMap;

use super::routes::Routes;

#[derive(Debug, Clone, Copy)]
pub struct Scan {
    pub op: Op,
    pub source: Value,
    pub extent: Extent,
}

#[derive(Clone)]
struct Term {
    source: Value,
    /// `None` while no lane has combined two values.
    op: Option<Op>,
    /// For each lane, the lanes that it has combined. `None` where it holds something else.
    sets: Vec<Option<u64>>,
    /// What the lanes with an empty set hold.
    filler: Option<u32>,
    /// Where lanes were last read. The whole wave is there, and need not be anywhere else.
    block: Block,
}

fn identity(op: Op) -> Option<u32> {
    Some(match op {
        Op::Add | Op::Or | Op::Xor | Op::UMax => 0,
        Op::And | Op::UMin => u32::MAX,
        Op::SMin => i32::MAX as u32,
        Op::SMax => i32::MIN as u32,
        _ => return None,
    })
}

impl Term {
    fn leaf(f: &Function, source: Value, value: Value) -> Self {
        let filler = f.constant(value).map(|bits| bits as u32);
        let set = |lane: u32| if value == source { Some(1 << lane) } else { filler.map(|_| 0) };
        Self { source, op: None, sets: (0..f.entry.wave).map(set).collect(), filler, block: Block::NONE }
    }

    /// A lane's set, as part of a term with this operation and filler.
    fn set(&self, lane: usize, op: Option<Op>, filler: Option<u32>) -> Option<u64> {
        self.sets[lane]
            .filter(|&set| if set == 0 { self.filler == filler } else { set.is_power_of_two() || self.op == op })
    }

    fn scan(&self) -> Option<Scan> {
        let (op, all) = (self.op?, u64::MAX >> (64 - self.sets.len()));
        let is = |extent: Extent| {
            let wanted = |lane: usize| match extent {
                Extent::Whole => all,
                Extent::Inclusive => u64::MAX >> (63 - lane),
                Extent::Exclusive => (1 << lane) - 1,
            };
            (0..self.sets.len()).all(|lane| self.set(lane, self.op, identity(op)) == Some(wanted(lane)))
        };
        Extent::ALL.into_iter().find(|&extent| is(extent)).map(|extent| Scan { op, source: self.source, extent })
    }
}

struct Finder<'a> {
    f: &'a Function,
    routes: &'a mut Routes,
    terms: FxHashMap<Value, Term>,
}

pub fn find(f: &Function, cfg: &Cfg, routes: &mut Routes) -> FxHashMap<Value, Scan> {
    let (mut finder, mut scans) = (Finder { f, routes, terms: FxHashMap::default() }, FxHashMap::default());
    for value in cfg.order.iter().flat_map(|&block| f.insts(block)).filter(|&value| f.ty(value) == Ty::B32) {
        let Some(term) = finder.term(value) else { continue };
        match term.scan().filter(|_| term.block == f.block_of(value)) {
            Some(scan) => drop(scans.insert(value, scan)),
            None if term.sets.iter().any(Option::is_some) => drop(finder.terms.insert(value, term)),
            None => {}
        }
    }
    scans
}

impl Finder<'_> {
    fn term(&mut self, value: Value) -> Option<Term> {
        let (f, op) = (self.f, self.f.op(value));
        match (op, f.args(value)) {
            (Op::Shuffle | Op::ReadLane, &[from, lane]) => {
                let route = self.routes.of(f, lane);
                Some(self.moved(value, from, |own| route[own].known().map(|lane| lane as usize)))
            }
            (Op::QuadPerm, &[from]) => {
                Some(self.moved(value, from, |own| Some(own & !3 | f[value].imm() as usize >> (2 * (own & 3)) & 3)))
            }
            _ if self.terms.is_empty() => None,
            (Op::Select, &[condition, x, y]) => {
                let (arms, taken) = (self.pair(value, x, y)?, self.routes.of(f, condition));
                Some(chosen(arms, |lane| taken[lane].known().map(|bit| bit != 0)))
            }
            (Op::WriteLane, &[old, new, lane]) => {
                let written = f.constant(lane)? as usize;
                Some(chosen(self.pair(value, new, old)?, |lane| Some(lane == written)))
            }
            (_, &[x, y]) => {
                let (filler, [x, y]) = (Some(identity(op)?), self.pair(value, x, y)?);
                // Taking a lane twice changes a sum, but not a minimum.
                let counts = matches!(op, Op::Add | Op::Xor);
                let both = |lane: usize| {
                    let (p, q) = (x.set(lane, Some(op), filler)?, y.set(lane, Some(op), filler)?);
                    (!counts || p & q == 0).then_some(p | q)
                };
                Some(Term { op: Some(op), sets: (0..x.sets.len()).map(both).collect(), filler, ..x })
            }
            _ => None,
        }
    }

    fn moved(&self, value: Value, from: Value, source_of: impl Fn(usize) -> Option<usize>) -> Term {
        let old = self.terms.get(&from).cloned().unwrap_or_else(|| Term::leaf(self.f, from, from));
        let sets = (0..old.sets.len()).map(|lane| *old.sets.get(source_of(lane)?)?).collect();
        Term { sets, block: self.f.block_of(value), ..old }
    }

    /// The terms of two operands over one source, if either has a term. The first has the block that counts for `user`.
    fn pair(&self, user: Value, x: Value, y: Value) -> Option<[Term; 2]> {
        // The newer is the further along in its network.
        let source = [x.max(y), x.min(y)].iter().find_map(|value| self.terms.get(value))?.source;
        let [mut x, y] = [x, y].map(|value| {
            let known = self.terms.get(&value).filter(|term| term.source == source);
            known.cloned().unwrap_or_else(|| Term::leaf(self.f, source, value))
        });
        if y.block == self.f.block_of(user) {
            x.block = y.block;
        }
        Some([x, y])
    }
}

/// `x` in the lanes where `takes_first` holds, and `y` where it fails.
fn chosen([x, y]: [Term; 2], takes_first: impl Fn(usize) -> Option<bool>) -> Term {
    let op = x.op.or(y.op);
    let fills = (0..x.sets.len()).any(|lane| x.sets[lane] == Some(0) && takes_first(lane) == Some(true));
    let filler = if fills { x.filler } else { y.filler };
    let sets = (0..x.sets.len()).map(|lane| if takes_first(lane)? { &x } else { &y }.set(lane, op, filler)).collect();
    Term { op, sets, filler, ..x }
}
