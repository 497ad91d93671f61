//! Walks back from the shader's effects, gives a slot to each descriptor that the CPU can know, and removes what
//! the walk then does not reach.

mod images;

use rdna_recomp_abi::AnalysisOptions;
use rdna_recomp_host::{Feature, Host};
use rdna_recomp_ir::memory::{Access, Fence, Space, Transfer, Turn, arg};
use rdna_recomp_ir::op::EFFECT;
use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Terminator, Ty, Value};
use rdna_recomp_runtime::plan::{
    BufferKind, BufferSlot, ImageSlot, Pairing, Plan, SamplerSlot, TableSlot, alignment_of,
};
use rdna_recomp_runtime::plan::{Register, constants_bytes};
use rdna_recomp_runtime::resources::Usage;
use rdna_recomp_state::layouts::Layouts;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::slice::Slicer;
use super::{MemoryEffects, Planned, offsets};

/// A table behind a pointer is bound if the code cannot index past this. Otherwise the page table serves it.
const LONGEST_TABLE: u32 = 1 << 16;
/// NVIDIA's GPUs have few banks of constants, and read further uniform buffers as they do storage buffers.
const MOST_CONSTANT_BUFFERS: u32 = 12;

#[derive(PartialEq, Eq, Hash)]
enum Resource {
    /// The flag parts the scalar loads at varying offsets from the others.
    Buffer(BufferKind, [Register; 4], bool),
    Image([Register; 8]),
    Sampler([Register; 4]),
    Table(TableSlot),
    Parameter(Register),
}

struct Assigner<'a> {
    f: &'a mut Function,
    host: &'a Host,
    /// Whether `resolve` may take a table in guest memory for what the shader will find there.
    may_mirror: bool,
    uniform_constants: bool,
    /// The scalar loads that may see the shader's own writes.
    late_loads: FxHashSet<Value>,
    image_writes: images::Writes,
    pairings: FxHashSet<Pairing>,
    /// Each instruction's predecessor, once something has been inserted.
    previous: Table<Value, Option<Value>>,
    slicer: Slicer,
    plan: Plan,
    effects: MemoryEffects,
    /// Each resource's number in its list.
    numbers: FxHashMap<Resource, u32>,
    live: Table<Value, bool>,
    pending: Vec<Value>,
    /// Scalar loads and their parts wait, as the plan may yet come to read them for a descriptor.
    deferred: Vec<Value>,
}

/// What planning works for.
#[derive(Clone, Copy)]
pub struct Planning<'a> {
    pub cfg: &'a Cfg,
    pub layouts: Layouts,
    pub host: &'a Host,
    pub options: &'a AnalysisOptions,
}

/// Also gives those of the `late` scalar loads that the plan reads.
pub fn slots(mut function: Function, late: &[Value], planning: Planning<'_>) -> (Planned, Vec<Value>) {
    let (Planning { cfg, layouts, host, options }, f) = (planning, &mut function);
    let mut assigner = Assigner {
        host,
        may_mirror: !options.descriptors_on_gpu,
        uniform_constants: options.uniform_constants,
        late_loads: late.iter().copied().collect(),
        image_writes: Default::default(),
        pairings: Default::default(),
        previous: Table::default(),
        slicer: Slicer::new(f, !options.descriptors_on_gpu),
        plan: Plan { layouts, ..Plan::default() },
        effects: MemoryEffects::default(),
        numbers: FxHashMap::with_capacity_and_hasher(14, Default::default()),
        live: Table::filled(f.value_count() + 64, false),
        pending: Vec::with_capacity(64),
        deferred: Vec::new(),
        f,
    };
    assigner.find_image_writes(cfg);
    assigner.walk();
    let Assigner { f, slicer, mut plan, effects, live, .. } = assigner;
    plan.loads = slicer.kept_loads();
    for block in f.blocks() {
        f.retain(block, |value| live.get(value) == Some(&true));
    }
    if effects.ordered_counters.is_some() {
        finish_turns(f);
    }
    let read = late.iter().copied().filter(|&load| slicer.computes(load)).collect();
    plan.program = slicer.steps.finish();
    if options.uniform_constants && host.has(Feature::UniformBufferStandardLayout) && !effects.may_change_constants() {
        let suitable = plan.buffers.iter_mut().filter(|slot| slot.suits_uniform_buffer(host));
        // The parameter block and the window may need one each.
        suitable
            .take(host.limits.uniform_buffers.saturating_sub(2).min(MOST_CONSTANT_BUFFERS) as usize)
            .for_each(|slot| slot.is_constants = true);
    }
    plan.place_parameters(host);
    (Planned { function, plan, effects }, read)
}

