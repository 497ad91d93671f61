//! Gives each vote that a branch depends on the narrowest scope that can be proven for it.

use std::cell::OnceCell;

use rdna_recomp_ir::op::WAVE;
use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Ty, Value};
use rdna_recomp_runtime::resources::Key;

use super::facts::{Facts, Point};
use super::literal::Literal;
use super::proof::Prover;
use super::uniform::Uniformity;
use super::uses::Uses;

/// A failed proof weakens the facts, so the others are done again. After this many rounds, all votes stay.
const MOST_ROUNDS: usize = 12;

/// Whose bits decide a branch on "any lane's bit is set".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Lane,
    /// Nobody's. The branch only skips work, and the work holds a barrier, so it is always entered.
    Unskipped,
    /// Those of the whole workgroup. The work holds a loop with a barrier, which might never end if nobody wanted it.
    Workgroup,
    Wave,
}

#[derive(Debug, Clone)]
pub struct Scopes {
    /// Of the vote that ends each block, where one does.
    pub of: Table<Block, Scope>,
    /// Whether the host launches only lanes that the hardware would.
    pub all_present: bool,
    /// Whether a vote may get [`Scope::Workgroup`]. The caller must then check that barriers converge.
    pub allows_workgroup: bool,
}

impl Scopes {
    /// The narrowest, from which the proof starts.
    pub fn new(f: &Function, all_present: bool) -> Self {
        Self { of: Table::filled(f.block_count(), Scope::Lane), all_present, allows_workgroup: false }
    }
}

/// The bit that the branch which ends `block` votes on.
#[inline]
pub fn vote_of(f: &Function, block: Block) -> Option<Value> {
    f.matches(f.terminator(block).condition()?, Op::Any).map(|[bit]| bit)
}

/// What the proofs of one round may rely on.
pub struct Round<'a> {
    pub f: &'a Function,
    pub cfg: &'a Cfg,
    pub uses: &'a Uses,
    pub scopes: &'a Scopes,
    pub facts: &'a Facts,
    /// [`Function::edge_positions`]
    pub positions: &'a Table<Block, [u32; 2]>,
    /// The `Bool`s that some vote taints. The facts do not hold for them in a lane that was dragged along.
    is_junk: &'a Table<Value, bool>,
    key: &'a Key,
    uniformity: &'a OnceCell<Uniformity>,
}

impl Round<'_> {
    /// What `value` equals at a point that is reached, however the lane came there.
    #[inline]
    pub fn literal(&self, value: Value, point: Point) -> Literal {
        let literal = self.trusted(value, point);
        let is_open = literal == Literal::of(value) && self.f.ty(value) == Ty::Bool;
        is_open.then(|| self.unskipped(value, point)).flatten().unwrap_or(literal)
    }

    #[inline]
    fn trusted(&self, value: Value, point: Point) -> Literal {
        let literal = self.facts.literal(self.f, value, point);
        if self.is_junk[value] || self.is_junk[literal.value()] { Literal::of(value) } else { literal }
    }

    /// The constant that a phi has at `point`, if the lane there has made its wave enter the `if` that the phi ends.
    fn unskipped(&self, phi: Value, point: Point) -> Option<Literal> {
        let (f, facts, join) = (self.f, self.facts, self.f.block_of(phi));
        let ([first, second], &[one, other]) = (f.matches(phi, Op::Phi)?, f.predecessors(join)) else { return None };
        [(one, other, second), (other, one, first)].into_iter().find_map(|(skips, arm, value)| {
            let (bit, edge) = (vote_of(f, skips)?, Point::between(f, arm, join));
            let is_if = f.successors(skips)[1] == join && facts.reaches(edge) && facts.has_passed(skips, edge);
            let has_entered = is_if
                && !facts.has_passed(join, edge)
                && facts.has_passed(join, point)
                && self.trusted(bit, point) == Literal::TRUE;
            has_entered.then(|| self.trusted(value, edge)).filter(|value| value.as_bool().is_some())
        })
    }

    /// Whether a lane at `block` is among lanes that agree on `value`, and those include all of `lanes`.
    fn speaks_for(&self, value: Value, lanes: Value, block: Block) -> bool {
        let (f, here) = (self.f, Point::at(block));
        let mask = self.uniformity.get_or_init(|| Uniformity::new(f, self.cfg, self.key)).covering(f, value, lanes);
        mask.is_some_and(|mask| !self.facts.reaches(here) || self.literal(mask, here) == Literal::TRUE)
    }

    /// Whether a lane that comes to this read of other lanes by its own way can take its own value.
    fn gives_own_value(&self, value: Value) -> bool {
        let (f, args, block) = (self.f, self.f.args(value), self.f.block_of(value));
        let is_on =
            |bit: Value| self.facts.reaches(Point::at(block)) && self.literal(bit, Point::at(block)) == Literal::TRUE;
        match f.op(value) {
            Op::Any => self.is_counted(value) && (is_on(args[0]) || self.speaks_for(args[0], args[0], block)),
            Op::ReadFirst if is_on(args[1]) => self.speaks_for(args[0], args[1], block),
            Op::ReadFirst | Op::ReadLane | Op::Shuffle => self.speaks_for(args[0], Value::TRUE, block),
            _ => false,
        }
    }

    fn is_counted(&self, vote: Value) -> bool {
        self.uses.counted_votes.binary_search(&vote).is_ok()
    }

    /// Whether an operation of the wave will be gone, so that it needs no other lane to be there.
    pub fn is_per_lane(&self, value: Value) -> bool {
        (self.f.op(value) == Op::Any && !self.is_counted(value)) || self.gives_own_value(value)
    }
}

