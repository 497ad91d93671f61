//! Finds every address that an indirect jump can take, by evaluating its IR for every case.
//!
//! A value that cannot be computed must have a small range: from its known bits, from a minimum, or from a
//! branch that guards the jump. Each value in that range is a case, as is each arm of a phi or select.
//!
//! Where that finds no bound, or a case that leads to no code, the search guesses where the table ends.

use rdna_recomp_abi::{ADDRESS_MASK, GuestMemory};
use rdna_recomp_ir::memory::{Access, Space, Transfer, arg};
use rdna_recomp_ir::{Block, Cfg, Function, Op, Value, evaluate};
use rdna_recomp_state::buffers::BufferDescriptor;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Code;
use super::bounds::{self, Limit, Series};
use crate::Pointers;
use crate::body::JumpSite;

const MOST_CASES: u32 = 1 << 12;
/// Evaluation recurses at most this deep.
const DEEPEST: u32 = 96;
const MOST_STEPS: u32 = 1 << 18;
/// How many entries are read of a table whose index has no bound.
const LONGEST_OPEN_TABLE: u32 = 1 << 10;
/// What it costs to look at the code that a case leads to.
const TARGET_STEPS: u32 = 16;
const LARGEST_PHI_WEB: usize = 1 << 12;

pub struct Found {
    pub addresses: Vec<u64>,
    /// Whether they are real addresses, which came from user data or guest memory.
    pub follows_pointers: bool,
    /// Whether they rest on a guess.
    pub is_guess: bool,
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
    /// It walks a table, as far as the entries lead to code.
    is_open: bool,
}

#[derive(Clone, Copy)]
enum Known {
    /// A value that depends on itself is unknown.
    Pending,
    /// What it is, and whether a guess was allowed.
    Done(Result<u64, Stop>, bool),
}

struct Search<'a, 'code> {
    f: &'a Function,
    cfg: &'a Cfg,
    code: &'a mut Code<'code>,
    pointers: Option<&'a Pointers<'a>>,
    may_guess: bool,
    /// Whether the value in hand is part of a load's address.
    in_address: bool,
    /// What the branches before the jump show, then what this case does.
    limits: Vec<Limit>,
    case: Vec<Answer>,
    known: FxHashMap<Value, Known>,
    /// The values that this case has worked out, in order.
    trail: Vec<Value>,
    /// What `only_source` gave, which holds in every case.
    sources: FxHashMap<Value, Option<Value>>,
    steps: u32,
}

/// Adds its steps to `work`.
pub fn find(
    f: &Function,
    cfg: &Cfg,
    site: &JumpSite,
    code: &mut Code<'_>,
    pointers: &Pointers<'_>,
    may_guess: bool,
    work: &mut usize,
) -> Option<Found> {
    // Kept so that the error can say what is wrong with its targets.
    let mut faulty = None;
    for is_guess in [false, true].into_iter().take(1 + usize::from(may_guess)) {
        for pointers in [None, Some(pointers)] {
            let (limits, case, known, trail, sources) = Default::default();
            let (may_guess, in_address, steps) = (is_guess, false, 0);
            let mut search =
                Search { f, cfg, code, pointers, may_guess, in_address, limits, case, known, trail, sources, steps };
            let addresses = search.all(site);
            *work += search.steps as usize;
            let Some(mut addresses) = addresses else { continue };
            addresses.sort_unstable();
            addresses.dedup();
            let all_lead_to_code = match addresses[..] {
                [only] => pointers.is_some() || code.find(only, false).is_some(),
                _ => addresses.iter().all(|&address| code.is_routine(address, memory_of(pointers))),
            };
            let found = Found { addresses, follows_pointers: pointers.is_some(), is_guess };
            if all_lead_to_code {
                return Some(found);
            } else if found.follows_pointers {
                faulty = Some(found);
            }
        }
    }
    faulty
}

fn memory_of<'a>(pointers: Option<&Pointers<'a>>) -> Option<&'a dyn GuestMemory> {
    pointers.map(|given| given.memory)
}

