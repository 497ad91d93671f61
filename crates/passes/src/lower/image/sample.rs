//! Samples, gathers and level-of-detail queries.
//!
//! Most are one host instruction. Where the instruction or the keys of its descriptors rule that out, the module
//! filters by itself. Where the keys are read at run time, the module has both ways and a branch between them.

use rdna_recomp_host::Feature;
use rdna_recomp_ir::graphics::derivative;
use rdna_recomp_ir::image::{Action, Extents, Operands, Parts, flag};
use rdna_recomp_ir::{Op, Ty, Value};
use rdna_recomp_state::images::{
    Gamma, ImageAccess, ImageDim, ImageKey, ImageUsage, SamplerKey, SamplerUsage, TexelKind,
};

use super::binding::{Image, Sampler, View};
use super::filter::{self, Texture};
use super::level::Level;
use super::{Request, any, by_kind, cube, either, map, texel, transfer, zeros};
use crate::lower::Lowerer;

/// One instruction, with its descriptors.
#[derive(Clone, Copy)]
struct Sampling {
    request: Request,
    /// As the host's instruction needs it.
    image: Image,
    sampler: Sampler,
    /// The kind of texel that the host's instruction is built for.
    kind: TexelKind,
}

pub fn lower(cx: &mut Lowerer<'_>, request: Request, operands: Operands) -> Value {
    let info = request.info;
    let sampler = Sampler::find(cx, request, SamplerUsage::new(operands.reference.is_some(), false, false));
    let image = Image::find(cx, request, ImageUsage::new(info.dim, info.access(), 0, Gamma::OfFormat), Value::ZERO);
    let known = cx.b.get(&image.key, ImageKey::KIND);
    let kind = cx.b.constant(known).and_then(|kind| TexelKind::ALL.get(kind as usize).copied());
    // An element of the array of samplers is made for floats.
    let kind = kind.filter(|_| !sampler.is_dynamic() && operands.reference.is_none()).unwrap_or_default();
    let sampling = Sampling { request, image, sampler, kind };

    let in_shader = sampling.needs_filter(cx, &operands);
    let (is_explicit, is_uniform) = (!operands.is_implicit(), !image.is_dynamic() && !sampler.is_dynamic());
    let bound = image.is_bound(cx);
    let by_either = |cx: &mut Lowerer<'_>, operands: &Operands| {
        either(cx, in_shader, |cx, in_shader| match in_shader {
            true => sampling.in_shader(cx, operands.clone()),
            false => {
                let nothing = zeros(cx);
                cx.when(bound, Ty::Vec4, Some(nothing), |cx| sampling.on_host(cx, operands.clone()))
            }
        })
    };
    if is_explicit || is_uniform || in_shader == Value::TRUE && bound == Value::TRUE {
        return by_either(cx, &operands);
    }

    // The lanes of a quad may have different descriptors, and a branch on those would part them.
    let mut with_gradients = operands.clone();
    take_gradients(cx, info.dim, &mut with_gradients);
    if bound != Value::TRUE && info.action != Action::QueryLod {
        return by_either(cx, &with_gradients);
    }
    let (mut on_host, mut in_shader) = (sampling, in_shader);
    if bound != Value::TRUE {
        in_shader = Value::TRUE;
    }
    on_host.image.element = cx.b.select(in_shader, 0, image.element);
    let usual = (in_shader != Value::TRUE).then(|| on_host.on_host(cx, operands));
    cx.when(in_shader, Ty::Vec4, usual, |cx| sampling.in_shader(cx, with_gradients))
}

/// Makes an implicit level of detail explicit, with the bias folded into the gradients.
fn take_gradients(cx: &mut Lowerer<'_>, dim: ImageDim, operands: &mut Operands) {
    if !operands.is_implicit() {
        return;
    }
    let scale = operands.bias.take().map(|bias| cx.b.unary(Op::FExp2, bias));
    operands.gradients = Some([0, derivative::Y].map(|along| {
        let slope = |&coordinate: &Value| {
            let slope = cx.b.inst(Op::Derivative, Ty::B32, &[coordinate], along | derivative::COARSE);
            scale.map_or(slope, |scale| cx.b.fmul(slope, scale))
        };
        operands.coordinates[..dim.axes()].iter().map(slope).collect()
    }));
}