/// Scopes, and what follows from them.
pub struct Proven {
    pub scopes: Scopes,
    pub facts: Facts,
    /// The reads across lanes that give a lane its own value.
    pub own: Vec<Value>,
}

/// Widens `scopes` until each is proven.
pub fn prove(f: &Function, cfg: &Cfg, mut scopes: Scopes, key: &Key) -> Proven {
    let (uses, uniformity, mut prover) = (Uses::new(f, cfg), OnceCell::new(), Prover::new(f));
    let (positions, mut rounds) = (&f.edge_positions(), 0);
    let mut is_junk = Table::filled(f.value_count(), false);
    loop {
        rounds += 1;
        if rounds > MOST_ROUNDS {
            scopes.of = Table::filled(f.block_count(), Scope::Wave);
        }
        let facts = Facts::new(f, cfg, &scopes);
        let mut is_settled = true;
        prover.is_general = Table::filled(f.block_count(), false);
        // Inner and later votes first, since the walks of the others pass through them.
        for (block, bit) in cfg.order.iter().rev().filter_map(|&block| Some((block, vote_of(f, block)?))) {
            let (here, assumed) = (Point::at(block), scopes.of[block]);
            if assumed == Scope::Wave || !facts.reaches(here) || facts.literal(f, bit, here) == Literal::TRUE {
                continue;
            }
            let round = Round {
                f,
                cfg,
                uses: &uses,
                scopes: &scopes,
                facts: &facts,
                positions,
                is_junk: &is_junk,
                key,
                uniformity: &uniformity,
            };
            // Scopes only widen, so that the rounds end.
            let scope = Some(prover.scope(&round, block, bit)).filter(|&scope| scope >= assumed).unwrap_or(Scope::Wave);
            // Where all lanes agree, none is ever dragged along.
            if scope != assumed && !(assumed == Scope::Lane && round.speaks_for(bit, bit, block)) {
                let offset = f.terminator(block).condition().map(|vote| f.offset(vote));
                tracing::debug!(?block, offset, ?scope, "a lane may see which way this vote went");
                (scopes.of[block], is_settled) = (scope, false);
            }
        }
        for value in prover.tainted.drain(..).filter(|&value| f.ty(value) == Ty::Bool) {
            is_settled &= std::mem::replace(&mut is_junk[value], true);
        }
        if is_settled {
            let round = Round {
                f,
                cfg,
                uses: &uses,
                scopes: &scopes,
                facts: &facts,
                positions,
                is_junk: &is_junk,
                key,
                uniformity: &uniformity,
            };
            let own = f.values().filter(|&value| f.op(value).is(WAVE) && round.gives_own_value(value)).collect();
            return Proven { scopes, facts, own };
        }
    }
}
