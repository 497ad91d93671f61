//! Evaluates the address that an indirect jump takes, for every case.
//!
//! A value that cannot be computed must have a small range: from its known bits, from a minimum, or from a branch that
//! guards the jump. Each value in that range is a case, as is each arm of a phi or select. An index with no bound is
//! tried from 0 while the entries lead to code, if guessing is allowed.
//!
//! A value that comes from the draw's data is also copied into a program, which `resolve` runs at later draws.

use rdna_recomp_abi::ADDRESS_MASK;
use rdna_recomp_ir::memory::{Access, Space, Transfer, arg};
use rdna_recomp_ir::{Block, Cfg, Function, Op, Ty, Value, evaluate};
use rdna_recomp_runtime::plan::{Register, Step};
use rdna_recomp_state::buffers::BufferDescriptor;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Code;
use super::bounds::{self, Limit, Series};
use super::targets::Finder;
use crate::Pointers;
use crate::body::JumpSite;

const MOST_CASES: u32 = 1 << 12;
/// Evaluation recurses at most this deep.
const DEEPEST: u32 = 96;
const MOST_STEPS: u32 = 1 << 18;
/// How many entries are read, in each direction, of a table whose index has no bound.
const LONGEST_OPEN_TABLE: u32 = 1 << 10;
/// Such a table ends where more entries in a row lead to no code.
const LONGEST_HOLE: u32 = 16;
/// What it costs to look at the code that a case leads to.
const TARGET_STEPS: u32 = 16;
const LARGEST_PHI_WEB: usize = 1 << 16;
const LONGEST_SHAPE: usize = 1 << 10;

pub struct Case {
    pub address: u64,
    /// How a draw works it out, if the search read a draw's data.
    pub register: Option<Register>,
}

impl Case {
    /// A table of pointers may have null ones.
    pub fn is_null(&self) -> bool {
        self.address == 0
    }
}

/// An address as a formula of one index, written out. Equal shapes have equal cases.
pub type Shape = Vec<u64>;

#[derive(Clone, Copy)]
struct Number {
    bits: u64,
    /// Where the program has it, if it depends on the draw's data.
    register: Option<Register>,
}

impl Number {
    fn fixed(bits: impl Into<u64>) -> Self {
        Self { bits: bits.into(), register: None }
    }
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
    /// It walks a table with no known end, and this many entries in a row have led to no code.
    misses: Option<u32>,
}

#[derive(Clone, Copy)]
enum Known {
    /// A value that depends on itself is unknown.
    Pending,
    /// What it is, and whether a guess was allowed.
    Done(Result<Number, Stop>, bool),
}

/// What the value in hand is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Target,
    /// A load's pointer or descriptor.
    Base,
    /// A load's index or offset.
    Offset,
}

pub struct Search<'a, 'code> {
    pub finder: &'a mut Finder,
    f: &'a Function,
    cfg: &'a Cfg,
    target: [Value; 2],
    code: &'a mut Code<'code>,
    pointers: Option<&'a Pointers<'a>>,
    may_guess: bool,
    role: Role,
    has_read_data: bool,
    /// What the branches before the jump show, then what this case does.
    limits: Vec<Limit>,
    guards: usize,
    case: Vec<Answer>,
    known: FxHashMap<Value, Known>,
    /// The values that this case has worked out, in order.
    trail: Vec<Value>,
    steps: u32,
}

impl<'a, 'code> Search<'a, 'code> {
    pub fn new(
        f: &'a Function,
        cfg: &'a Cfg,
        site: &JumpSite,
        code: &'a mut Code<'code>,
        finder: &'a mut Finder,
        pointers: Option<&'a Pointers<'a>>,
        may_guess: bool,
    ) -> Self {
        let (mut limits, case, known, trail, has_read_data, steps): (Vec<_>, _, _, _, _, _) = Default::default();
        bounds::before(f, cfg, site.block, &mut limits);
        let (target, role, guards) = (site.target, Role::Target, limits.len());
        Self {
            finder,
            f,
            cfg,
            target,
            code,
            pointers,
            may_guess,
            role,
            has_read_data,
            limits,
            guards,
            case,
            known,
            trail,
            steps,
        }
    }