impl Sampling {
    /// Whether the host's instruction would give another result than the guest's.
    fn needs_filter(self, cx: &mut Lowerer<'_>, operands: &Operands) -> Value {
        let Self { request: Request { info, .. }, image, sampler, kind } = self;
        if !operands.suit_host(&cx.b, info, cx.context.host.has(Feature::ResourceMinLod)) {
            return Value::TRUE;
        }
        let gathers = info.action == Action::Gather;
        if gathers && kind != TexelKind::Float && cx.context.plan.layouts.gathers_integers_from_nearest {
            return Value::TRUE;
        }
        let [filtered, sliced, undecoded] =
            [ImageKey::FILTERED, ImageKey::SLICED, ImageKey::UNDECODED].map(|field| cx.b.is_set(&image.key, field));
        let found = cx.b.get(&image.key, ImageKey::KIND);
        let (other_kind, other_shape) =
            (cx.b.ne(found, kind as u32), image.has_shape(cx, |dim| info.dim.adapted_to(dim) != info.dim));
        let obstacles = cx.b.test(sampler.key[0], SamplerKey::obstacles(info.dim, gathers));
        let (border, odd_borders) =
            (cx.b.get(&sampler.key, SamplerKey::BORDER), cx.b.get(&image.key, ImageKey::ODD_BORDERS));
        let odd_border = cx.b.test(border, odd_borders);
        let mut reasons = vec![filtered, sliced, undecoded, other_kind, other_shape, obstacles, odd_border];

        // Only a view and a module that were made for the sampler can stand in for these.
        if image.is_dynamic() || sampler.is_dynamic() || cx.b.constant(sampler.key[0]).is_none() {
            reasons.extend([SamplerKey::GAMMA, SamplerKey::UNNORMALIZED].map(|field| cx.b.is_set(&sampler.key, field)));
        }
        let is_scaled = cx.b.is_set(&image.key, ImageKey::SCALE);
        if gathers {
            reasons.extend([cx.b.is_set(&image.key, ImageKey::SKIPS_FIRST_LEVEL), is_scaled]);
        } else if operands.offset.is_some() && is_scaled != Value::FALSE {
            // The rest of an offset is added to the coordinates, which is right for one level only.
            let words = image.words(cx);
            let extents = Extents::of(&mut cx.b, &words, Value::FALSE);
            let has_levels = cx.b.ne(extents.levels, 1);
            reasons.push(cx.b.and(is_scaled, has_levels));
        }
        any(cx, &reasons)
    }

    /// Whether the coordinates count texels.
    fn is_unnormalized(self, cx: &mut Lowerer<'_>, by_sampler: bool) -> Value {
        match self.request.info.has(flag::UNNORMALIZED) {
            _ if self.request.info.dim.is_cube() => Value::FALSE,
            false if by_sampler => cx.b.is_set(&self.sampler.key, SamplerKey::UNNORMALIZED),
            by_instruction => Value::from_bool(by_instruction),
        }
    }

    fn in_shader(self, cx: &mut Lowerer<'_>, mut operands: Operands) -> Value {
        let (request, info, mut image) = (self.request, self.request.info, self.image);
        take_gradients(cx, info.dim, &mut operands);
        // An element of an array serves for fetches as it is, unless it is a cube.
        if info.dim.is_cube() || !image.is_dynamic() {
            let compares = info.access() == ImageAccess::Compared && !image.is_dynamic();
            let access = if compares { ImageAccess::Sampled } else { info.access() };
            let dim = if info.dim.is_cube() { ImageDim::D2Array } else { info.dim };
            image = Image::find(cx, request, ImageUsage::new(dim, access, 0, Gamma::OfFormat), Value::ZERO);
        }
        let exists = transfer::exists(cx, image);
        let nothing = zeros(cx);
        cx.when(exists, Ty::Vec4, Some(nothing), |cx| {
            let unnormalized = self.is_unnormalized(cx, true);
            let texture = Texture::new(cx, image, self.sampler, unnormalized);
            if info.action == Action::QueryLod {
                let level = Level::choose(cx, &texture, &operands, Value::TRUE);
                return cx.b.vector(&[level.read, level.raw, Value::ZERO, Value::ZERO]);
            }
            let texel = filter::sample(cx, request, image, self.sampler, &texture, &operands);
            match info.has(flag::D16) {
                true => by_kind(cx, &image.key, Ty::Vec4, Some(texel), |cx, kind| texel::narrow(cx, texel, kind)),
                false => texel,
            }
        })
    }

