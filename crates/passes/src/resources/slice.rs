//! Copies the IR that computes a value into the plan's program, if the CPU can know that value.
//!
//! Equal steps are merged, so two loads of one descriptor are one value here, and so is a phi of them.

use rdna_recomp_ir::memory::{Access, Space, arg};
use rdna_recomp_ir::op::PURE;
use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Terminator, Ty, Value, evaluate};
use smallvec::{SmallVec, smallvec};

use rdna_recomp_runtime::plan::{ProgramBuilder, Register, Step};

/// Larger webs of phis, and joins of more edges, are left to the GPU.
const MOST_PHIS: usize = 32;

const UNSEEN: Register = Register(u32::MAX);
const ON_GPU: Register = Register(u32::MAX - 1);

/// Why a value has no register.
enum Stop {
    /// This one must be tried first.
    Needs(Value),
    OnGpu,
}

type Attempt<T = Register> = Result<T, Stop>;

pub struct Slicer {
    reads_memory: bool,
    registers: Table<Value, Register>,
    pub steps: ProgramBuilder,
    /// Each load that has a register, with its guest offset.
    loads: Vec<(Register, u32)>,
    /// Few shaders choose a descriptor by branching, so this is made on demand.
    cfg: Option<Cfg>,
}

impl Slicer {
    pub fn new(f: &Function, reads_memory: bool) -> Self {
        let mut slicer = Self {
            reads_memory,
            registers: Table::filled(f.value_count(), UNSEEN),
            steps: ProgramBuilder::default(),
            loads: Vec::new(),
            cfg: None,
        };
        slicer.steps.intern(Step::Constant(0));
        slicer
    }

    /// The register of a scalar, or the first of a load's. It is computed only once it is kept in `steps`.
    pub fn value(&mut self, f: &Function, root: Value) -> Option<Register> {
        match self.known(root) {
            Err(Stop::Needs(_)) => {}
            known => return known.ok(),
        }
        let (mut stack, mut next) = (SmallVec::<[Value; 16]>::new(), Some(root));
        while let Some(value) = next {
            // A value that is met again on the way to itself changes from round to round of a loop.
            *self.registers.reach(value, UNSEEN) = ON_GPU;
            next = match self.attempt(f, value) {
                Err(Stop::Needs(first)) => {
                    stack.push(value);
                    Some(first)
                }
                result => {
                    self.registers[value] = result.unwrap_or(ON_GPU);
                    stack.pop()
                }
            };
        }
        self.known(root).ok()
    }

    /// The registers of a `Vec4`.
    pub fn vector(&mut self, f: &Function, value: Value) -> Option<[Register; 4]> {
        loop {
            match self.known_vector(f, value) {
                Err(Stop::Needs(first)) => self.value(f, first)?,
                result => return result.ok(),
            };
        }
    }

    /// Whether the program, as kept so far, computes `value`.
    pub fn computes(&self, value: Value) -> bool {
        self.known(value).is_ok_and(|register| self.steps.is_kept(register))
    }

    /// The loads that the program makes, as `Plan::loads` lists them.
    pub fn kept_loads(&self) -> Vec<(Register, u32)> {
        self.loads.iter().copied().filter(|&(register, _)| self.steps.is_kept(register)).collect()
    }

    fn known(&self, value: Value) -> Attempt {
        match self.registers.get(value).copied().unwrap_or(UNSEEN) {
            UNSEEN => Err(Stop::Needs(value)),
            ON_GPU => Err(Stop::OnGpu),
            register => Ok(register),
        }
    }

    fn known_vector(&self, f: &Function, value: Value) -> Attempt<[Register; 4]> {
        if let Some([x, y, z, w]) = f.matches(value, Op::Vector) {
            return Ok([self.known(x)?, self.known(y)?, self.known(z)?, self.known(w)?]);
        }
        let first = self.known(value)?;
        Ok(std::array::from_fn(|at| first.plus(at)))
    }

    fn attempt(&mut self, f: &Function, value: Value) -> Attempt {
        let (inst, args) = (f[value], f.args(value));
        let step = match inst.op {
            Op::ScalarLoad => {
                let step = self.load(f, Access::from_imm(inst.imm()), args)?;
                self.loads.push((self.steps.intern(step), f.offset(value)));
                step
            }
            // Only loads have consecutive registers.
            _ if inst.ty.components() > 1 => return Err(Stop::OnGpu),
            Op::Const => Step::Constant(inst.constant().unwrap_or(0)),
            Op::Undef | Op::ScratchOffset => return Ok(Register::ZERO),
            Op::UserData => Step::UserData(inst.imm()),
            Op::Register => Step::Register(inst.imm()),
            Op::CodeAddress => Step::CodeAddress(inst.imm()),
            Op::UserDataAddress => Step::UserDataAddress(inst.imm()),
            Op::Extract => return Ok(self.known(args[0])?.plus(inst.imm() as usize)),
            Op::ReadFirst | Op::ReadLane => return self.known(args[0]),
            Op::Phi => return self.phi(f, value),
            Op::Select => {
                let arms = [self.known(args[1])?, self.known(args[2])?];
                return self.select(args[0], inst.ty, arms);
            }
            op if op.is(PURE) && (1..=3).contains(&args.len()) => {
                let operand = f.ty(args[0]);
                evaluate(op, inst.ty, operand, [0; 3]).ok_or(Stop::OnGpu)?;
                let mut registers =
                    [Register::ZERO, Register::ZERO, self.steps.intern(Step::Constant(inst.imm().into()))];
                for (register, &arg) in registers.iter_mut().zip(args) {
                    *register = self.known(arg)?;
                }
                Step::Evaluate { op, result: inst.ty, operand, args: registers }
            }
            _ => return Err(Stop::OnGpu),
        };
        Ok(self.steps.intern(step))
    }

