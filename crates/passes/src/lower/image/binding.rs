//! From a guest's descriptors to their keys and the host's variables.

use rdna_recomp_abi::Fault;
use rdna_recomp_host::Feature;
use rdna_recomp_ir::image::{Action, DescriptorPlace, HostImage, ImageInfo, Operands, flag};
use rdna_recomp_ir::{Builder, Global, GlobalId, Op, Ty, Value};
use rdna_recomp_runtime::descriptor_table::layout::{IMAGE_TAG, SAMPLER_TAG};
use rdna_recomp_runtime::plan::IMAGE_WORDS;
use rdna_recomp_runtime::resources::{BindingKind, Usage, shared_bindings};
use rdna_recomp_state::images::*;
use rustc_hash::FxHashMap;

use super::{Request, by_kind, table};
use crate::lower::Lowerer;

/// What the lowering of images remembers.
#[derive(Default)]
pub struct State {
    /// The set and number of each binding that has been made.
    bindings: FxHashMap<BindingKind, (u32, u32)>,
    /// The variables that have been declared. A shader may have thousands, too many for `Function::global` to search.
    views: FxHashMap<HostImage, GlobalId>,
    samplers: FxHashMap<DescriptorPlace, GlobalId>,
    pub(super) look_ups: table::LookUps,
}

/// Where a descriptor is known from.
#[derive(Clone, Copy)]
enum Source {
    /// The plan: its number in `Resolved`.
    Slot(u32),
    /// The hash table: four of its dwords.
    Hashed([Value; 4]),
    Mirrored(table::Entry),
}

/// The image that an instruction accesses, whose shape and kind of texel may not be known until it runs.
#[derive(Clone, Copy)]
pub struct Image {
    /// An [`ImageKey`].
    pub key: [Value; 2],
    /// With the shape that the instruction names.
    pub usage: ImageUsage,
    /// What the shader is known to do with the image, which says how to read its key.
    pub uses: ImageUses,
    pub element: Value,
    coherent: bool,
    source: Source,
}

/// The sampler of an instruction.
#[derive(Clone, Copy)]
pub struct Sampler {
    /// A [`SamplerKey`].
    pub key: [Value; 1],
    element: Value,
    source: Source,
}

/// An image of one shape and kind of texel, and its sampler: all that a host instruction names.
#[derive(Clone, Copy)]
pub struct View {
    pub dim: ImageDim,
    pub kind: TexelKind,
    pub is_storage: bool,
    leading: [Value; 4],
}

/// The number of a descriptor that the plan found.
pub fn slot(cx: &Lowerer<'_>, descriptor: Value) -> Option<u32> {
    matches!(cx.b.op(descriptor), Op::ImageSlot | Op::SamplerSlot).then(|| cx.b[descriptor].imm())
}

/// Whether this copy of an instruction that names no shape is the one for its image. Any other instruction is.
pub fn has_own_shape(cx: &mut Lowerer<'_>, request: Request) -> Value {
    let (plan, info) = (cx.context.plan, request.info);
    if !plan.layouts.shapes_by_descriptor {
        return Value::TRUE;
    }
    let key = slot(cx, request.image[0]).map(|slot| Image::planned_key(cx, slot, plan.images[slot as usize].uses));
    // Such a host can make no such view, and the copy must not cost the shader its module.
    let lacks_view = info.dim.is_msaa() && info.writes() && !cx.context.host.has(Feature::StorageImageMultisample);
    if lacks_view && key.is_none_or(|key| cx.b.constant(key[0]).is_none()) {
        return Value::FALSE;
    }
    let serves = |&image: &ImageDim| info.dim.serves(image, info.has_sampler());
    let shapes = (0..8).filter_map(ImageDim::from_index).filter(serves);
    let Some(key) = key else {
        let words = cx.b.components(request.image[0]);
        return cx.b.has_shape(&words, &shapes.collect::<Vec<_>>());
    };
    let found = cx.b.get(&key, ImageKey::DIM);
    cx.b.is_in(found, shapes.map(|dim| 2 << dim as u32).sum::<u32>() | u32::from(serves(&ImageDim::D2)))
}

