//! The module's bindings, its parameter block, and the regions that lie in them.

use rdna_recomp_abi::Layout;
use rdna_recomp_host::Feature;
use rdna_recomp_ir::memory::{Array, Element, Qualifiers, Storage};
use rdna_recomp_ir::{Builder, BuiltIn, Entry, Global, GlobalId, Model, Op, Ty, Value};
use rdna_recomp_runtime::plan::{BufferKind, constants_bytes};
use rdna_recomp_runtime::resources::{Binding, BindingKind, GUEST_GDS_BYTES, ParameterBlock, Usage, shared_bindings};

use super::Memory;
use super::region::{Bounds, PADDING_BYTES, Padding, Region};
use crate::lower::LoweringContext;

/// Up to this much workgroup memory for each invocation does not limit how many a GPU runs at once.
const FREE_BYTES_PER_LANE: u32 = 24;

impl<'a> Memory<'a> {
    /// Every buffer of the plan gets a binding, in order.
    pub fn new(LoweringContext { plan, effects, key, host, options, .. }: LoweringContext<'a>, entry: &Entry) -> Self {
        let layout = options.layout;
        let mut memory = Self {
            plan,
            effects,
            key,
            host,
            layout,
            may_store: match entry.model {
                Model::Compute | Model::Mesh => true,
                Model::Fragment => host.has(Feature::FragmentStores),
                _ => host.has(Feature::VertexStores),
            },
            bindings: Vec::with_capacity(plan.buffers.len() + plan.images.len() + plan.samplers.len() + 2),
            next_binding: layout.first_binding,
            parameters: None,
            arrays: Default::default(),
            lds_spill: None,
            lds_padding: Padding::None,
            ticket: None,
            has_window: options.pointer_window,
            routines: Vec::new(),
        };
        for (index, slot) in (0..).zip(&plan.buffers) {
            let may_change = effects.has_writes && key.has_overlap();
            let is_uniform = slot.is_constants && !key.is_generic() && !key.buffer(index).needs_storage && !may_change;
            memory.bind(
                if is_uniform { BindingKind::Constants { index } } else { BindingKind::Buffer { index } },
                slot.usage,
            );
        }
        let room = if entry.model == Model::Mesh {
            host.limits.mesh_shared_memory_bytes
        } else {
            host.limits.shared_memory_bytes
        };
        let own_bytes = entry.own_shared_bytes + super::turns::shared_bytes(effects.ordered_counters);
        // Shared memory has elements of one type, and a buffer can have 64-bit ones beside its dwords.
        if entry.model.has_workgroups()
            && effects.lds_end != 0
            && entry.lds_bytes != 0
            && (entry.lds_bytes + own_bytes > room || effects.has_wide_lds_atomics)
        {
            let (_, binding) =
                memory.bind(BindingKind::LdsSpill { bytes_per_group: entry.lds_bytes }, Usage::READ_WRITE);
            memory.lds_spill = Some(binding);
        } else if entry.lds_bytes + own_bytes + PADDING_BYTES <= room.min(FREE_BYTES_PER_LANE * entry.lane_count()) {
            memory.lds_padding = Padding::Unwritten;
        }
        memory
    }

    /// Adds a binding to the shader's own set, and gives its set and number.
    pub fn bind(&mut self, kind: BindingKind, usage: Usage) -> (u32, u32) {
        let binding = self.next_binding;
        self.next_binding = binding.wrapping_add(1);
        self.bindings.push(Binding::new(self.layout.set, binding, kind, usage));
        (self.layout.set, binding)
    }

    /// Lists one of the [`shared_bindings`], once, and gives its set and number.
    pub fn bind_shared(&mut self, binding: u32, kind: BindingKind, usage: Usage) -> (u32, u32) {
        let listed = Binding::new(self.layout.table_set, binding, kind, usage);
        if !self.bindings[self.plan.buffers.len()..].contains(&listed) {
            self.bindings.push(listed);
        }
        (listed.set, binding)
    }

    /// The parameter block is as long as the module's reads need, and in the push constants if it fits there.
    pub fn finish(mut self, b: &mut Builder) -> (Vec<Binding>, ParameterBlock) {
        b.f.routines.iter_mut().for_each(|routine| routine.globals = b.f.globals.clone());
        let Some((array, dwords)) = self.parameters else { return (self.bindings, ParameterBlock::None) };
        let Layout { push_constant_offset: offset, push_constant_bytes, .. } = self.layout;
        let room = push_constant_bytes.min(self.host.limits.push_constant_bytes.saturating_sub(offset));
        let (block, storage) = if 4 * dwords <= room {
            (ParameterBlock::PushConstants { offset, bytes: 4 * dwords }, Storage::PushConstants { offset, dwords })
        } else {
            let (set, binding) = self.bind(BindingKind::Parameters, Usage::READ);
            let bytes = (4 * dwords).next_multiple_of(16);
            (ParameterBlock::UniformBuffer { bytes }, Storage::Uniform { set, binding, dwords })
        };
        b.f.globals[array] = Global::Array(Array { storage, element: Element::Dword });
        (self.bindings, block)
    }

