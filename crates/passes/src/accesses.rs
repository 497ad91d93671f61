//! One description of every guest memory access: what it touches, and whether two accesses can touch the same.
//!
//! The wave passes use it to order the lanes of a wave, and lowering to choose what must be coherent. It needs a
//! planned function, in which the descriptors that the CPU knows have become slots.

use std::ops::Range;

use rdna_recomp_ir::image::{Action, ImageInfo, flag};
use rdna_recomp_ir::memory::{Access, Space, Transfer, Update, arg};
use rdna_recomp_ir::op::{PURE, ordered};
use rdna_recomp_ir::{Cfg, Function, Op, Value};
use rdna_recomp_runtime::resources::Key;

/// Memory that the lanes of a workgroup share. Scratch is each lane's own, so it is not here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Resource {
    Lds,
    Gds,
    /// The plan's buffer of this number. `None` is a pointer or a V# that only the GPU knows, which may lead anywhere.
    Buffer(Option<u32>),
    /// The same for images. The host keeps them apart from buffers.
    Image(Option<u32>),
}

impl Resource {
    /// The [`ordered`] bit that a barrier needs to order accesses to it.
    pub fn class(self) -> u32 {
        match self {
            Self::Lds => ordered::SHARED,
            Self::Gds | Self::Buffer(_) => ordered::BUFFERS,
            Self::Image(_) => ordered::IMAGES,
        }
    }

    /// Whether a write to one may change the other. `resolve` compares the slots' ranges, and the key has the answer.
    pub fn may_alias(self, other: Self, key: &Key) -> bool {
        match (self, other) {
            (Self::Buffer(one), Self::Buffer(other)) | (Self::Image(one), Self::Image(other)) => {
                one.zip(other).is_none_or(|(one, other)| one == other || key.has_overlap())
            }
            _ => self == other,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Read,
    /// A read through the scalar cache, which sees a write only after the wave has waited for that write.
    ScalarRead,
    Write,
    Atomic(Update),
}

impl Effect {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Atomic(_))
    }
}

/// What an instruction does to shared memory. A flat access has two resources, since its address may lead to LDS.
#[inline]
pub fn of(f: &Function, value: Value, key: &Key) -> impl Iterator<Item = (Resource, Effect)> + use<> {
    let (op, imm) = (f.op(value), || f[value].imm());
    let (resources, effect) = match op {
        Op::Load | Op::ScalarLoad | Op::Store | Op::Atomic => {
            let access = Access::from_imm(imm());
            let slot = || f.constant(f.args(value)[arg::BASE]).map(|slot| slot as u32);
            let is_as_expected = |slot: u32| !key.is_generic() && !key.buffer(slot).scratch_differs;
            let resources = match access.space {
                Space::Buffer if access.likely_scratch && slot().is_some_and(is_as_expected) => [None; 2],
                Space::Lds => [Some(Resource::Lds), None],
                Space::Gds => [Some(Resource::Gds), None],
                Space::Buffer | Space::ScalarBuffer => [Some(Resource::Buffer(slot())), None],
                Space::Global | Space::ScalarGlobal => [Some(Resource::Buffer(None)), None],
                Space::Flat => [Some(Resource::Buffer(None)), (f.entry.lds_bytes != 0).then_some(Resource::Lds)],
                Space::Scratch => [None; 2],
            };
            let effect = match (op, access.transfer) {
                (_, Transfer::Atomic(update)) => Effect::Atomic(update),
                (Op::Store, _) => Effect::Write,
                (Op::ScalarLoad, _) if !access.coherent => Effect::ScalarRead,
                _ => Effect::Read,
            };
            (resources, effect)
        }
        Op::ImageRead | Op::ImageQuad | Op::ImageWrite => {
            let (info, image) = (ImageInfo::from_imm(imm()), f.args(value)[1]);
            let effect = match info.action {
                Action::Atomic => Effect::Atomic(info.update()),
                Action::Store => Effect::Write,
                _ => Effect::Read,
            };
            ([Some(Resource::Image((f.op(image) == Op::ImageSlot).then(|| f[image].imm()))), None], effect)
        }
        _ => ([None; 2], Effect::Read),
    };
    resources.into_iter().flatten().map(move |resource| (resource, effect))
}

/// Whether the wave can know that this write has finished without waiting for its stores: an atomic that returns a
/// value is counted with the loads, and a scalar write goes through the scalar cache itself.
pub fn finishes_alone(f: &Function, write: Value) -> bool {
    let is_scalar = || matches!(Access::from_imm(f[write].imm()).space, Space::ScalarBuffer | Space::ScalarGlobal);
    f.op(write) == Op::Atomic || (f.op(write) == Op::Store && is_scalar())
}

/// Makes an access go to the memory that all workgroups see, as `glc` does for a load.
pub fn make_coherent(f: &mut Function, value: Value) {
    let (op, imm, args) = (f.op(value), f[value].imm(), f.args(value).to_vec());
    let imm = if matches!(op, Op::ImageRead | Op::ImageQuad | Op::ImageWrite) {
        let mut info = ImageInfo::from_imm(imm);
        info.flags |= flag::COHERENT;
        info.imm()
    } else {
        Access { coherent: true, ..Access::from_imm(imm) }.to_imm()
    };
    f.replace(value, op, &args, imm);
}

/// A set of resources, which answers in constant time whether any of them may alias another.
#[derive(Default)]
pub struct Resources {
    members: rustc_hash::FxHashSet<Resource>,
    /// One buffer and one image of the set. All other slots alias them in the same way.
    examples: [Option<Resource>; 2],
}

impl Resources {
    pub fn insert(&mut self, resource: Resource) {
        self.members.insert(resource);
        match resource {
            Resource::Buffer(slot) if slot.is_none() || self.examples[0].is_none() => self.examples[0] = Some(resource),
            Resource::Image(slot) if slot.is_none() || self.examples[1].is_none() => self.examples[1] = Some(resource),
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn may_alias(&self, resource: Resource, key: &Key) -> bool {
        self.members.contains(&resource) || self.examples.iter().flatten().any(|other| other.may_alias(resource, key))
    }
}

/// The instructions that are not pure, each with when it may run. One may run before another only if its range starts
/// before the other's ends: instructions are numbered in block order, and those of a loop share the loop's numbers.
pub fn timeline(f: &Function, cfg: &Cfg) -> Vec<(Value, Range<usize>)> {
    let (mut timeline, mut position) = (Vec::new(), 0);
    while let Some(&block) = cfg.order.get(position) {
        let (repeated, start) = (cfg.loop_headed_by(block), timeline.len());
        let blocks = repeated.map_or(std::slice::from_ref(&block), |id| cfg.blocks_of(id));
        let values = blocks.iter().flat_map(|&block| f.insts(block)).filter(|&value| !f.op(value).is(PURE));
        timeline.extend(values.zip(start..).map(|(value, time)| (value, time..time + 1)));
        if repeated.is_some() {
            let whole = start..timeline.len();
            timeline[start..].iter_mut().for_each(|(_, time)| *time = whole.clone());
        }
        position += blocks.len();
    }
    timeline
}