/// Vulkan passes a store to another invocation's load only if both are coherent, even across a barrier.
fn is_coherent(cx: &Lowerer<'_>, request: Request) -> bool {
    let (plan, effects, info) = (cx.context.plan, cx.context.effects, request.info);
    let is_read = slot(cx, request.image[0]).is_none_or(|slot| plan.images[slot as usize].uses.reads())
        || cx.context.key.has_overlap();
    (effects.has_barriers && is_read) || effects.is_coherent(info.has(flag::COHERENT), info.writes())
}

fn parameters<const N: usize>(cx: &mut Lowerer<'_>, first: u32) -> [Value; N] {
    std::array::from_fn(|at| cx.memory.parameter(&mut cx.b, first + at as u32))
}

impl Source {
    fn slot(self) -> Option<u32> {
        if let Self::Slot(slot) = self { Some(slot) } else { None }
    }

    /// `first` gives the place of a slot's dwords in the parameter block.
    fn words(self, cx: &mut Lowerer<'_>, first: impl FnOnce(u32) -> u32) -> [Value; 4] {
        match self {
            Self::Slot(slot) => parameters(cx, first(slot)),
            Self::Hashed(words) => words,
            Self::Mirrored(entry) => entry.words(cx),
        }
    }
}

impl Image {
    /// `level` is a storage image's. With a slot, it is a constant.
    pub fn find(cx: &mut Lowerer<'_>, request: Request, mut usage: ImageUsage, level: Value) -> Self {
        let coherent = usage.access.is_storage() && is_coherent(cx, request);
        let (plan, scaled) = (cx.context.plan, cx.context.key.is_scaled());
        let mut uses = ImageUses::new(usage.dim, usage.access);
        let (source, element, mut key) = if let Some(slot) = slot(cx, request.image[0]) {
            uses = plan.images[slot as usize].uses;
            usage.level = cx.b.constant(level).unwrap_or(0) as u8;
            usage.depth = uses.is_depth() && usage.access == ImageAccess::Sampled;
            (Source::Slot(slot), Value::ZERO, Self::planned_key(cx, slot, uses))
        } else if let Some((number, offset)) = request.tables[0] {
            let entry = table::Entry::find(cx, number, offset, request.predicate);
            // A cube's faces are in a second view.
            let element = if request.info.dim == usage.dim { entry.element } else { entry.second };
            (Source::Mirrored(entry), element, entry.key)
        } else {
            let level = cx.b.shl(level, ImageUsage::LEVEL.shift);
            let tag = cx.b.or(level, IMAGE_TAG | usage.bits());
            let halves = request.image.map(|half| cx.b.components(half));
            let words = cx.b.in_common_layout(plan.layouts.image, std::array::from_fn(|at| halves[at / 4][at % 4]));
            let answer = table::look_up(cx, request.image, words, tag, request.predicate);
            let key = [cx.b.select(answer.found, answer.key[0], ImageKey::KIND_NULL), answer.key[1]];
            let element = cx.b.select(answer.found, answer.element, 0);
            (Source::Hashed(std::array::from_fn(|at| words[IMAGE_WORDS.start + at])), element, key)
        };
        if !scaled {
            key[1] = cx.b.and(key[1], !(((1 << ImageKey::SCALE.bits) - 1) << ImageKey::SCALE.shift));
        }
        Self { key, usage, uses, element, coherent, source }
    }

    fn planned_key(cx: &mut Lowerer<'_>, slot: u32, uses: ImageUses) -> [Value; 2] {
        let (module, first) = (cx.context.key, cx.context.plan.image_parameters(slot));
        let known = ImageKey(module.image(slot));
        if module.is_universal() && known.0 == 0 && !(uses.writes() && uses.declares_format()) {
            return parameters(cx, first);
        }
        let mut key = known.words().map(|word| cx.b.u32(word));
        if module.is_scaled() {
            let words = parameters::<2>(cx, first);
            let scale = cx.b.get(&words, ImageKey::SCALE);
            let placed = cx.b.shl(scale, ImageKey::SCALE.shift);
            key[1] = cx.b.or(placed, key[1]);
        }
        key
    }

    /// Whether the GPU chooses it.
    pub fn is_dynamic(self) -> bool {
        self.source.slot().is_none()
    }

