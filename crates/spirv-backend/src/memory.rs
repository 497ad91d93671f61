//! Arrays in every storage class, and loads, stores and atomics on their elements.

use rdna_recomp_host::Quirks;
use rdna_recomp_ir::memory::{Array, Element, Fence, Qualifiers, Storage, Update};
use rdna_recomp_ir::{Global, GlobalId, Op as Ir, Value};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};
use spirv::{AddressingModel, Capability, Decoration, MemoryAccess, MemorySemantics, Op, Scope, StorageClass};

use crate::kind::{Kind, Scalar};
use crate::module::{Id, Module};
use crate::writer::{Typed, Writer};

const DWORDS_PER_VECTOR: u32 = 4;

/// A pointer to an element.
struct Pointer {
    id: Id,
    array: Array,
    /// What the element is in memory, and in a value.
    stored: Kind,
    held: Kind,
}

/// An array, its address if it has one, and an index.
type Place = (GlobalId, [Value; 2]);

/// The elements that have been stored to, for [`Quirks::DROPS_STORES_BEFORE_ATOMICS`]. Code counts in the order in which
/// it is written, since a driver may join blocks.
#[derive(Default)]
pub struct Stores {
    since_atomic: SmallVec<[Place; 8]>,
    before_atomic: FxHashSet<Place>,
}

#[inline]
pub fn write(w: &mut Writer<'_>, value: Value) -> Option<Typed> {
    let (inst, mut args) = (w.f[value], w.f.args(value));
    Some(match inst.op {
        Ir::ArrayLoad | Ir::ArrayConstant => {
            let pointer = pointer(w, GlobalId(inst.imm()), &mut args)?;
            if pointer.array.storage.is_coherent()
                && pointer.stored == Kind::U32
                && w.host.has_quirk(Quirks::DROPS_VOLATILE)
            {
                let operands =
                    [pointer.id, w.module.u32(Scope::Device as u32), w.module.u32(MemorySemantics::RELAXED.bits())];
                return Some(w.op(Op::AtomicLoad, Kind::U32, &operands));
            }
            // The guest may be waiting for a coherent value to change.
            let loaded = w.op(Op::Load, pointer.stored, &pointer.operands(None, pointer.array.storage.is_coherent()));
            if pointer.stored == pointer.held { loaded } else { w.op(Op::UConvert, pointer.held, &[loaded.id]) }
        }
        Ir::ArrayStore => {
            let place = (GlobalId(inst.imm()), [args[0], args[args.len() - 2]]);
            let pointer = pointer(w, GlobalId(inst.imm()), &mut args)?;
            let data = w.get(args[0], pointer.held);
            let data =
                if pointer.stored == pointer.held { data } else { w.op(Op::UConvert, pointer.stored, &[data]).id };
            let is_volatile = w.host.has_quirk(Quirks::DROPS_STORES_BEFORE_ATOMICS) && {
                w.stores.since_atomic.push(place);
                w.stores.before_atomic.contains(&place)
            };
            w.effect(Op::Store, &pointer.operands(Some(data), is_volatile))
        }
        Ir::ArrayAtomic => {
            let (update, global) = Update::split(inst.imm());
            let pointer = pointer(w, global, &mut args)?;
            w.stores.before_atomic.extend(w.stores.since_atomic.drain(..));
            let scope = if let Storage::Shared(_) = pointer.array.storage { Scope::Workgroup } else { Scope::Device };
            atomic(w, update, Typed { id: pointer.id, kind: pointer.held }, scope, args)?
        }
        Ir::ArrayLength => {
            let variable = variable(w, GlobalId(inst.imm()))?;
            w.op(Op::ArrayLength, Kind::U32, &[variable, 0])
        }
        Ir::MemoryBarrier => barrier(w, Fence::from_number(inst.imm())),
        _ => return None,
    })
}