impl Search<'_, '_> {
    fn all(&mut self, site: &JumpSite) -> Option<Vec<u64>> {
        let ([low, high], mut addresses) = (site.target, Vec::new());
        bounds::before(self.f, self.cfg, site.block, &mut self.limits);
        let guards = self.limits.len();
        for _ in 0..MOST_CASES {
            self.known.clear();
            self.trail.clear();
            self.limits.truncate(guards);
            let address = self.value(low, 0).and_then(|low| Ok(low | self.value(high, 0)? << 32));
            let open = self.case.iter().rposition(|answer| answer.is_open);
            match (address, open) {
                _ if self.steps > MOST_STEPS => return None,
                (Ok(address), _) if !self.may_guess || self.leads_to_code(address) => {
                    if open.is_some_and(|open| self.case[open].chosen + 1 == LONGEST_OPEN_TABLE) {
                        return None;
                    }
                    addresses.push(address);
                }
                // A table of pointers may have null ones.
                (Err(Stop::Impossible) | Ok(0), _) | (Ok(_), None) => {}
                (Err(Stop::Unknown), None) => return None,
                (Err(Stop::Unknown), Some(open)) if self.case[open].chosen == 0 => return None,
                (_, Some(open)) => self.case.truncate(open),
            }
            while self.case.pop_if(|answer| answer.chosen + 1 == answer.count).is_some() {}
            match self.case.last_mut() {
                Some(answer) => answer.chosen += 1,
                None => return (!addresses.is_empty()).then_some(addresses),
            }
        }
        None
    }

    fn leads_to_code(&mut self, address: u64) -> bool {
        self.steps += TARGET_STEPS;
        address != 0 && self.code.is_routine(address, memory_of(self.pointers))
    }

    fn answer(&self, question: Question) -> Option<u32> {
        self.case.iter().find(|answer| answer.question == question).map(|answer| answer.chosen)
    }

    fn choose(&mut self, question: Question, count: u32, is_open: bool) -> u32 {
        self.answer(question).unwrap_or_else(|| {
            self.case.push(Answer { question, chosen: 0, count, is_open });
            0
        })
    }

    fn value(&mut self, value: Value, depth: u32) -> Result<u64, Stop> {
        let is_unknown = match self.known.get(&value) {
            None => self.answer(Question::Value(value)).is_some(),
            Some(Known::Pending) => return Err(Stop::Unknown),
            // A limit may have been learned since.
            Some(&Known::Done(Err(Stop::Unknown), guessed)) => guessed || !self.may_guess,
            Some(&Known::Done(known, _)) => return self.within_limits(value, known?),
        };
        self.steps += 1;
        if depth == DEEPEST || self.steps > MOST_STEPS {
            return Err(Stop::Unknown);
        }
        self.known.insert(value, Known::Pending);
        let before = (self.case.len(), self.trail.len(), self.limits.len());
        let may_guess = self.may_guess;
        // What has a bound of its own needs no guess.
        self.may_guess = may_guess && self.series(value).is_none();
        let computed = if is_unknown { Err(Stop::Unknown) } else { self.compute(value, depth + 1) };
        self.may_guess = may_guess;
        let result = match computed {
            Err(Stop::Unknown) => {
                // Cases of the arguments decide nothing now.
                self.limits.truncate(before.2);
                if self.case.len() > before.0 {
                    self.case.truncate(before.0);
                    for stale in self.trail.drain(before.1..) {
                        self.known.remove(&stale);
                    }
                }
                self.any_in_range(value, depth + 1)
            }
            other => other,
        };
        if result.is_ok() {
            self.trail.push(value);
        }
        self.known.insert(value, Known::Done(result, may_guess));
        self.within_limits(value, result?)
    }

    fn within_limits(&self, value: Value, bits: u64) -> Result<u64, Stop> {
        let allowed = self.limits.iter().all(|limit| limit.value != value || limit.allows(bits as u32));
        if allowed { Ok(bits) } else { Err(Stop::Impossible) }
    }

    fn series(&self, value: Value) -> Option<Series> {
        bounds::series(self.f, value, &self.limits, MOST_CASES)
    }

