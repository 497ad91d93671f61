//! From a guest's descriptors to the host's variables.

use rdna_recomp_abi::ApproximationKind;
use rdna_recomp_ir::image::{Action, DescriptorPlace, HostImage, ImageInfo, Operands, flag};
use rdna_recomp_ir::{Builder, Global, Op, Ty, Value};
use rdna_recomp_runtime::descriptor_table::layout::{IMAGE_TAG, SAMPLER_TAG};
use rdna_recomp_runtime::resources::{BindingKind, Usage, shared_bindings};
use rdna_recomp_state::images::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Request, get, is_set, table};
use crate::lower::Lowerer;

/// What the lowering of images remembers.
#[derive(Default)]
pub struct State {
    /// The first dwords of the T#s that the shader writes through, once a load has asked.
    written: Option<FxHashSet<Value>>,
    /// The set and number of each binding that has been made.
    bindings: FxHashMap<BindingKind, (u32, u32)>,
    pub(super) look_ups: FxHashMap<table::Question, table::Answer>,
}

/// The image that an instruction accesses, whose kind of texel may not be known until it runs.
#[derive(Clone, Copy)]
pub struct Image {
    /// An [`ImageKey`].
    pub key: Value,
    pub usage: ImageUsage,
    pub coherent: bool,
    /// Its number in `Resolved::images`, unless the GPU chooses it.
    pub slot: Option<u32>,
    pub element: Value,
}

/// The sampler of an instruction.
#[derive(Clone, Copy)]
pub struct Sampler {
    slot: Option<u32>,
    compare: bool,
    one_level: bool,
    element: Value,
}

/// An image of one kind of texel, and its sampler: all that a host instruction names.
#[derive(Clone, Copy)]
pub struct View {
    pub dim: ImageDim,
    pub kind: TexelKind,
    pub is_storage: bool,
    leading: [Value; 4],
}

/// The number of a descriptor that the plan found.
fn slot(cx: &Lowerer<'_>, descriptor: Value) -> Option<u32> {
    matches!(cx.b.op(descriptor), Op::ImageSlot | Op::SamplerSlot).then(|| cx.b[descriptor].imm())
}

/// Whether the GPU chooses the image.
pub fn is_dynamic(cx: &Lowerer<'_>, request: Request) -> bool {
    slot(cx, request.image[0]).is_none()
}

/// What the shader is known to do with the image, which says how to read its key.
pub fn uses(cx: &Lowerer<'_>, image: Image) -> ImageUses {
    let own = ImageUses::new(image.usage.dim, image.usage.access);
    image.slot.map_or(own, |slot| cx.context.plan.images[slot as usize].uses)
}

/// Whether a load must see the shader's own stores.
pub fn is_written(cx: &mut Lowerer<'_>, request: Request) -> bool {
    if let Some(slot) = slot(cx, request.image[0]) {
        return cx.context.plan.images[slot as usize].uses.writes();
    }
    let old = cx.old;
    let descriptors =
        || old.values().filter(|&value| old.op(value) == Op::ImageWrite).map(|write| old.args(write)[1]).collect();
    let written = cx.images.written.get_or_insert_with(descriptors);
    written.contains(&old.args(cx.current)[1]) || (request.info.has(flag::COHERENT) && !written.is_empty())
}

/// Vulkan passes a store to another invocation's load only if both are coherent, even across a barrier.
fn is_coherent(cx: &Lowerer<'_>, request: Request) -> bool {
    let (plan, effects, info) = (cx.context.plan, cx.context.effects, request.info);
    let is_read = slot(cx, request.image[0]).is_none_or(|slot| plan.images[slot as usize].uses.reads());
    (effects.has_barriers && is_read) || effects.is_coherent(info.has(flag::COHERENT), info.writes())
}