/// A relaxed atomic through `pointer`, whose kind is that of what it points to.
pub fn atomic(w: &mut Writer<'_>, update: Update, pointer: Typed, scope: Scope, args: &[Value]) -> Option<Typed> {
    let op = match update {
        Update::Swap => Op::AtomicExchange,
        Update::CompareSwap => Op::AtomicCompareExchange,
        Update::Add => Op::AtomicIAdd,
        Update::Sub => Op::AtomicISub,
        Update::SMin => Op::AtomicSMin,
        Update::UMin => Op::AtomicUMin,
        Update::SMax => Op::AtomicSMax,
        Update::UMax => Op::AtomicUMax,
        Update::And => Op::AtomicAnd,
        Update::Or => Op::AtomicOr,
        Update::Xor => Op::AtomicXor,
        _ => return None,
    };
    if pointer.kind.scalar.bits() == 64 {
        w.module.capability(Capability::Int64Atomics);
    }
    let relaxed = w.module.u32(MemorySemantics::RELAXED.bits());
    let mut operands: SmallVec<[Id; 6]> = smallvec![pointer.id, w.module.u32(scope as u32)];
    // There is one set of semantics for each outcome.
    operands.extend(args.iter().map(|_| relaxed));
    operands.extend(w.get_all(args, pointer.kind));
    Some(w.op(op, pointer.kind, &operands))
}

fn barrier(w: &mut Writer<'_>, fence: Fence) -> Typed {
    let (scope, order) = match fence {
        Fence::Release => (Scope::Device, MemorySemantics::RELEASE),
        Fence::AcquireGroup => (Scope::Workgroup, MemorySemantics::ACQUIRE),
        Fence::AcquireDevice | Fence::AcquireScalar => (Scope::Device, MemorySemantics::ACQUIRE),
    };
    let (scope, shared) = match w.f.entry.model.has_workgroups() {
        true => (scope, MemorySemantics::WORKGROUP_MEMORY),
        false => (Scope::Device, MemorySemantics::RELAXED),
    };
    let semantics = order | shared | MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY;
    let operands = [w.module.u32(scope as u32), w.module.u32(semantics.bits())];
    w.effect(Op::MemoryBarrier, &operands)
}

impl Pointer {
    /// Those of a load, or of a store of `data`.
    fn operands(&self, data: Option<Id>, is_volatile: bool) -> SmallVec<[u32; 4]> {
        let mut operands = smallvec![self.id];
        data.into_iter().for_each(|data| operands.push(data));
        let volatile = |wanted: bool| if wanted { MemoryAccess::VOLATILE } else { MemoryAccess::NONE };
        match self.array.storage {
            Storage::Device { coherent } => {
                let access = volatile(coherent || is_volatile) | MemoryAccess::ALIGNED;
                operands.extend([access.bits(), self.array.element.bytes()]);
            }
            _ if is_volatile => operands.push(volatile(true).bits()),
            _ => {}
        }
        operands
    }
}

fn array(w: &Writer<'_>, global: GlobalId) -> Option<Array> {
    if let Global::Array(array) = w.f.globals[global] { Some(array) } else { None }
}

fn class(storage: Storage) -> StorageClass {
    match storage {
        Storage::Buffer { .. } | Storage::Launch(_) => StorageClass::StorageBuffer,
        Storage::Device { .. } => StorageClass::PhysicalStorageBuffer,
        Storage::Shared(_) => StorageClass::Workgroup,
        Storage::Private(_) => StorageClass::Private,
        Storage::PushConstants { .. } => StorageClass::PushConstant,
        Storage::Uniform { .. } | Storage::Constants { .. } => StorageClass::Uniform,
    }
}

fn stored_kind(element: Element) -> Kind {
    match element {
        Element::Byte => Kind::of(Scalar::U8, 1),
        Element::Short => Kind::of(Scalar::U16, 1),
        _ => Kind::integer(element.ty()),
    }
}

