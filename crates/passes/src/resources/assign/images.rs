//! The slots and tables of images and samplers.

use rdna_recomp_host::Feature;
use rdna_recomp_ir::image::{Action, FROM_STORAGE, ImageInfo, Operands};
use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Ty, Value};
use rdna_recomp_runtime::mirror::TableContents;
use rdna_recomp_runtime::plan::{Pairing, TableSlot};
use rdna_recomp_state::images::{Gamma, ImageUsage, ImageUses, SamplerUsage};

use super::{Assigner, Resource};
use crate::accesses;
use crate::resources::tables::{self, TableLoad};

/// The image loads that may follow a write, and those that may follow a write which the plan cannot place. Sorted.
#[derive(Default)]
pub(super) struct Writes {
    loads_after_any: Vec<Value>,
    loads_after_unplanned: Vec<Value>,
}

impl Assigner<'_> {
    /// Finds the loads that may have to see a store of this shader.
    pub(super) fn find_image_writes(&mut self, cfg: &Cfg) {
        let f = &*self.f;
        if !f.values().any(|value| f.op(value) == Op::ImageWrite) {
            return;
        }
        let timeline = accesses::timeline(f, cfg);
        let writes = || timeline.iter().filter(|(value, _)| f.op(*value) == Op::ImageWrite);
        let mut is_unplanned =
            |value: Value| f.args(value)[1..3].iter().any(|&half| self.slicer.vector(f, half).is_none());
        let first = [writes().next(), writes().find(|(value, _)| is_unplanned(*value))];
        let [loads_after_any, loads_after_unplanned] = first.map(|first| {
            let is_load = |value: Value| {
                f.op(value) == Op::ImageRead && ImageInfo::from_imm(f[value].imm()).action == Action::Load
            };
            let later = timeline
                .iter()
                .filter(|(value, time)| first.is_some_and(|(_, write)| write.start < time.end) && is_load(*value));
            let mut loads: Vec<_> = later.map(|&(value, _)| value).collect();
            loads.sort_unstable();
            loads
        });
        self.image_writes = Writes { loads_after_any, loads_after_unplanned };
    }

    #[inline(never)]
    pub(super) fn image(&mut self, value: Value) {
        let mut info = ImageInfo::from_imm(self.f[value].imm());
        self.effects.add_image(info);
        let Some(&(mut leading @ [_, low, high, sampler])) = self.f.args(value).first_chunk() else { return };
        let mut operands = Operands::of(self.f, value, |arg| arg);
        let words = self.slicer.vector(self.f, low).zip(self.slicer.vector(self.f, high));
        let image = words
            .map(|(low, high)| self.number(Resource::Image(std::array::from_fn(|at| [low, high][at / 4][at % 4]))));
        let words = info.has_sampler().then(|| self.slicer.vector(self.f, sampler)).flatten();
        let sampler_slot = words.map(|words| self.number(Resource::Sampler(words)));
        let gathers = info.action == Action::Gather;
        let mut tables = [Value::ZERO; 4];

        if let Some(slot) = image {
            let flags = [
                (gathers, ImageUses::GATHERS),
                (self.plan.layouts.shapes_by_descriptor, ImageUses::BY_SHAPE),
                (info.has_sampler() && sampler_slot.is_none(), ImageUses::UNKNOWN_SAMPLER),
                (!self.host.has(Feature::ImageReadWithoutFormat), ImageUses::READS_NEED_FORMAT),
                (!self.host.has(Feature::ImageWriteWithoutFormat), ImageUses::WRITES_NEED_FORMAT),
                (!self.host.has(Feature::NullDescriptor), ImageUses::NO_NULL),
            ];
            let planned = &mut self.plan.images[slot as usize];
            planned.uses |= info.uses().with(flags.into_iter().map(|(is_set, flag)| u16::from(is_set) * flag).sum());
            planned.sees_unplanned_writes |= self.image_writes.loads_after_unplanned.binary_search(&value).is_ok();
            [leading[1], leading[2]] = [self.slot_name(Op::ImageSlot, slot), Value::ZERO];
        } else if self.image_writes.loads_after_any.binary_search(&value).is_ok() {
            info.variant = FROM_STORAGE;
        } else if self.plan.layouts.shapes_by_descriptor {
            // A mirror's entry is for one shape, and only the T# itself says which copy runs.
        } else if let Some(level) = storage_level(self.f, info, &operands) {
            let usage = ImageUsage::new(info.dim, info.access(), level, Gamma::OfFormat);
            let uses = ImageUses::of_element(usage.dim, usage.access);
            tables[..2].copy_from_slice(&self.table(value, &[low, high], TableContents::Images(usage), uses));
        }

        if let Some(slot) = sampler_slot {
            leading[3] = self.slot_name(Op::SamplerSlot, slot);
            self.plan.samplers[slot as usize].has_unknown_image |= image.is_none();
            let pairing = image.map(|image| Pairing { image, sampler: slot, dim: info.dim, gathers });
            self.plan.sampling.pairings.extend(pairing.filter(|&pairing| self.pairings.insert(pairing)));
        } else if info.has_sampler() {
            let contents = TableContents::Samplers(SamplerUsage::new(operands.reference.is_some(), false, false));
            tables[2..].copy_from_slice(&self.table(value, &[sampler], contents, ImageUses::default()));
        }

        if tables != [Value::ZERO; 4] {
            operands.tables = Some(self.insert_before(value, Op::Vector, Ty::Vec4, &tables));
        }
        let (args, imm) = operands.encode(info, leading);
        self.f.replace(value, self.f.op(value), &args, imm);
    }

    /// One more than the number of the table that a descriptor comes from, and the load's offset. Or zeros.
    fn table(&mut self, user: Value, halves: &[Value], contents: TableContents, uses: ImageUses) -> [Value; 2] {
        let is_settled = self.may_mirror && halves.iter().all(|half| !self.late_loads.contains(half));
        let Some(TableLoad { base, is_buffer, start, stride, slots, offset }) =
            is_settled.then(|| tables::find(self.f, &mut self.slicer, halves)).flatten()
        else {
            return [Value::ZERO; 2];
        };
        let slot = TableSlot { base, is_buffer, start, stride, slots, contents, uses, parameters: 0 };
        let number = self.number(Resource::Table(slot));
        let [number, constant] = [number + 1, offset.1].map(|bits| self.f.add_constant(Ty::B32, Some(bits.into())));
        let whole =
            if offset.1 == 0 { offset.0 } else { self.insert_before(user, Op::Add, Ty::B32, &[offset.0, constant]) };
        [number, whole]
    }

    fn insert_before(&mut self, user: Value, op: Op, ty: Ty, args: &[Value]) -> Value {
        let f = &mut *self.f;
        // Instructions link only forwards.
        if self.previous.is_empty() {
            self.previous = Table::filled(f.value_count(), None);
            f.values().for_each(|value| _ = f.next(value).map(|next| self.previous[next] = Some(value)));
        }
        let value = f.insert(f.block_of(user), self.previous[user], op, ty, args, 0);
        f.set_uniform(value, args.iter().all(|&arg| f[arg].uniform));
        self.previous[user] = Some(value);
        value
    }

    fn slot_name(&mut self, op: Op, slot: u32) -> Value {
        let name = self.f.insert(Block::ENTRY, None, op, Ty::B32, &[], slot);
        self.f.set_uniform(name, true);
        name
    }
}

/// The level that an access's view must have, if that is a constant. A sampled view has all.
fn storage_level(f: &Function, info: ImageInfo, operands: &Operands) -> Option<u8> {
    match operands.lod.filter(|_| info.access().is_storage()) {
        Some(level) => u8::try_from(f.constant(level)?).ok().filter(|&level| level < 16),
        None => Some(0),
    }
}