/// The [`SamplerKey`] of the instruction's sampler.
pub fn sampler_key(cx: &mut Lowerer<'_>, request: Request) -> Value {
    if let Some(slot) = slot(cx, request.sampler) {
        return cx.b.u32(cx.context.key.sampler(slot) as u32);
    }
    let word = cx.b.extract(request.sampler, 0);
    let [skip, force] =
        [SamplerDescriptor::SKIP_DEGAMMA, SamplerDescriptor::FORCE_DEGAMMA].map(|field| is_set(cx, word, field));
    let gamma = cx.b.select(force, (Gamma::Srgb as u32) << SamplerKey::GAMMA.shift, 0);
    let gamma = cx.b.select(skip, (Gamma::Linear as u32) << SamplerKey::GAMMA.shift, gamma);
    let unnormalized = get(cx, word, SamplerDescriptor::UNNORMALIZED);
    cx.b.or(gamma, unnormalized)
}

impl Image {
    /// `level` is a storage image's, and `sampler_key` is zero without a sampler. With a slot, `level` is a constant.
    pub fn find(cx: &mut Lowerer<'_>, request: Request, access: ImageAccess, level: Value, sampler_key: Value) -> Self {
        let coherent = access.is_storage() && is_coherent(cx, request);
        let gamma = get(cx, sampler_key, SamplerKey::GAMMA);
        let mut usage = ImageUsage::new(request.info.dim, access, 0, Gamma::OfFormat);
        let Some(slot) = slot(cx, request.image[0]) else {
            let (level, gamma) = (cx.b.shl(level, ImageUsage::LEVEL.shift), cx.b.shl(gamma, ImageUsage::GAMMA.shift));
            let varying = cx.b.or(level, gamma);
            let tag = cx.b.or(varying, IMAGE_TAG | usage.bits());
            let answer = table::look_up(cx, request.image, tag, request.predicate);
            let element = cx.b.select(answer.found, answer.element, 0);
            return Self {
                key: cx.b.select(answer.found, answer.key, ImageKey::NULL.0),
                usage,
                coherent,
                slot: None,
                element,
            };
        };
        let key = ImageKey(cx.context.key.image(slot) as u32);
        usage.dim = key.view_dim(usage.dim);
        usage.level = cx.b.constant(level).unwrap_or(0) as u8;
        match cx.b.constant(sampler_key) {
            Some(known) => usage.gamma = SamplerKey(known as u32).gamma(),
            // The view is bound before the sampler that would change its gamma is known.
            None => cx.approximate(ApproximationKind::Sampling),
        }
        Self { key: cx.b.u32(key.0), usage, coherent, slot: Some(slot), element: Value::ZERO }
    }

    /// Declares the image's variable for one kind of texel, and binds it.
    pub fn view(self, cx: &mut Lowerer<'_>, kind: TexelKind, sampler: Option<Sampler>) -> View {
        let ImageUsage { dim, access, .. } = self.usage;
        let place = match (self.slot, access.is_storage()) {
            (Some(index), write) => {
                let usage = Usage { read: !write || uses(cx, self).reads(), write };
                own(cx, BindingKind::Image { index, usage: self.usage }, usage)
            }
            (None, false) => shared(cx, shared_bindings::SAMPLED_IMAGES, BindingKind::SampledImageArray, Usage::READ),
            (None, true) => {
                shared(cx, shared_bindings::STORAGE_IMAGES, BindingKind::StorageImageArray, Usage::READ_WRITE)
            }
        };
        let image = cx.b.f.global(Global::Image(HostImage { place, dim, access, kind, coherent: self.coherent }));
        let mut leading = [cx.b.u32(image.0), self.element, Value::ZERO, Value::ZERO];
        if let Some(Sampler { slot, compare, one_level, element }) = sampler {
            let usage = SamplerUsage::new(compare, kind != TexelKind::Float, one_level);
            let place = match slot {
                Some(index) => own(cx, BindingKind::Sampler { index, usage }, Usage::READ),
                None => shared(cx, shared_bindings::SAMPLERS, BindingKind::SamplerArray, Usage::READ),
            };
            let sampler = cx.b.f.global(Global::Sampler(place));
            [leading[2], leading[3]] = [cx.b.u32(sampler.0), element];
        }
        View { dim, kind, is_storage: access.is_storage(), leading }
    }
}