    fn on_host(self, cx: &mut Lowerer<'_>, mut operands: Operands) -> Value {
        let Self { request: Request { info, .. }, mut image, sampler, kind } = self;
        let key = cx.b.constant(sampler.key[0]).filter(|_| !image.is_dynamic() && !sampler.is_dynamic());
        image.usage.gamma = SamplerKey(key.unwrap_or(0) as u32).gamma();
        let usage = SamplerUsage::new(operands.reference.is_some(), kind != TexelKind::Float, false);
        let view = image.view(cx, info.dim, kind).with(cx, sampler, usage);

        let given = operands.coordinates.clone();
        if self.is_unnormalized(cx, key.is_some()) == Value::TRUE {
            self.normalize(cx, view, &mut operands);
        }
        self.shift(cx, view, &mut operands);
        if info.dim.is_cube() {
            // Compilers make a cube's coordinates from a direction, which the host would only make again.
            let unchanged = operands.gradients.is_none() && operands.coordinates == given;
            match unchanged.then(|| cube::source_direction(cx, info.dim)).flatten() {
                Some(direction) => operands.coordinates = direction,
                None => cube::to_direction(cx, info.dim, &mut operands),
            }
        }
        let texel = match info.action {
            Action::QueryLod => {
                operands.coordinates.truncate(info.dim.axes() + usize::from(info.dim.is_cube()));
                let lods = view.emit(&mut cx.b, Action::QueryLod, 0, Ty::Vec2, operands);
                let [read, raw] = [0, 1].map(|at| cx.b.extract(lods, at));
                cx.b.vector(&[read, raw, Value::ZERO, Value::ZERO])
            }
            Action::Sample if operands.reference.is_some() => {
                let result = view.emit(&mut cx.b, Action::Sample, 0, Ty::B32, operands);
                cx.b.vector(&[result; 4])
            }
            Action::Sample => view.emit(&mut cx.b, Action::Sample, 0, Ty::Vec4, operands),
            _ => view.emit(&mut cx.b, Action::Gather, info.variant, Ty::Vec4, Operands { lod: None, ..operands }),
        };
        if info.has(flag::D16) { texel::narrow(cx, texel, kind) } else { texel }
    }

    /// How many of the host's texels one of the guest's spans along each axis, and the host's size, as floats.
    fn axes(self, cx: &mut Lowerer<'_>, view: View) -> Vec<(Value, Value)> {
        let (size, scale) = (view.size(cx, Value::ZERO), self.image.scale(cx));
        let size = map(cx, size, |cx, _, texels| cx.b.unary(Op::FFromU, texels));
        let scales = [cx.b.unary(Op::FFromU, scale), cx.b.f32(1.0)];
        (0..view.dim.axes()).map(|axis| (scales[axis / 2], cx.b.extract(size, axis))).collect()
    }

    fn normalize(self, cx: &mut Lowerer<'_>, view: View, operands: &mut Operands) {
        /// A little over 1, so that a texel's edge is not rounded into the texel before it.
        const NUDGED: f64 = 1.0 + 4.0 * f32::EPSILON as f64;
        let axes = self.axes(cx, view);
        let factor = |(scale, size)| {
            let nudged = cx.b.fmul(scale, NUDGED);
            cx.b.binary(Op::FDiv, nudged, size)
        };
        let factors: Parts = axes.into_iter().map(factor).collect();
        let Operands { coordinates, gradients, .. } = operands;
        for parts in gradients.iter_mut().flatten().chain([coordinates]) {
            parts.iter_mut().zip(&factors).for_each(|(part, &factor)| *part = cx.b.fmul(*part, factor));
        }
    }

    /// Adds to the coordinates as much of the offset as the host's operand cannot hold: all of a gather's wide or
    /// run-time offset, and what a scaled image needs beyond one of its own texels for each step.
    fn shift(self, cx: &mut Lowerer<'_>, view: View, operands: &mut Operands) {
        let is_plain = operands.has_plain_offset(&cx.b, view.dim);
        let is_unscaled = cx.b.is_set(&self.image.key, ImageKey::SCALE) == Value::FALSE;
        let Some(offsets) = operands.offset.filter(|_| !(is_plain && is_unscaled)) else { return };
        operands.offset = operands.offset.filter(|_| is_plain);
        for (axis, (scale, size)) in self.axes(cx, view).into_iter().enumerate() {
            let steps = cx.b.signed_field(offsets, 8 * axis as u32, 6);
            let (steps, each) = (cx.b.unary(Op::FFromS, steps), cx.b.fsub(scale, f64::from(u8::from(is_plain))));
            let texels = cx.b.fmul(steps, each);
            let distance = cx.b.binary(Op::FDiv, texels, size);
            operands.coordinates[axis] = cx.b.fadd(operands.coordinates[axis], distance);
        }
    }
}
