//! Finds every address that an indirect jump can take, by evaluating its IR for every case.
//!
//! A value that cannot be computed must have a small range: from its known bits, from a minimum, or from a
//! branch that guards the jump. Each value in that range is a case, as is each arm of a phi or select.

use rdna_recomp_ir::{Block, Cfg, Function, Op, Terminator, Ty, Value, evaluate};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Code;
use crate::Pointers;
use crate::body::JumpSite;

const MOST_CASES: u32 = 1 << 12;
/// Evaluation recurses at most this deep.
const DEEPEST: u32 = 96;
const MOST_STEPS: u32 = 1 << 18;
const MOST_GUARDS: usize = 16;
const LARGEST_PHI_WEB: usize = 1 << 12;

pub struct Found {
    pub addresses: Vec<u64>,
    /// Whether they are real addresses, which came from user data or guest memory.
    pub follows_pointers: bool,
}

#[derive(Clone, Copy)]
enum Stop {
    Unknown,
    /// The guards rule this case out.
    Impossible,
}

/// What a case decides. The phis of a block go together, so that both halves of an address do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Value(Value),
    Edge(Block),
}

struct Answer {
    question: Question,
    chosen: u32,
    count: u32,
}

struct Search<'a> {
    f: &'a Function,
    code: &'a Code<'a>,
    pointers: Option<&'a Pointers<'a>>,
    /// Values, each with the most that it can be at the jump.
    guards: Vec<(Value, u32)>,
    case: Vec<Answer>,
    known: FxHashMap<Value, Result<u64, Stop>>,
    /// What `only_source` gave, which holds in every case.
    sources: FxHashMap<Value, Option<Value>>,
    steps: u32,
}

/// Adds its steps to `work`.
pub fn find(
    f: &Function,
    cfg: &Cfg,
    site: &JumpSite,
    code: &Code<'_>,
    pointers: &Pointers<'_>,
    work: &mut usize,
) -> Option<Found> {
    [None, Some(pointers)].into_iter().find_map(|pointers| {
        let guards = guards(f, cfg, site.block);
        let (case, known, sources, steps) = Default::default();
        let mut search = Search { f, code, pointers, guards, case, known, sources, steps };
        let addresses = search.all(site.target);
        *work += search.steps as usize;
        let mut addresses = addresses?;
        addresses.sort_unstable();
        addresses.dedup();
        let is_own = |&address: &u64| code.find(address, false).is_some();
        (pointers.is_some() || addresses.iter().all(is_own))
            .then_some(Found { addresses, follows_pointers: pointers.is_some() })
    })
}

/// The upper bounds that the branches just before `block` put on values.
fn guards(f: &Function, cfg: &Cfg, block: Block) -> Vec<(Value, u32)> {
    let parent = |&block: &Block| (cfg.reducible && block != Block::ENTRY).then(|| cfg.dominators.parent(block));
    let bound = |block: Block| {
        let &[from] = f.predecessors(block) else { return None };
        let Terminator::Branch(test, [taken, _]) = *f.terminator(from) else { return None };
        let (op, &[x, y]) = (f.op(test), f.args(test)) else { return None };
        let (value, limit, strict) = match (op, taken == block) {
            (Op::ULt | Op::ULe, true) => (x, y, op == Op::ULt),
            (Op::ULt | Op::ULe, false) => (y, x, op == Op::ULe),
            _ => return None,
        };
        Some((value, u32::try_from(f.constant(limit)?).ok()?.checked_sub(strict.into())?))
    };
    std::iter::successors(Some(block), parent).take(MOST_GUARDS).filter_map(bound).collect()
}