    /// The cases, and whether they read guest memory, which the GPU may see changed.
    pub fn all(mut self) -> Option<(Vec<Case>, bool)> {
        self.case.clear();
        let cases = self.enumerate();
        self.finder.work += self.steps as usize;
        Some((cases?, self.has_read_data))
    }

    fn enumerate(&mut self) -> Option<Vec<Case>> {
        let mut cases = Vec::new();
        for _ in 0..MOST_CASES {
            let case = self.address();
            let open = self.case.iter().rposition(|answer| answer.misses.is_some());
            match (case, open) {
                _ if self.steps > MOST_STEPS => return None,
                (Err(Stop::Impossible), _) => {}
                (Ok(case), _) if case.is_null() => {
                    open.inspect(|&open| self.miss(open, LONGEST_HOLE));
                    cases.extend(case.register.is_some().then_some(case));
                }
                (Ok(case), _) if !self.may_guess || self.leads_to_code(case.address) => {
                    if let Some(Answer { chosen, misses, .. }) = open.map(|open| &mut self.case[open]) {
                        if (*chosen + 1) % LONGEST_OPEN_TABLE == 0 {
                            return None;
                        }
                        self.finder.was_bold |= misses.replace(0) != Some(0) || *chosen >= LONGEST_OPEN_TABLE;
                    }
                    cases.push(case);
                }
                (Ok(_), None) => {}
                (Err(Stop::Unknown), None) => return None,
                (Err(Stop::Unknown), Some(open)) if self.case[open].chosen == 0 => return None,
                (_, Some(open)) => self.miss(open, if self.finder.is_bold { LONGEST_HOLE } else { 0 }),
            }
            while self.case.pop_if(|answer| answer.chosen + 1 == answer.count).is_some() {}
            match self.case.last_mut() {
                Some(answer) => answer.chosen += 1,
                None => return (!cases.is_empty()).then_some(cases),
            }
        }
        None
    }

    /// Counts an entry of an open table that leads to no code. After too many, the walk turns round or ends.
    fn miss(&mut self, open: usize, allowed: u32) {
        self.case.truncate(open + 1);
        let Answer { chosen, misses, .. } = &mut self.case[open];
        if *misses.insert(misses.unwrap_or(0) + 1) > allowed {
            (*chosen, *misses) = (*chosen | (LONGEST_OPEN_TABLE - 1), Some(0));
        }
    }

    /// Works out the present case.
    fn address(&mut self) -> Result<Case, Stop> {
        self.known.clear();
        self.trail.clear();
        self.limits.truncate(self.guards);
        let halves = [self.value(self.target[0], 0)?, self.value(self.target[1], 0)?];
        let address = self.apply(Op::Pack, Ty::B64, Ty::B32, [halves[0], halves[1], Number::fixed(0u32)])?;
        let register = self.pointers.is_some().then(|| self.register(address));
        Ok(Case { address: address.bits & ADDRESS_MASK, register })
    }

    /// The shape of an address that depends on one bounded index.
    pub fn shape(&mut self) -> Option<Shape> {
        self.address().ok()?;
        let [Answer { question: Question::Value(index), count, .. }] = self.case[..] else { return None };
        let Series { first, step, .. } = self.series(index)?;
        let mut shape = [first, step, count, self.f.may_set(index)].map(u64::from).to_vec();
        let mut pending = self.target.to_vec();
        while let Some(value) = pending.pop() {
            let inst = self.f[value];
            match inst.op {
                _ if value == index => shape.push(u64::MAX),
                _ if shape.len() > LONGEST_SHAPE
                    || self.limits[..self.guards].iter().any(|limit| limit.value == value) =>
                {
                    return None;
                }
                Op::Phi => pending.push(self.only_source(value)?),
                op => {
                    let args = self.f.args(value);
                    let bits = inst.constant().unwrap_or(inst.imm().into());
                    shape.extend([op as u64, inst.ty as u64, args.len() as u64, bits]);
                    pending.extend(args);
                }
            }
        }
        Some(shape)
    }