    fn any_in_range(&mut self, value: Value, depth: u32) -> Result<u64, Stop> {
        let (series, is_open) = match (self.series(value), bounds::stride(self.f, value)) {
            (Some(Series { count: 0, .. }), _) => return Err(Stop::Impossible),
            (Some(series), _) => (series, false),
            (None, Some((start, step))) if self.may_guess && self.in_address => {
                (Series { first: self.value(start, depth)? as u32, step, count: LONGEST_OPEN_TABLE }, true)
            }
            _ => return Err(Stop::Unknown),
        };
        let chosen = series.nth(self.choose(Question::Value(value), series.count, is_open));
        if chosen & !self.f.may_set(value) == 0 { Ok(chosen.into()) } else { Err(Stop::Impossible) }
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
                    let block = f.block_of(value);
                    let edge = self.choose(Question::Edge(block), args.len() as u32, false) as usize;
                    let from = f.predecessors(block)[edge];
                    bounds::on_edge(f, from, block, &mut self.limits);
                    bounds::before(f, self.cfg, from, &mut self.limits);
                    args[edge]
                });
                return self.value(arm, depth);
            }
            Op::Select => {
                let is_true = self.value(args[0], depth)? != 0;
                bounds::suppose(f, args[0], is_true, &mut self.limits);
                return self.value(if is_true { args[1] } else { args[2] }, depth);
            }
            // Some lane's value.
            Op::ReadFirst => {
                return match (self.value(args[0], depth), f.matches(args[0], Op::Select)) {
                    // A pointer that was loaded under EXEC is taken to be read from a lane that loaded it.
                    (Err(Stop::Unknown), Some([on, new, _]))
                        if self.may_guess && !self.in_address && !f[on].uniform && f.op(new) == Op::Extract =>
                    {
                        self.value(new, depth)
                    }
                    (known, _) => known,
                };
            }
            Op::Extract => return self.dword(args[0], inst.imm(), depth),
            _ if !inst.op.is(rdna_recomp_ir::op::PURE) => return self.dword(value, 0, depth),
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

    /// A dword of a vector, or of what a load gives from a table in the code or, if allowed, in guest memory.
    fn dword(&mut self, whole: Value, dword: u32, depth: u32) -> Result<u64, Stop> {
        let f = self.f;
        self.steps += 1;
        match f.op(whole) {
            _ if depth >= DEEPEST || self.steps > MOST_STEPS => return Err(Stop::Unknown),
            Op::Vector => return self.value(*f.args(whole).get(dword as usize).ok_or(Stop::Unknown)?, depth),
            Op::ScalarLoad => {}
            // Vector loads also read what shaders write.
            Op::Load if self.pointers.is_none() || self.may_guess => {}
            _ => return Err(Stop::Unknown),
        }
        let access = Access::from_imm(f[whole].imm());
        let outer = std::mem::replace(&mut self.in_address, true);
        let address = self.address(access, f.args(whole), 4 * u64::from(dword), depth + 1);
        self.in_address = outer;
        let (address, mut bytes) = (address? & ADDRESS_MASK, [0; 4]);
        let read = &mut bytes[..access.bytes.min(4) as usize];
        match self.code.find(address, self.pointers.is_some()).and_then(|(_, rest)| rest.get(..read.len())) {
            Some(own) => read.copy_from_slice(own),
            None if self.pointers.is_some_and(|given| given.memory.read(address, read)) => {}
            None => return Err(Stop::Unknown),
        }
        Ok(u32::from_le_bytes(bytes).into())
    }

    /// The address of the byte `within` of a plain load that is in range.
    fn address(&mut self, access: Access, args: &[Value], within: u64, depth: u32) -> Result<u64, Stop> {
        let (base, offset) = match access.space {
            _ if access.transfer != Transfer::Raw => return Err(Stop::Unknown),
            Space::ScalarGlobal | Space::Global | Space::Flat => {
                let base = self.value(args[arg::BASE], depth)? | self.value(args[arg::BASE_HIGH], depth)? << 32;
                (base, self.value(args[arg::OFFSET], depth)? + within)
            }
            Space::ScalarBuffer | Space::Buffer => {
                let mut descriptor = BufferDescriptor([0; 4]);
                for word in 0..if access.space == Space::Buffer { 4 } else { 3 } {
                    descriptor.0[word as usize] = self.dword(args[arg::BASE], word, depth)? as u32;
                }
                let mut offset = self.value(args[arg::INDEX], depth)? * u64::from(descriptor.stride()) + within;
                offset += self.value(args[arg::OFFSET], depth)? + self.value(args[arg::SCALAR_OFFSET], depth)?;
                let is_linear =
                    access.space == Space::ScalarBuffer || !(descriptor.is_swizzled() || descriptor.adds_lane());
                if !is_linear || offset + u64::from(access.bytes.min(4)) > descriptor.scalar_bytes() {
                    return Err(Stop::Unknown);
                }
                (descriptor.base(), offset)
            }
            _ => return Err(Stop::Unknown),
        };
        let is_scalar = matches!(access.space, Space::ScalarGlobal | Space::ScalarBuffer);
        Ok((if is_scalar { base & !3 } else { base }).wrapping_add(offset))
    }
}