impl Search<'_> {
    fn all(&mut self, [low, high]: [Value; 2]) -> Option<Vec<u64>> {
        let mut addresses = Vec::new();
        for _ in 0..MOST_CASES {
            self.known.clear();
            match self.value(low, 0).and_then(|low| Ok(low | self.value(high, 0)? << 32)) {
                Ok(address) => addresses.push(address),
                Err(Stop::Impossible) => {}
                Err(Stop::Unknown) => return None,
            }
            while self.case.pop_if(|answer| answer.chosen + 1 == answer.count).is_some() {}
            match self.case.last_mut() {
                Some(answer) => answer.chosen += 1,
                None => return (!addresses.is_empty()).then_some(addresses),
            }
        }
        None
    }

    fn answer(&self, question: Question) -> Option<u32> {
        self.case.iter().find(|answer| answer.question == question).map(|answer| answer.chosen)
    }

    fn choose(&mut self, question: Question, count: u32) -> u32 {
        self.answer(question).unwrap_or_else(|| {
            self.case.push(Answer { question, chosen: 0, count });
            0
        })
    }

    fn value(&mut self, value: Value, depth: u32) -> Result<u64, Stop> {
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        self.steps += 1;
        if depth == DEEPEST || self.steps > MOST_STEPS {
            return Err(Stop::Unknown);
        }
        // A value that depends on itself is unknown.
        self.known.insert(value, Err(Stop::Unknown));
        let guard = self.guards.iter().filter(|guard| guard.0 == value).map(|guard| guard.1).min();
        let before = self.case.len();
        let computed = match self.answer(Question::Value(value)) {
            Some(_) => Err(Stop::Unknown),
            None => self.compute(value, depth + 1),
        };
        let result = match computed {
            Ok(bits) if guard.is_some_and(|most| bits > most.into()) => Err(Stop::Impossible),
            Err(Stop::Unknown) => {
                // Cases of the arguments decide nothing now.
                self.case.truncate(before);
                self.any_in_range(value, guard)
            }
            other => other,
        };
        self.known.insert(value, result);
        result
    }

    fn any_in_range(&mut self, value: Value, guard: Option<u32>) -> Result<u64, Stop> {
        let f = self.f;
        let bits = match f.ty(value) {
            Ty::Bool => 1,
            Ty::B32 => f.may_set(value),
            _ => return Err(Stop::Unknown),
        };
        let minimum = f.matches_constant(value, Op::UMin).map(|(_, most)| most as u32);
        let most = [guard, minimum].into_iter().flatten().fold(bits, u32::min);
        let step = bits.trailing_zeros().min(31);
        if most >> step >= MOST_CASES {
            return Err(Stop::Unknown);
        }
        let chosen = self.choose(Question::Value(value), (most >> step) + 1) << step;
        if chosen & !bits == 0 { Ok(chosen.into()) } else { Err(Stop::Impossible) }
    }

    /// The one value that a web of phis merges, if it is only one: a register that a loop saves and restores.
    fn only_source(&mut self, phi: Value) -> Option<Value> {
        let (mut pending, mut seen, mut source) = (vec![phi], FxHashSet::default(), None);
        while let Some(value) = pending.pop() {
            self.steps += 1;
            if self.f.op(value) != Op::Phi {
                if *source.get_or_insert(value) != value {
                    return None;
                }
            } else if seen.insert(value) && seen.len() < LARGEST_PHI_WEB {
                pending.extend(self.f.args(value));
            }
        }
        source.filter(|_| seen.len() < LARGEST_PHI_WEB)
    }

    fn compute(&mut self, value: Value, depth: u32) -> Result<u64, Stop> {
        let f = self.f;
        let (inst, args) = (f[value], f.args(value));
        let dword = |address: u64| address >> (32 * (inst.imm() % 2)) & u64::from(u32::MAX);
        let known = match inst.op {
            Op::Const => inst.constant(),
            Op::CodeAddress => Some(dword(self.code.base(inst.imm() as usize / 2, self.pointers.is_some()))),
            Op::UserData => {
                self.pointers.and_then(|given| given.user_data.get(inst.imm() as usize)).map(|&bits| bits.into())
            }
            Op::Phi => {
                let arm = self.sources.get(&value).copied().unwrap_or_else(|| self.only_source(value));
                self.sources.insert(value, arm);
                let arm = arm.unwrap_or_else(|| {
                    args[self.choose(Question::Edge(f.block_of(value)), args.len() as u32) as usize]
                });
                return self.value(arm, depth);
            }
            Op::Select => {
                let arm = if self.value(args[0], depth)? != 0 { args[1] } else { args[2] };
                return self.value(arm, depth);
            }
            // Some lane's value.
            Op::ReadFirst => return self.value(args[0], depth),
            Op::Extract => return self.loaded(args[0], inst.imm(), depth),
            _ if !inst.op.is(rdna_recomp_ir::op::PURE) => return self.loaded(value, 0, depth),
            op if (1..=3).contains(&args.len()) => {
                let mut bits = [0, 0, inst.imm().into()];
                for (slot, &arg) in bits.iter_mut().zip(args) {
                    *slot = self.value(arg, depth)?;
                }
                evaluate(op, inst.ty, f.ty(args[0]), bits)
            }
            _ => None,
        };
        known.ok_or(Stop::Unknown)
    }

    /// A dword of what a load gives, from a table in the code or, if allowed, in guest memory.
    fn loaded(&mut self, load: Value, dword: u32, depth: u32) -> Result<u64, Stop> {
        let f = self.f;
        let mut stop = Stop::Unknown;
        let address =
            crate::memory::table_address(f, load, |arg| self.value(arg, depth).map_err(|why| stop = why).ok());
        let address = address.ok_or(stop)?.wrapping_add(4 * u64::from(dword));
        let mut bytes = [0; 4];
        match self.code.find(address, self.pointers.is_some()).and_then(|(_, rest)| rest.first_chunk()) {
            Some(&own) => bytes = own,
            None if self.pointers.is_some_and(|given| given.memory.read(address, &mut bytes)) => {}
            None => return Err(Stop::Unknown),
        }
        Ok(u32::from_le_bytes(bytes).into())
    }
}