    fn leads_to_code(&mut self, address: u64) -> bool {
        self.steps += TARGET_STEPS;
        self.code.is_routine(address, self.pointers.map(|given| given.memory))
    }

    fn answer(&self, question: Question) -> Option<u32> {
        self.case.iter().find(|answer| answer.question == question).map(|answer| answer.chosen)
    }

    fn choose(&mut self, question: Question, count: u32, is_open: bool) -> u32 {
        self.answer(question).unwrap_or_else(|| {
            self.case.push(Answer { question, chosen: 0, count, misses: is_open.then_some(0) });
            0
        })
    }

    fn register(&mut self, number: Number) -> Register {
        number.register.unwrap_or_else(|| self.finder.steps.intern(Step::Constant(number.bits)))
    }

    fn data(&mut self, bits: impl Into<u64>, step: Step) -> Number {
        Number { bits: bits.into(), register: Some(self.finder.steps.intern(step)) }
    }

    fn apply(&mut self, op: Op, result: Ty, operand: Ty, args: [Number; 3]) -> Result<Number, Stop> {
        let bits = evaluate(op, result, operand, args.map(|arg| arg.bits)).ok_or(Stop::Unknown)?;
        if args.iter().all(|arg| arg.register.is_none()) {
            return Ok(Number::fixed(bits));
        }
        let args = args.map(|arg| self.register(arg));
        Ok(self.data(bits, Step::Evaluate { op, result, operand, args }))
    }

    fn binary(&mut self, op: Op, x: Number, y: Number) -> Result<Number, Stop> {
        self.apply(op, Ty::B32, Ty::B32, [x, y, Number::fixed(0u32)])
    }

    fn value(&mut self, value: Value, depth: u32) -> Result<Number, Stop> {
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
            Ok(number) if !self.is_index_from_data(value, number) => Ok(number),
            Err(Stop::Impossible) => Err(Stop::Impossible),
            _ => {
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
        };
        if result.is_ok() {
            self.trail.push(value);
        }
        self.known.insert(value, Known::Done(result, may_guess));
        self.within_limits(value, result?)
    }

    /// Such an index has other values in other draws, so each that it can have is a case.
    fn is_index_from_data(&self, value: Value, number: Number) -> bool {
        number.register.is_some()
            && self.role == Role::Offset
            && self.f.ty(value) == Ty::B32
            && self.series(value).is_some()
    }

    fn within_limits(&self, value: Value, number: Number) -> Result<Number, Stop> {
        let allows = |limit: &Limit| limit.value != value || limit.allows(number.bits as u32);
        if number.register.is_some() || self.limits.iter().all(allows) { Ok(number) } else { Err(Stop::Impossible) }
    }

    fn series(&self, value: Value) -> Option<Series> {
        bounds::series(self.f, value, &self.limits, MOST_CASES)
    }

    fn any_in_range(&mut self, value: Value, depth: u32) -> Result<Number, Stop> {
        let question = Question::Value(value);
        match (self.series(value), bounds::stride(self.f, value)) {
            (Some(Series { count: 0, .. }), _) => Err(Stop::Impossible),
            (Some(series), _) => {
                let chosen = series.nth(self.choose(question, series.count, false));
                if chosen & !self.f.may_set(value) == 0 { Ok(Number::fixed(chosen)) } else { Err(Stop::Impossible) }
            }
            (None, Some((start, step))) if self.may_guess && self.role != Role::Target => {
                let start = self.value(start, depth)?;
                if step == 0 {
                    return Ok(start);
                }
                // What lies before a table in guest memory is another's.
                let directions = 1 + u32::from(self.finder.is_bold && self.pointers.is_none());
                let chosen = self.choose(question, directions * LONGEST_OPEN_TABLE, true);
                let index = chosen.checked_sub(LONGEST_OPEN_TABLE).map_or(chosen, |back| !back);
                let (ty, distance) = (self.f.ty(value), i64::from(index as i32) * i64::from(step as i32));
                self.apply(Op::Add, ty, ty, [start, Number::fixed(distance as u64 & ty.ones()), Number::fixed(0u32)])
            }
            _ => Err(Stop::Unknown),
        }
    }

