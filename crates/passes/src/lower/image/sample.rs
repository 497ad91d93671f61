//! Samples, gathers and level-of-detail queries.
//!
//! Most are one host instruction. Vulkan has no run-time or wide offset, no offset on a cube, and no gather but at the
//! first level; those choose a level in the shader and take samples there.

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_host::Feature;
use rdna_recomp_ir::graphics::derivative;
use rdna_recomp_ir::image::{Action, ImageInfo, Operands, Parts, flag, host_takes_offsets};
use rdna_recomp_ir::{Op, Ty, Value};
use rdna_recomp_state::images::{ImageDim, ImageKey, SamplerKey, TexelKind};

use super::binding::{self, Image, Sampler, View};
use super::level::{self, Level};
use super::{ALL_KINDS, Request, by_kind, cube, get, is_set, map, reshape, texel, transfer};
use crate::lower::Lowerer;

/// The texels of a gather, from the lowest of its footprint.
const SQUARE: [[f64; 2]; 4] = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
const ROW: [[f64; 2]; 4] = [[-1.0, 0.0], [0.0, 0.0], [1.0, 0.0], [2.0, 0.0]];

/// How the host does an instruction. Those after the first three choose the level in the shader.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Sample,
    Gather,
    Query,
    /// A sample with a clamp that the host lacks.
    Clamped,
    /// A sample with an offset that the host lacks.
    Shifted,
    GatherBySamples,
    ComputedQuery,
}

impl Method {
    fn choose(cx: &Lowerer<'_>, action: Action, dim: ImageDim, operands: &Operands) -> Self {
        match action {
            Action::Sample if !has_plain_offset(cx, dim, operands) => Self::Shifted,
            Action::Sample if operands.min_lod.is_some() && !cx.context.host.has(Feature::ResourceMinLod) => {
                Self::Clamped
            }
            Action::Sample => Self::Sample,
            Action::Gather if operands.level_state.is_none() && dim.axes() == 2 => Self::Gather,
            Action::QueryLod if is_implicit(operands) => Self::Query,
            Action::QueryLod => Self::ComputedQuery,
            _ => Self::GatherBySamples,
        }
    }
}

fn has_plain_offset(cx: &Lowerer<'_>, dim: ImageDim, operands: &Operands) -> bool {
    let fits = |offset| cx.b.constant(offset).is_some_and(|bits| host_takes_offsets(bits as u32));
    operands.offset.is_none_or(|offset| !dim.is_cube() && fits(offset))
}

/// One instruction, with one kind of texel.
struct Sampling {
    info: ImageInfo,
    view: View,
    /// A cube's coordinates run from 0 to 1 on a face.
    operands: Operands,
    /// Whether the coordinates count texels.
    unnormalized: Value,
}

pub fn lower(cx: &mut Lowerer<'_>, request: Request, mut operands: Operands) -> Value {
    let (info, sampler_key) = (request.info, binding::sampler_key(cx, request));
    let image = Image::find(cx, request, info.access(), Value::ZERO, sampler_key);
    let dim = image.usage.dim;
    let method = Method::choose(cx, info.action, dim, &operands);
    let sampler = Sampler::find(cx, request, image, matches!(method, Method::Shifted | Method::GatherBySamples));
    if operands.reference.is_some() && (dim == ImageDim::D3 || dim.is_msaa()) {
        return cx.fail(Fault::unsupported("Vulkan cannot compare depth in a 3D or multisampled image"), Ty::Vec4);
    }
    if info.dim.is_cube() {
        cube::to_unit_square(cx, &mut operands);
        if !dim.is_cube() {
            cube::to_layer(cx, &mut operands);
        }
    }
    reshape(&mut operands, info.dim, dim);
    let unnormalized = match info.has(flag::UNNORMALIZED) {
        _ if info.dim.is_cube() => Value::FALSE,
        true => Value::TRUE,
        false => is_set(cx, sampler_key, SamplerKey::UNNORMALIZED),
    };
    let run = |cx: &mut Lowerer<'_>, image: Image, kind, operands: Operands| {
        let view = image.view(cx, kind, Some(sampler));
        let texel = Sampling { info, view, operands, unnormalized }.build(cx, method);
        if info.has(flag::D16) { texel::narrow(cx, texel, kind) } else { texel }
    };

    if info.has(flag::PACKED) {
        take_gradients(cx, dim, &mut operands);
        let (bytes, zeros) = (transfer::texel_bytes(cx, image), cx.b.vector(&[Value::ZERO; 4]));
        let bound = cx.b.ne(bytes, 0);
        return cx.when(bound, Ty::Vec4, Some(zeros), |cx| run(cx, image, TexelKind::Uint, operands));
    }
    let mut kinds = if operands.reference.is_some() { &ALL_KINDS[..1] } else { &ALL_KINDS[..] };
    let mut otherwise = cx.b.vector(&[Value::ZERO; 4]);
    let mut key = image.key;
    if operands.reference.is_some() && image.slot.is_some() {
        // The key may give the kind for the image's other uses.
        key = Value::ZERO;
    } else if is_implicit(&operands) && image.slot.is_none() {
        // The lanes of a quad may have images of different kinds, and a branch on that would part them.
        let kind = get(cx, key, ImageKey::KIND);
        let is_float = cx.b.eq(kind, TexelKind::Float as u32);
        let as_float = Image { element: cx.b.select(is_float, image.element, 0), ..image };
        let texel = run(cx, as_float, TexelKind::Float, operands.clone());
        otherwise = map(cx, texel, |cx, _, part| cx.b.select(is_float, part, 0));
        take_gradients(cx, dim, &mut operands);
        kinds = &kinds[1..];
    }
    by_kind(cx, key, kinds, Ty::Vec4, Some(otherwise), |cx, kind| run(cx, image, kind, operands.clone()))
}