    /// The T#, as far as its size, format and selectors go.
    pub fn words(self, cx: &mut Lowerer<'_>) -> [Value; IMAGE_WORDS.end] {
        let plan = cx.context.plan;
        let [a, b, c, d] = self.source.words(cx, |slot| plan.image_parameters(slot) + 2);
        [Value::ZERO, a, b, c, d]
    }

    /// How many times as wide and high as the guest's the host's image is.
    pub fn scale(self, cx: &mut Lowerer<'_>) -> Value {
        let less_one = cx.b.get(&self.key, ImageKey::SCALE);
        cx.b.add(less_one, 1)
    }

    /// Whether the image's shape is one that `accepts`. An image that fits the instruction counts as its shape.
    pub fn has_shape(self, cx: &mut Lowerer<'_>, accepts: impl Fn(ImageDim) -> bool) -> Value {
        let shapes = std::iter::once(self.usage.dim).chain((0..).map_while(ImageDim::from_index));
        let set = (0..).zip(shapes).map(|(bit, dim): (u32, _)| u32::from(accepts(dim)) << bit).sum();
        let found = cx.b.get(&self.key, ImageKey::DIM);
        cx.b.is_in(found, set)
    }

    /// Whether the element may be accessed. Without null descriptors, the first has the wrong shape or kind.
    pub fn is_bound(self, cx: &mut Lowerer<'_>) -> Value {
        let is_safe = !self.is_dynamic() || cx.context.host.has(Feature::NullDescriptor);
        if is_safe { Value::TRUE } else { cx.b.ne(self.element, 0) }
    }

    /// Builds `body` for each view that the image may need. Where it has none, the result is `otherwise`.
    pub fn by_view(
        self,
        cx: &mut Lowerer<'_>,
        ty: Ty,
        otherwise: Option<Value>,
        mut body: impl FnMut(&mut Lowerer<'_>, View) -> Value,
    ) -> Value {
        let ImageUsage { dim: own, access, .. } = self.usage;
        let lacks_msaa = access.is_storage() && !cx.context.host.has(Feature::StorageImageMultisample);
        let is_known = cx.b.constant(self.key[0]).is_some();
        let (bound, mut result) = (self.is_bound(cx), otherwise);
        for family in ImageDim::FAMILIES {
            let dim = if family == own.family() { own } else { family };
            // Such a host can make no such view, and the branch must not cost the shader its module.
            if dim != own && dim.is_msaa() && lacks_msaa && !is_known {
                continue;
            }
            let here = self.has_shape(cx, |shape| shape.family() == family);
            let here = cx.b.and(here, bound);
            let mut with_kind = |cx: &mut Lowerer<'_>, kind| {
                let view = self.view(cx, dim, kind);
                body(cx, view)
            };
            result = Some(cx.when(here, ty, result, |cx| match access.converts() {
                true => by_kind(cx, &self.key, ty, otherwise, with_kind),
                false => with_kind(cx, TexelKind::Uint),
            }));
        }
        result.unwrap_or(Value::UNDEF)
    }

    /// Declares the image's variable for one shape and kind of texel, and binds it.
    pub fn view(self, cx: &mut Lowerer<'_>, dim: ImageDim, kind: TexelKind) -> View {
        let (access, mut usage) = (self.usage.access, self.usage);
        (usage.dim, usage.kind) = (dim, Some(kind));
        let place = match (self.source.slot(), access.is_storage()) {
            (Some(index), storage) => {
                let writes = storage && self.uses.writes();
                own(
                    cx,
                    BindingKind::Image { index, usage },
                    Usage { read: !writes || self.uses.reads(), write: writes },
                )
            }
            (None, false) => shared(cx, shared_bindings::SAMPLED_IMAGES, BindingKind::SampledImageArray, Usage::READ),
            (None, true) => {
                shared(cx, shared_bindings::STORAGE_IMAGES, BindingKind::StorageImageArray, Usage::READ_WRITE)
            }
        };
        let format = self.declared_format(cx);
        let image = HostImage { place, dim, access, kind, coherent: self.coherent, format };
        let image = *cx.images.views.entry(image).or_insert_with(|| cx.b.f.globals.push(Global::Image(image)));
        let leading = [cx.b.u32(image.0), self.element, Value::ZERO, Value::ZERO];
        View { dim, kind, is_storage: access.is_storage(), leading }
    }