/// Takes the arguments that name the element from the front of `args`.
fn pointer(w: &mut Writer<'_>, global: GlobalId, args: &mut &[Value]) -> Option<Pointer> {
    let array = array(w, global)?;
    let base = match array.storage {
        Storage::Device { .. } => {
            // No bit cast may name a type that the module has only for storage.
            let is_whole = array.element.bytes() < 4 || w.joins_by_shifting();
            let (op, kind) = if is_whole { (Op::ConvertUToPtr, Kind::U64) } else { (Op::Bitcast, Kind::U32X2) };
            let (pointer_type, address) = (variable(w, global)?, w.get(*args.split_off_first()?, kind));
            w.raw(op, pointer_type, &[address])
        }
        _ => variable(w, global)?,
    };
    let index = *args.split_off_first()?;
    let chain: &[Id] = match array.storage {
        Storage::Shared(_) | Storage::Private(_) => &[base, w.int(index)],
        Storage::Uniform { .. } => {
            let index = w.f.constant(index)? as u32;
            &[
                base,
                w.int(Value::ZERO),
                w.module.u32(index / DWORDS_PER_VECTOR),
                w.module.u32(index % DWORDS_PER_VECTOR),
            ]
        }
        _ => &[base, w.int(Value::ZERO), w.int(index)],
    };
    let stored = stored_kind(array.element);
    let pointee = w.module.kind(stored);
    let pointer_type = w.module.pointer(class(array.storage), pointee);
    Some(Pointer {
        id: w.raw(Op::AccessChain, pointer_type, chain),
        array,
        stored,
        held: Kind::integer(array.element.ty()),
    })
}

/// The array's variable; for device memory, which has none, the type of a pointer to it.
fn variable(w: &mut Writer<'_>, global: GlobalId) -> Option<Id> {
    let array = array(w, global)?;
    Some(w.global(global, |w| declare(&mut w.module, array)))
}

fn declare(module: &mut Module, Array { storage, element }: Array) -> Id {
    let pointee = match storage {
        Storage::Buffer { .. } | Storage::Launch(_) | Storage::Device { .. } => unsized_block(module, element),
        Storage::Shared(length) | Storage::Private(length) => {
            let operands = [module.kind(stored_kind(element)), module.u32(length)];
            module.intern_type(Op::TypeArray, &operands)
        }
        Storage::PushConstants { offset, dwords } => sized_block(module, Element::Dword, dwords, offset),
        Storage::Constants { bytes, .. } => sized_block(module, element, bytes / element.bytes(), 0),
        Storage::Uniform { dwords, .. } => sized_block(module, Element::Vec4, dwords.div_ceil(DWORDS_PER_VECTOR), 0),
    };
    if let Storage::Device { .. } = storage {
        module.capability(Capability::PhysicalStorageBufferAddresses);
        module.addressing = AddressingModel::PhysicalStorageBuffer64;
        return module.pointer(class(storage), pointee);
    }
    let variable = module.variable(class(storage), pointee, None);
    if let Storage::Buffer { set, binding, .. }
    | Storage::Uniform { set, binding, .. }
    | Storage::Constants { set, binding, .. } = storage
    {
        module.decorate(variable, Decoration::DescriptorSet, &[set]);
        module.decorate(variable, Decoration::Binding, &[binding]);
    }
    if let Storage::Buffer { qualifiers: Qualifiers { read_only, aliased, coherent }, .. } = storage {
        let sharing = if aliased { Decoration::Aliased } else { Decoration::Restrict };
        for (present, decoration) in
            [(read_only, Decoration::NonWritable), (true, sharing), (coherent, Decoration::Coherent)]
        {
            if present {
                module.decorate(variable, decoration, &[]);
            }
        }
    }
    variable
}

fn unsized_block(module: &mut Module, element: Element) -> Id {
    match element {
        Element::Byte => module.capability(Capability::StorageBuffer8BitAccess),
        Element::Short => module.capability(Capability::StorageBuffer16BitAccess),
        _ => {}
    }
    let (element_type, first_new) = (module.kind(stored_kind(element)), module.bound);
    let array = module.intern_type(Op::TypeRuntimeArray, &[element_type]);
    let block = module.intern_type(Op::TypeStruct, &[array]);
    if block >= first_new {
        lay_out(module, block, array, element, 0);
    }
    block
}

fn sized_block(module: &mut Module, element: Element, length: u32, offset: u32) -> Id {
    let operands = [module.kind(stored_kind(element)), module.u32(length)];
    let array = module.new_type(Op::TypeArray, &operands);
    let block = module.new_type(Op::TypeStruct, &[array]);
    lay_out(module, block, array, element, offset);
    block
}

fn lay_out(module: &mut Module, block: Id, array: Id, element: Element, offset: u32) {
    module.decorate(array, Decoration::ArrayStride, &[element.bytes()]);
    module.decorate(block, Decoration::Block, &[]);
    module.decorate_member(block, 0, Decoration::Offset, &[offset]);
}