    fn load(&self, f: &Function, access: Access, args: &[Value]) -> Attempt<Step> {
        if access.coherent || !self.reads_memory {
            return Err(Stop::OnGpu);
        }
        let (offset, dwords) = (self.known(args[arg::OFFSET])?, access.bytes as u8 / 4);
        match access.space {
            Space::ScalarBuffer => {
                Ok(Step::BufferRead { descriptor: self.known_vector(f, args[arg::BASE])?, offset, dwords })
            }
            Space::ScalarGlobal => Ok(Step::Read {
                address: [self.known(args[arg::BASE])?, self.known(args[arg::BASE_HIGH])?],
                offset,
                dwords,
            }),
            _ => Err(Stop::OnGpu),
        }
    }

    fn select(&mut self, condition: Value, ty: Ty, [if_true, if_false]: [Register; 2]) -> Attempt {
        if if_true == if_false {
            return Ok(if_true);
        }
        let args = [self.known(condition)?, if_true, if_false];
        Ok(self.steps.intern(Step::Evaluate { op: Op::Select, result: ty, operand: Ty::Bool, args }))
    }

    fn phi(&mut self, f: &Function, phi: Value) -> Attempt {
        if let Some(only) = self.only_source(f, phi)? {
            return Ok(only);
        }
        let block = f.block_of(phi);
        let mut edges: SmallVec<[(Block, Register); 4]> = smallvec![];
        for (&from, &arg) in f.predecessors(block).iter().zip(f.args(phi)) {
            if arg != phi && f.op(arg) != Op::Undef {
                edges.push((from, self.known(arg)?));
            }
        }
        let cfg = self.cfg.take().unwrap_or_else(|| Cfg::new(f));
        let sound = cfg.reducible && edges.iter().all(|&(from, _)| cfg.reaches(from) && !cfg.goes_back(from, block));
        let result = if sound { self.choose(f, &cfg, phi, &edges) } else { Err(Stop::OnGpu) };
        self.cfg = Some(cfg);
        result
    }

    /// The one value that flows into a web of phis, if there is only one.
    fn only_source(&self, f: &Function, phi: Value) -> Attempt<Option<Register>> {
        let mut web: SmallVec<[Value; 8]> = smallvec![phi];
        let (mut source, mut visited) = (None, 0);
        while let Some(&member) = web.get(visited) {
            visited += 1;
            if web.len() > MOST_PHIS || f.args(member).len() > MOST_PHIS {
                return Err(Stop::OnGpu);
            }
            for &arg in f.args(member) {
                let register = match (f.op(arg), self.known(arg)) {
                    (Op::Undef, _) => continue,
                    (Op::Phi, Err(_)) => {
                        if !web.contains(&arg) {
                            web.push(arg);
                        }
                        continue;
                    }
                    (_, known) => known?,
                };
                if *source.get_or_insert(register) != register {
                    return Ok(None);
                }
            }
        }
        Ok(source)
    }

    /// Turns the edges into a phi's block into selects on the branches that tell them apart.
    ///
    /// Each level of the recursion has fewer edges, and there are at most [`MOST_PHIS`].
    fn choose(&mut self, f: &Function, cfg: &Cfg, phi: Value, edges: &[(Block, Register)]) -> Attempt {
        let &(_, first) = edges.first().ok_or(Stop::OnGpu)?;
        if edges.iter().all(|&(_, register)| register == first) {
            return Ok(first);
        }
        let fork = cfg.dominators.common(edges.iter().map(|&(from, _)| from)).ok_or(Stop::OnGpu)?;
        let &Terminator::Branch(condition, targets) = f.terminator(fork) else { return Err(Stop::OnGpu) };
        let sides = targets.map(|target| -> SmallVec<[_; 4]> {
            let only_way = f.predecessors(target).iter().all(|&from| from == fork || cfg.goes_back(from, target));
            let follows = |from| match from == fork {
                true => target == f.block_of(phi),
                false => only_way && cfg.dominators.dominates(target, from),
            };
            edges.iter().copied().filter(|&(from, _)| follows(from)).collect()
        });
        if sides.iter().any(|side| side.is_empty()) || sides[0].len() + sides[1].len() != edges.len() {
            return Err(Stop::OnGpu);
        }
        let arms = [self.choose(f, cfg, phi, &sides[0])?, self.choose(f, cfg, phi, &sides[1])?];
        self.select(condition, f.ty(phi), arms)
    }
}