fn is_implicit(operands: &Operands) -> bool {
    operands.lod.is_none() && operands.gradients.is_none()
}

/// Makes an implicit level of detail explicit, with the bias folded into the gradients.
fn take_gradients(cx: &mut Lowerer<'_>, dim: ImageDim, operands: &mut Operands) {
    if !is_implicit(operands) {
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
    fn build(mut self, cx: &mut Lowerer<'_>, method: Method) -> Value {
        if self.view.dim.is_msaa() {
            return self.first_sample(cx);
        }
        self.normalize(cx);
        match method {
            Method::Sample => return self.native(cx, Action::Sample, self.operands.clone()),
            Method::Gather => return self.native_gather(cx),
            Method::Query if is_implicit(&self.operands) => return self.native_query(cx),
            _ => {}
        }

        // The level is then isotropic, and knows nothing of the T#'s minimum.
        cx.approximate(ApproximationKind::Sampling);
        take_gradients(cx, self.view.dim, &mut self.operands);
        let level = Level::choose(cx, self.view, &self.operands);
        match method {
            Method::Clamped => {
                let clamped =
                    Operands { lod: Some(level.for_host), gradients: None, min_lod: None, ..self.operands.clone() };
                self.native(cx, Action::Sample, clamped)
            }
            Method::Shifted => self.blend_levels(cx, &level),
            Method::GatherBySamples => self.gather_by_samples(cx, &level),
            _ => cx.b.vector(&[level.read, level.raw, Value::ZERO, Value::ZERO]),
        }
    }

    /// Vulkan cannot sample a multisampled image. This reads the nearest texel's first sample.
    fn first_sample(&self, cx: &mut Lowerer<'_>) -> Value {
        cx.approximate(ApproximationKind::Sampling);
        let size = self.view.size(cx, Value::ZERO);
        let coordinates =
            self.operands.coordinates.iter().zip(cx.b.components(size)).enumerate().map(|(axis, (&at, size))| {
                let texels = cx.b.unary(Op::FFromU, size);
                let scaled = cx.b.fmul(at, texels);
                let at = if axis < 2 { cx.b.select(self.unnormalized, at, scaled) } else { cx.b.round(at) };
                let (at, last) = (cx.build(Op::FToU, Ty::B32, &[at], 0), cx.b.sub(size, 1));
                cx.b.umin(at, last)
            });
        let operands =
            Operands { coordinates: coordinates.collect(), sample: Some(Value::ZERO), ..Operands::default() };
        transfer::fetch(cx, self.view, operands)
    }

    fn normalize(&mut self, cx: &mut Lowerer<'_>) {
        /// A little over 1, so that a texel's edge is not rounded into the texel before it.
        const NUDGED: f32 = 1.0 + 4.0 * f32::EPSILON;
        if self.unnormalized == Value::FALSE {
            return;
        }
        let (view, one) = (self.view, cx.b.f32(1.0));
        let ones = cx.b.vector(&[one; 3][..view.dim.axes()]);
        let scales = cx.when(self.unnormalized, cx.b.ty(ones), Some(ones), |cx| {
            let nudged = cx.b.f32(NUDGED);
            let scales: Parts =
                level::extent(cx, view, Value::ZERO).iter().map(|&size| cx.b.binary(Op::FDiv, nudged, size)).collect();
            cx.b.vector(&scales)
        });
        let scales = cx.b.components(scales);
        let Operands { coordinates, gradients, .. } = &mut self.operands;
        for parts in gradients.iter_mut().flatten().chain([coordinates]) {
            parts.iter_mut().zip(&scales).for_each(|(part, &scale)| *part = cx.b.fmul(*part, scale));
        }
    }

    /// Gives a cube its direction. If `operands` are as the code made them, that may be the one it started from.
    fn to_host(&self, cx: &mut Lowerer<'_>, mut operands: Operands) -> Operands {
        let dim = self.view.dim;
        if dim.is_cube() {
            let unchanged = operands.gradients.is_none()
                && self.operands.offset.is_none()
                && operands.coordinates == self.operands.coordinates;
            match unchanged.then(|| cube::source_direction(cx, dim)).flatten() {
                Some(direction) => operands.coordinates = direction,
                None => cube::to_direction(cx, dim, &mut operands),
            }
        }
        operands
    }

    fn native(&self, cx: &mut Lowerer<'_>, action: Action, operands: Operands) -> Value {
        let scalar = action == Action::Sample && operands.reference.is_some();
        let operands = self.to_host(cx, operands);
        let texel =
            self.view.emit(&mut cx.b, action, self.info.variant, if scalar { Ty::B32 } else { Ty::Vec4 }, operands);
        if scalar { cx.b.vector(&[texel; 4]) } else { texel }
    }

    fn native_gather(&self, cx: &mut Lowerer<'_>) -> Value {
        let plain_offset = has_plain_offset(cx, self.view.dim, &self.operands);
        let operands = if plain_offset { self.operands.clone() } else { self.shifted(cx, Value::ZERO) };
        self.native(cx, Action::Gather, Operands { lod: None, ..operands })
    }

    fn native_query(&self, cx: &mut Lowerer<'_>) -> Value {
        let mut operands = self.to_host(cx, self.operands.clone());
        operands.coordinates.truncate(self.view.dim.axes() + usize::from(self.view.dim.is_cube()));
        let lods = self.view.emit(&mut cx.b, Action::QueryLod, 0, Ty::Vec2, operands);
        let [read, raw] = [0, 1].map(|at| cx.b.extract(lods, at));
        cx.b.vector(&[read, raw, Value::ZERO, Value::ZERO])
    }

    /// The offset along one axis, as a float.
    fn offset(&self, cx: &mut Lowerer<'_>, axis: usize) -> Value {
        let texels = cx.b.signed_field(self.operands.offset.unwrap_or(Value::ZERO), 8 * axis as u32, 6);
        cx.b.unary(Op::FFromS, texels)
    }

    /// Only the place and the reference, with the offset added as it is at `level`.
    fn shifted(&self, cx: &mut Lowerer<'_>, level: Value) -> Operands {
        let mut coordinates = self.operands.coordinates.clone();
        if self.operands.offset.is_some() {
            for (axis, size) in level::extent(cx, self.view, level).into_iter().enumerate() {
                let offset = self.offset(cx, axis);
                let step = cx.b.binary(Op::FDiv, offset, size);
                coordinates[axis] = cx.b.fadd(coordinates[axis], step);
            }
        }
        Operands { coordinates, reference: self.operands.reference, ..Operands::default() }
    }

    /// An offset is a different distance in each of two levels, so each takes a sample.
    fn blend_levels(&self, cx: &mut Lowerer<'_>, level: &Level) -> Value {
        let sample = |cx: &mut Lowerer<'_>, whole: Value| {
            let operands = Operands { lod: Some(cx.b.fadd(whole, level.filter_choice)), ..self.shifted(cx, whole) };
            self.native(cx, Action::Sample, operands)
        };
        if self.view.kind != TexelKind::Float {
            return sample(cx, level.read);
        }
        let finer = cx.b.floor(level.read);
        let weight = cx.b.fsub(level.read, finer);
        let (blends, first) = (cx.b.fgt(weight, 0.0), sample(cx, finer));
        cx.when(blends, Ty::Vec4, Some(first), |cx| {
            let coarser = cx.b.fadd(finer, 1.0);
            let second = sample(cx, coarser);
            map(cx, first, |cx, at, from| {
                let to = cx.b.extract(second, at);
                let difference = cx.b.fsub(to, from);
                cx.b.fma(difference, weight, from)
            })
        })
    }

    /// A sample at a texel's centre is that texel under any filter, and the sampler still wraps and compares.
    fn gather_by_samples(&self, cx: &mut Lowerer<'_>, level: &Level) -> Value {
        let in_a_row = self.info.action == Action::GatherRow;
        let lod = level::nearest(cx, level.read);
        let extent = level::extent(cx, self.view, lod);
        let lowest = extent.iter().enumerate().map(|(axis, &size)| {
            let (spans_two, offset) = (axis == 0 || (axis == 1 && !in_a_row), self.offset(cx, axis));
            let at = cx.b.fma(self.operands.coordinates[axis], size, if spans_two { -0.5 } else { 0.0 });
            let at = cx.b.floor(at);
            cx.b.fadd(at, offset)
        });
        let lowest: Parts = lowest.collect();
        let texels = if in_a_row { ROW } else { SQUARE }.map(|steps| {
            let mut coordinates = self.operands.coordinates.clone();
            for (axis, &size) in extent.iter().enumerate() {
                let centre = cx.b.fadd(lowest[axis], steps.get(axis).unwrap_or(&0.0) + 0.5);
                coordinates[axis] = cx.b.binary(Op::FDiv, centre, size);
            }
            let operands =
                Operands { coordinates, reference: self.operands.reference, lod: Some(lod), ..Operands::default() };
            let texel = self.native(cx, Action::Sample, operands);
            cx.b.extract(texel, self.info.variant.into())
        });
        cx.b.vector(&texels)
    }
}