    /// The one value that a web of phis merges, if it is only one: a register that a loop saves and restores.
    fn only_source(&mut self, phi: Value) -> Option<Value> {
        if let Some(&known) = self.finder.sources.get(&phi) {
            return known;
        }
        let (mut pending, mut seen, mut source) = (vec![phi], FxHashSet::default(), None);
        while let Some(mut value) = pending.pop() {
            self.finder.work += 1;
            value = self.finder.sources.get(&value).copied().flatten().unwrap_or(value);
            let is_phi = self.f.op(value) == Op::Phi;
            if seen.len() == LARGEST_PHI_WEB || !is_phi && *source.get_or_insert(value) != value {
                return *self.finder.sources.entry(phi).or_default();
            } else if is_phi && seen.insert(value) {
                pending.extend(self.f.args(value));
            }
        }
        self.finder.sources.extend(seen.into_iter().map(|member| (member, source)));
        source
    }

    fn compute(&mut self, value: Value, depth: u32) -> Result<Number, Stop> {
        let f = self.f;
        let (inst, args) = (f[value], f.args(value));
        let imm = inst.imm();
        let dword = |address: u64| (address >> (32 * (imm % 2))) as u32;
        match (inst.op, self.pointers) {
            (Op::Const, _) => inst.constant().map(Number::fixed).ok_or(Stop::Unknown),
            (Op::CodeAddress, None) => Ok(Number::fixed(dword(self.code.base(imm as usize / 2, false)))),
            (Op::CodeAddress, Some(_)) => {
                let step = self.code.origin(imm as usize / 2).map_or(Step::CodeAddress(imm), |base| Step::Evaluate {
                    op: if imm % 2 == 0 { Op::Low } else { Op::High },
                    result: Ty::B32,
                    operand: Ty::B64,
                    args: [base, Register::ZERO, Register::ZERO],
                });
                Ok(self.data(dword(self.code.base(imm as usize / 2, true)), step))
            }
            (Op::UserData, Some(given)) => {
                Ok(self.data(*given.user_data.get(imm as usize).ok_or(Stop::Unknown)?, Step::UserData(imm)))
            }
            (Op::UserDataAddress, Some(given)) if given.user_data_address != 0 => {
                Ok(self.data(dword(given.user_data_address), Step::UserDataAddress(imm)))
            }
            (Op::Phi, _) => {
                let arm = self.only_source(value).unwrap_or_else(|| {
                    let block = f.block_of(value);
                    let edge = self.choose(Question::Edge(block), args.len() as u32, false) as usize;
                    let from = f.predecessors(block)[edge];
                    bounds::on_edge(f, from, block, &mut self.limits);
                    bounds::before(f, self.cfg, from, &mut self.limits);
                    args[edge]
                });
                self.value(arm, depth)
            }
            (Op::Select, _) => {
                let condition = self.value(args[0], depth)?;
                let is_true = match (condition.register, f.constant(args[1]), f.constant(args[2])) {
                    (None, ..) => condition.bits != 0,
                    // A carry.
                    (_, Some(1), Some(0)) => {
                        let args = [condition, Number::fixed(1u32), Number::fixed(0u32)];
                        return self.apply(Op::Select, inst.ty, Ty::Bool, args);
                    }
                    _ => self.choose(Question::Value(args[0]), 2, false) != 0,
                };
                bounds::suppose(f, args[0], is_true, &mut self.limits);
                self.value(if is_true { args[1] } else { args[2] }, depth)
            }
            // Some lane's value.
            (Op::ReadFirst, _) => match (self.value(args[0], depth), f.matches(args[0], Op::Select)) {
                // A pointer that was loaded under EXEC is taken to be read from a lane that loaded it.
                (Err(Stop::Unknown), Some([on, new, _]))
                    if self.may_guess && self.role == Role::Target && !f[on].uniform && f.op(new) == Op::Extract =>
                {
                    self.value(new, depth)
                }
                (known, _) => known,
            },
            (Op::Extract, _) => self.dword(args[0], imm, depth),
            (op, _) if !op.is(rdna_recomp_ir::op::PURE) => self.dword(value, 0, depth),
            (op, _) if (1..=3).contains(&args.len()) => {
                let mut numbers = [0, 0, imm].map(Number::fixed);
                for (slot, &arg) in numbers.iter_mut().zip(args) {
                    *slot = self.value(arg, depth)?;
                }
                self.apply(op, inst.ty, f.ty(args[0]), numbers)
            }
            _ => Err(Stop::Unknown),
        }
    }