/// A wave that ends holds up no later one, whether it has counted or not.
fn finish_turns(f: &mut Function) {
    for block in f.blocks() {
        let is_reached = block == Block::ENTRY || !f.predecessors(block).is_empty();
        if is_reached && *f.terminator(block) == Terminator::Return {
            f.append(block, Op::Turn, Ty::Void, &[], Turn::FinishWave.to_imm());
        }
    }
}

impl Assigner<'_> {
    fn walk(&mut self) {
        for block in self.f.blocks() {
            let mut next = self.f.first(block);
            while let Some(value) = next {
                if self.f.op(value).is(EFFECT) {
                    self.reach(value);
                    self.drain();
                }
                next = self.f.next(value);
            }
            if let Some(condition) = self.f.terminator(block).condition() {
                self.reach(condition);
            }
        }
        self.drain();
        while let Some(value) = self.deferred.pop() {
            self.scalar_data(value);
            self.drain();
        }
    }

    #[inline]
    fn reach(&mut self, value: Value) {
        if !std::mem::replace(self.live.reach(value, false), true) {
            self.pending.push(value);
        }
    }

    #[inline(always)]
    fn reach_args(&mut self, value: Value) {
        let (f, live, pending) = (&*self.f, &mut self.live, &mut self.pending);
        for &arg in f.args(value) {
            if !std::mem::replace(live.reach(arg, false), true) && f.op(arg) != Op::Const {
                pending.push(arg);
            }
        }
    }

    fn drain(&mut self) {
        while let Some(value) = self.pending.pop() {
            match self.f.op(value) {
                Op::Load | Op::Store | Op::Atomic => self.access(value),
                Op::ImageRead | Op::ImageQuad | Op::ImageWrite => self.image(value),
                Op::Barrier => self.effects.has_barriers = true,
                Op::Turn => self.effects.add_turn(Turn::from_imm(self.f[value].imm())),
                Op::Fence => self.effects.add_fence(Fence::from_number(self.f[value].imm())),
                Op::UserData | Op::Register | Op::CodeAddress | Op::UserDataAddress => self.make_parameter(value),
                op if op == Op::ScalarLoad
                    || (op == Op::Extract && self.f.op(self.f.args(value)[0]) == Op::ScalarLoad) =>
                {
                    self.deferred.push(value);
                    continue;
                }
                _ => {}
            }
            self.reach_args(value);
        }
    }

    /// A dword that the plan reads anyway needs no binding. Others stay loads, as the GPU may have written them.
    fn scalar_data(&mut self, value: Value) {
        let register = if self.f.ty(value) == Ty::B32 { self.slicer.value(self.f, value) } else { None };
        if register.is_some_and(|register| self.slicer.steps.is_kept(register)) {
            self.make_parameter(value);
        } else if self.f.op(value) == Op::ScalarLoad {
            self.access(value);
        }
        self.reach_args(value);
    }

    fn make_parameter(&mut self, value: Value) {
        if let Some(register) = self.slicer.value(self.f, value) {
            let index = self.number(Resource::Parameter(register));
            self.f.replace(value, Op::Parameter, &[], index);
        }
    }

    fn number(&mut self, resource: Resource) -> u32 {
        fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
            list.push(item);
            list.len() as u32 - 1
        }
        let (plan, slicer) = (&mut self.plan, &mut self.slicer);
        *self.numbers.entry(resource).or_insert_with_key(|resource| {
            let (registers, number): (&[Register], _) = match resource {
                Resource::Buffer(kind, words, _) => (words, push(&mut plan.buffers, BufferSlot::new(*kind, *words))),
                Resource::Image(words) => (
                    words,
                    push(
                        &mut plan.images,
                        ImageSlot { uses: Default::default(), words: *words, sees_unplanned_writes: false },
                    ),
                ),
                Resource::Sampler(words) => {
                    (words, push(&mut plan.samplers, SamplerSlot { words: *words, has_unknown_image: false }))
                }
                Resource::Table(table) => {
                    slicer.steps.keep(&[table.start.0]);
                    (&table.base, push(&mut plan.sampling.tables, *table))
                }
                Resource::Parameter(register) => (std::slice::from_ref(register), push(&mut plan.values, *register)),
            };
            slicer.steps.keep(registers);
            number
        })
    }

    /// Records an access's alignment in it, and puts a slot's number in place of its base where there can be one.
    fn access(&mut self, value: Value) {
        let (op, mut access) = (self.f.op(value), Access::from_imm(self.f[value].imm()));
        let mut args = SmallVec::<[Value; 8]>::from_slice(self.f.args(value));
        let words = match access.space {
            Space::Buffer => self.slicer.vector(self.f, args[arg::BASE]).map(|words| (BufferKind::Vector, words)),
            Space::ScalarBuffer => self.slicer.vector(self.f, args[arg::BASE]).map(|words| (BufferKind::Scalar, words)),
            Space::ScalarGlobal => self.pointer(&mut args).map(|words| (BufferKind::Pointer, words)),
            _ => None,
        };
        access.alignment = access.alignment.max(self.alignment(access, &args));
        // Working out a range takes time, and only these gain by it.
        let is_sized = !matches!(access.space, Space::Buffer | Space::Global) || access.indexed;
        let bounds = if is_sized {
            offsets::bounds(self.f, args[arg::OFFSET])
        } else {
            offsets::rough_bounds(self.f, args[arg::OFFSET])
        };
        self.effects.add(op, access, bounds[1]);
        self.effects.has_unplanned_writes |= words.is_none() && op.is(EFFECT) && access.space.is_guest_memory();

        if let Some((kind, words)) = words {
            // A uniform buffer checks its range coarsely, so an indexed array may need a storage buffer. The constants
            // beside it should not go there too.
            let is_indexed =
                self.uniform_constants && kind == BufferKind::Scalar && bounds[1] >= constants_bytes(self.host);
            let slot = self.number(Resource::Buffer(kind, words, is_indexed));
            if kind == BufferKind::Vector && self.f.entry.scratch_bytes != 0 {
                self.plan.has_scratch = true;
                access.likely_scratch = self.looks_like_scratch(&args);
                self.plan.buffers[slot as usize].expects_scratch |= access.likely_scratch;
            }
            let usage = Usage { read: op != Op::Store, write: op.is(EFFECT) };
            let scalar_offset =
                if kind == BufferKind::Vector { offsets::bounds(self.f, args[arg::SCALAR_OFFSET])[1] } else { 0 };
            self.plan.buffers[slot as usize].add(access, usage, bounds, scalar_offset);
            args[arg::BASE] = self.f.add_constant(Ty::B32, Some(slot.into()));
            if kind == BufferKind::Pointer {
                // From here on it is a scalar buffer that is never out of range.
                access.space = Space::ScalarBuffer;
                args[arg::INDEX] = Value::ZERO;
                args.insert(arg::SCALAR_OFFSET, Value::ZERO);
            }
        }
        self.f.replace(value, op, &args, access.to_imm());
    }

    fn alignment(&self, access: Access, args: &[Value]) -> u32 {
        let wanted = if let Transfer::Formatted { .. } = access.transfer { 16 } else { alignment_of(access.bytes) };
        let of = |at: usize| offsets::alignment(self.f, args[at], wanted);
        match access.space {
            Space::Buffer => of(arg::OFFSET).min(of(arg::SCALAR_OFFSET)),
            _ => of(arg::OFFSET),
        }
    }

    /// Whether the wave's scratch offset is in an access's base or scalar offset. This only chooses what the default
    /// key stands for: `resolve` goes by the descriptor.
    fn looks_like_scratch(&self, args: &[Value]) -> bool {
        let base = self.f.matches::<4>(args[arg::BASE], Op::Vector).map(|words| words[0]);
        base.into_iter().chain([args[arg::SCALAR_OFFSET]]).any(|value| offsets::has_scratch_offset(self.f, value))
    }

    /// The words of a slot for a scalar access through a pointer. Moves what the CPU knows of the offset there.
    fn pointer(&mut self, args: &mut [Value]) -> Option<[Register; 4]> {
        let low = self.slicer.value(self.f, args[arg::BASE])?;
        let high = self.slicer.value(self.f, args[arg::BASE_HIGH])?;
        let [lowest, highest] = offsets::bounds(self.f, args[arg::OFFSET]);
        let mut known = Register::ZERO;
        if highest - lowest > LONGEST_TABLE {
            let (variable, constant) = offsets::split(self.f, args[arg::OFFSET]);
            match self.slicer.value(self.f, variable).filter(|_| (constant as i32) >= 0) {
                Some(register) => {
                    known = register;
                    args[arg::OFFSET] = self.f.add_constant(Ty::B32, Some(constant.into()));
                }
                None if self.host.has(Feature::BufferDeviceAddress) => return None,
                None => {}
            }
        }
        Some([low, high, known, Register::ZERO])
    }
}