    fn declared_format(self, cx: &mut Lowerer<'_>) -> u32 {
        let access = self.usage.access;
        let slot = self.source.slot().filter(|_| self.uses.declares_format());
        match slot.filter(|_| matches!(access, ImageAccess::Storage | ImageAccess::StorageBits)) {
            Some(slot) => ImageKey(cx.context.key.image(slot)).storage_format(access, self.uses),
            None => 0,
        }
    }

    /// Refuses an access that needs a declared format which no key can give.
    pub fn check_format(self, cx: &mut Lowerer<'_>, feature: Feature) {
        if self.is_dynamic() && !cx.context.host.has(feature) {
            let text = format!("a storage image that only the GPU knows needs {}", feature.name());
            cx.fail(Fault::host_lacks(text), Ty::B32);
        }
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
    pub fn find(cx: &mut Lowerer<'_>, request: Request, usage: SamplerUsage) -> Self {
        let (module, plan) = (cx.context.key, cx.context.plan);
        if let Some(slot) = slot(cx, request.sampler) {
            let key = match module.is_universal() {
                true => parameters(cx, plan.sampler_parameters(slot)),
                false => [cx.b.u32(module.sampler(slot) as u32)],
            };
            return Self { key, element: Value::ZERO, source: Source::Slot(slot) };
        }
        if let Some((number, offset)) = request.tables[1] {
            let entry = table::Entry::find(cx, number, offset, request.predicate);
            let shifted = cx.b.shr(entry.second, 16 * u32::from(usage.integer));
            let element = if usage.one_level { cx.b.and(shifted, 0xffff) } else { entry.element };
            return Self { key: [entry.key[0]], element, source: Source::Mirrored(entry) };
        }
        let parts = cx.b.components(request.sampler);
        let [a, b, c, d] = cx.b.in_common_layout(plan.layouts.sampler, std::array::from_fn(|at| parts[at]));
        let words = [a, b, c, cx.b.and(d, SamplerDescriptor::IDENTIFYING_BITS)];
        let name = std::array::from_fn(|at| words.get(at).copied().unwrap_or(Value::ZERO));
        let tag = cx.b.u32(SAMPLER_TAG | usage.bits());
        let answer = table::look_up(cx, [request.sampler, Value::ZERO], name, tag, request.predicate);
        let element = cx.b.select(answer.found, answer.element, u32::from(usage.compare));
        Self { key: [cx.b.select(answer.found, answer.key[0], 0)], element, source: Source::Hashed(words) }
    }

    /// Whether the GPU chooses it.
    pub fn is_dynamic(self) -> bool {
        self.source.slot().is_none()
    }

    /// The S#.
    pub fn words(self, cx: &mut Lowerer<'_>) -> [Value; 4] {
        let plan = cx.context.plan;
        self.source.words(cx, |slot| plan.sampler_parameters(slot) + 1)
    }
}

impl View {
    /// The same image with a sampler. One that the GPU chooses must have been found for this usage.
    pub fn with(mut self, cx: &mut Lowerer<'_>, sampler: Sampler, usage: SamplerUsage) -> Self {
        let place = match sampler.source.slot() {
            Some(index) => own(cx, BindingKind::Sampler { index, usage }, Usage::READ),
            None => shared(cx, shared_bindings::SAMPLERS, BindingKind::SamplerArray, Usage::READ),
        };
        let variable = *cx.images.samplers.entry(place).or_insert_with(|| cx.b.f.globals.push(Global::Sampler(place)));
        [self.leading[2], self.leading[3]] = [cx.b.u32(variable.0), sampler.element];
        self
    }

    /// Makes a host instruction. A sample or query without a level or gradients takes them from the quad.
    pub fn emit(self, b: &mut Builder, action: Action, variant: u8, ty: Ty, operands: Operands) -> Value {
        let mut info = ImageInfo::new(action, self.dim);
        info.variant = variant;
        let op = match action {
            Action::Store | Action::Atomic => Op::TextureWrite,
            Action::Sample | Action::QueryLod if operands.is_implicit() => Op::TextureQuad,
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