    /// A dword of a vector, or of what a load gives from a table in the code or, if allowed, in guest memory.
    fn dword(&mut self, whole: Value, dword: u32, depth: u32) -> Result<Number, Stop> {
        let f = self.f;
        self.steps += 1;
        match f.op(whole) {
            _ if depth >= DEEPEST || self.steps > MOST_STEPS => return Err(Stop::Unknown),
            Op::Vector => return self.value(*f.args(whole).get(dword as usize).ok_or(Stop::Unknown)?, depth),
            Op::ScalarLoad | Op::Load => {}
            _ => return Err(Stop::Unknown),
        }
        let (access, outer) = (Access::from_imm(f[whole].imm()), self.role);
        let place = self.locate(access, f.args(whole), 4 * dword, depth + 1);
        self.role = outer;
        let ([low, high, offset], address) = place?;
        let mut bytes = [0; 4];
        let read = &mut bytes[..access.bytes.min(4) as usize];
        let Some(given) = self.pointers else {
            read.copy_from_slice(self.code.constant(address, read.len(), !self.may_guess).ok_or(Stop::Unknown)?);
            return Ok(Number::fixed(u32::from_le_bytes(bytes)));
        };
        if read.len() < 4 || address % 4 != 0 || !given.memory.read(address, read) {
            return Err(Stop::Unknown);
        }
        self.has_read_data = true;
        let [low, high, offset] = [low, high, offset].map(|number| self.register(number));
        Ok(self.data(u32::from_le_bytes(bytes), Step::Read { address: [low, high], offset, dwords: 1 }))
    }

    /// The base's halves and the offset of the byte `within` of a plain load that is in range, and their sum.
    fn locate(&mut self, access: Access, args: &[Value], within: u32, depth: u32) -> Result<([Number; 3], u64), Stop> {
        let is_buffer = match access.space {
            _ if access.transfer != Transfer::Raw => return Err(Stop::Unknown),
            Space::ScalarGlobal | Space::Global | Space::Flat => false,
            Space::ScalarBuffer | Space::Buffer => true,
            _ => return Err(Stop::Unknown),
        };
        self.role = Role::Base;
        let mut words = [Number::fixed(0u32); 4];
        if is_buffer {
            for word in 0..if access.space == Space::Buffer { 4 } else { 3 } {
                words[word as usize] = self.dword(args[arg::BASE], word, depth)?;
            }
        } else {
            words[0] = self.value(args[arg::BASE], depth)?;
            words[1] = self.value(args[arg::BASE_HIGH], depth)?;
        }
        self.role = Role::Offset;
        let offset = self.value(args[arg::OFFSET], depth)?;
        let mut offset = self.binary(Op::Add, offset, Number::fixed(within))?;
        if is_buffer {
            let descriptor = BufferDescriptor(words.map(|word| word.bits as u32));
            let (index, more) = (self.value(args[arg::INDEX], depth)?, self.value(args[arg::SCALAR_OFFSET], depth)?);
            let record = self.binary(Op::Mul, index, Number::fixed(descriptor.stride()))?;
            offset = self.binary(Op::Add, offset, record).and_then(|sum| self.binary(Op::Add, sum, more))?;
            let is_linear =
                access.space == Space::ScalarBuffer || !(descriptor.is_swizzled() || descriptor.adds_lane());
            if !is_linear || offset.bits + u64::from(access.bytes.min(4)) > descriptor.scalar_bytes() {
                return Err(Stop::Unknown);
            }
        }
        let is_scalar = matches!(access.space, Space::ScalarGlobal | Space::ScalarBuffer);
        let base = (words[0].bits | words[1].bits << 32) & if is_scalar { !3 } else { !0 };
        Ok(([words[0], words[1], offset], base.wrapping_add(offset.bits) & ADDRESS_MASK))
    }
}