fn own(cx: &mut Lowerer<'_>, kind: BindingKind, usage: Usage) -> DescriptorPlace {
    let (set, binding) = *cx.images.bindings.entry(kind).or_insert_with(|| cx.memory.bind(kind, usage));
    DescriptorPlace { set, binding, array: false }
}

fn shared(cx: &mut Lowerer<'_>, number: u32, kind: BindingKind, usage: Usage) -> DescriptorPlace {
    let (set, binding) = cx.memory.bind_shared(number, kind, usage);
    DescriptorPlace { set, binding, array: true }
}

impl Sampler {
    pub fn find(cx: &mut Lowerer<'_>, request: Request, image: Image, one_level: bool) -> Self {
        let compare = image.usage.access == ImageAccess::Compared;
        if let Some(slot) = slot(cx, request.sampler) {
            return Self { slot: Some(slot), compare, one_level, element: Value::ZERO };
        }
        let kind = get(cx, image.key, ImageKey::KIND);
        let past_float = cx.b.sub(kind, 1);
        let integer = match image.usage.access {
            ImageAccess::Compared => Value::FALSE,
            ImageAccess::SampledBits => Value::TRUE,
            _ => cx.b.ult(past_float, TexelKind::Sint as u32),
        };
        let [plain, for_integers] =
            [false, true].map(|integer| SAMPLER_TAG | SamplerUsage::new(compare, integer, one_level).bits());
        let tag = cx.b.select(integer, for_integers, plain);
        let words = super::map(cx, request.sampler, |cx, at, word| match at {
            3 => cx.b.and(word, SamplerDescriptor::IDENTIFYING_BITS),
            _ => word,
        });
        let padding = cx.b.vector(&[Value::ZERO; 4]);
        let answer = table::look_up(cx, [words, padding], tag, request.predicate);
        Self { slot: None, compare, one_level, element: cx.b.select(answer.found, answer.element, u32::from(compare)) }
    }
}

impl View {
    /// Makes a host instruction. A sample or query without a level or gradients takes them from the quad.
    pub fn emit(self, b: &mut Builder, action: Action, variant: u8, ty: Ty, mut operands: Operands) -> Value {
        let mut info = ImageInfo::new(action, self.dim);
        info.variant = variant;
        operands.level_state = None;
        let op = match action {
            Action::Store | Action::Atomic => Op::TextureWrite,
            Action::Sample | Action::QueryLod if operands.lod.is_none() && operands.gradients.is_none() => {
                Op::TextureQuad
            }
            _ => Op::Texture,
        };
        b.image(op, ty, info, self.leading, operands)
    }

    /// The size of each axis at a level that the view has, and then the number of layers.
    pub fn size(self, cx: &mut Lowerer<'_>, level: Value) -> Value {
        let lod = (!self.is_storage && !self.dim.is_msaa()).then_some(Value::ZERO);
        let ty = Ty::dwords(self.dim.axes() + usize::from(self.dim.is_array()));
        let first = self.emit(&mut cx.b, Action::QuerySize, 0, ty, Operands { lod, ..Operands::default() });
        if level == Value::ZERO {
            return first;
        }
        // Mesa 22's lavapipe answers a query of a level with one invocation's level for all.
        super::map(cx, first, |cx, axis, size| {
            let halved = cx.b.shr(size, level);
            if axis < self.dim.axes() { cx.b.umax(halved, 1) } else { size }
        })
    }

    /// How many levels or samples the view has.
    pub fn count(self, cx: &mut Lowerer<'_>, action: Action) -> Value {
        self.emit(&mut cx.b, action, 0, Ty::B32, Operands::default())
    }
}