    /// A dword of the parameter block.
    pub fn parameter(&mut self, b: &mut Builder, index: u32) -> Value {
        let unplaced = Array { storage: Storage::PushConstants { offset: 0, dwords: 0 }, element: Element::Dword };
        let (array, dwords) = self.parameters.get_or_insert_with(|| (b.f.globals.push(Global::Array(unplaced)), 0));
        *dwords = (*dwords).max(index + 1);
        let index = b.u32(index);
        b.inst(Op::ArrayConstant, Ty::B32, &[index], array.0)
    }

    pub(super) fn array(&mut self, b: &mut Builder, array: Array, instance: u32) -> GlobalId {
        *self.arrays.entry((array, instance)).or_insert_with(|| b.f.globals.push(Global::Array(array)))
    }

    pub(super) fn buffer_region(&self, number: u32, coherent: bool) -> Region {
        let (slot, effects) = (&self.plan.buffers[number as usize], &self.effects);
        let Binding { set, binding, kind, .. } = self.bindings[number as usize];
        if let BindingKind::Constants { .. } = kind {
            let storage = Storage::Constants { set, binding, bytes: constants_bytes(self.host) };
            return Region { constant: true, ..Region::new(storage, Bounds::Given) };
        }
        let is_overwritten = effects.has_writes && (self.key.has_overlap() || effects.has_unplanned_writes);
        // The scalar cache does not see vector writes until it is told to, so the guest cannot rely on them. It can
        // rely on a load staying ahead of a write to the same bytes.
        let may_change = match slot.kind {
            BufferKind::Vector => effects.has_writes,
            _ => effects.has_writes && (effects.changes_scalar_data || coherent || is_overwritten),
        };
        let qualifiers = Qualifiers {
            // Mesa moves loads from a read-only buffer past any store, aliased or not.
            read_only: !slot.usage.write && !is_overwritten,
            // Otherwise the driver may move a scalar load below a store that follows it.
            aliased: may_change,
            coherent: may_change && effects.is_coherent(coherent, slot.usage.write),
        };
        let bounds = if self.host.has(Feature::RobustBufferAccess2) { Bounds::Given } else { Bounds::Binding };
        Region { constant: !may_change, ..Region::new(Storage::Buffer { set, binding, qualifiers }, bounds) }
    }

    /// A buffer of the table set, which the caller does not overrun.
    pub(super) fn shared_buffer(&mut self, binding: u32, kind: BindingKind, usage: Usage) -> Region {
        let (set, binding) = self.bind_shared(binding, kind, usage);
        let qualifiers = Qualifiers {
            read_only: !usage.write,
            aliased: usage == Usage::READ_WRITE,
            coherent: usage == Usage::READ_WRITE,
        };
        Region { constant: !usage.write, ..Region::new(Storage::Buffer { set, binding, qualifiers }, Bounds::Given) }
    }

    pub(super) fn gds(&mut self) -> Region {
        Region {
            bounds: Bounds::Bytes(GUEST_GDS_BYTES),
            ..self.shared_buffer(shared_bindings::GDS, BindingKind::Gds, Usage::READ_WRITE)
        }
    }

    pub(super) fn scratch(&self, b: &Builder, slot: u32) -> Region {
        let dwords = b.entry.scratch_bytes / 4;
        Region { instance: 1 + slot, ..Region::new(Storage::Private(dwords), Bounds::Bytes(4 * dwords)) }
    }

    pub(super) fn lds(&self, b: &mut Builder) -> Region {
        let dwords = b.entry.lds_bytes / 4;
        if !b.entry.model.has_workgroups() {
            let dwords = dwords.min(self.effects.lds_end.div_ceil(4));
            return Region::new(Storage::Private(dwords), Bounds::Bytes(4 * dwords));
        }
        let bounds = Bounds::Bytes(4 * dwords);
        let padding = if self.lds_padding == Padding::None { 0 } else { PADDING_BYTES / 4 };
        let Some(binding) = self.lds_spill else { return Region::new(Storage::Shared(dwords + padding), bounds) };
        let (id, count) = (b.built_in(BuiltIn::WorkgroupId), b.built_in(BuiltIn::NumWorkgroups));
        let group = (0..3).rev().fold(Value::ZERO, |outer, axis| {
            let (id, count) = (b.extract(id, axis), b.extract(count, axis));
            let first = b.mul(outer, count);
            b.add(first, id)
        });
        let qualifiers = Qualifiers { read_only: false, aliased: true, coherent: true };
        Region {
            origin: b.mul(group, 4 * dwords),
            ..Region::new(Storage::Buffer { set: self.layout.set, binding, qualifiers }, bounds)
        }
    }
}
