//! The sampler's work, done in the shader: wrapping, the border, sRGB decoding, comparing and filtering.
//!
//! This serves every sample and gather that a Vulkan sampler would get wrong. It reads the descriptors as data, so
//! there is one form for all of them, and two loops keep it short:
//!
//! ```text
//! for each level (one or two) and each anisotropic probe:
//!     find the lowest texel of the footprint, and the weights
//!     for each tap (1, 4 or 8) whose weight is not zero:
//!         wrap it; fetch the texel or take the border; decode; compare; add it in
//! ```
//!
//! A tap past the edge of a cube's face comes from the next face. Past a corner it is the mean of the three texels
//! that meet there, so a cube's tap takes three rounds of the inner loop.

use std::array::from_fn;

use rdna_recomp_ir::image::{Action, Extents, Operands, Parts};
use rdna_recomp_ir::{Op, Ty, Value};
use rdna_recomp_state::buffers::Selector;
use rdna_recomp_state::images::{
    Gamma, ImageDescriptor as T, ImageDim, ImageFormat, ImageKey, SamplerDescriptor as S, SamplerKey, SamplerUsage,
    TexelKind,
};

use super::binding::{Image, Sampler};
use super::level::{self, Level};
use super::{Request, any, cube, either, map, texel, transfer, zeros};
use crate::lower::Lowerer;

/// A coordinate is held within this many texels, so that it fits an integer.
const FAR: f64 = (1 << 30) as f64;

/// An image and its sampler, as data.
pub struct Texture {
    pub image: [Value; 5],
    pub sampler: [Value; 4],
    pub extents: Extents,
    /// The T# decides what the coordinates mean, whatever the instruction names.
    pub has_axis: [Value; 3],
    unnormalized: Value,
}

impl Texture {
    pub fn new(cx: &mut Lowerer<'_>, image: Image, sampler: Sampler, unnormalized: Value) -> Self {
        let (words, sliced) = (image.words(cx), cx.b.is_set(&image.key, ImageKey::SLICED));
        Self {
            image: words,
            sampler: sampler.words(cx),
            extents: Extents::of(&mut cx.b, &words, sliced),
            has_axis: [
                Value::TRUE,
                image.has_shape(cx, |dim| dim.axes() > 1),
                image.has_shape(cx, |dim| dim.axes() > 2),
            ],
            unnormalized,
        }
    }

    /// What to multiply a coordinate by along an axis of this size.
    pub fn texels_per_unit(&self, cx: &mut Lowerer<'_>, size: Value) -> Value {
        let texels = cx.b.select(self.unnormalized, 1, size);
        cx.b.unary(Op::FFromU, texels)
    }
}

/// One sample or gather.
struct Filter<'a> {
    request: Request,
    image: Image,
    texture: &'a Texture,
    operands: &'a Operands,
    is_float: Value,
    /// The number 1 in this kind of texel.
    one: Value,
    /// Whether the coordinates are those of a cube's face, and whether filtering crosses its edges.
    is_cube: Value,
    is_seamless: Value,
    modes: [Value; 3],
    linear: [Value; 3],
    /// Whether to decode a fetched texel from sRGB, and whether to undo the view's decoding.
    gamma: [Value; 2],
    /// After the selectors.
    border: Value,
}

/// The texels that one probe reads in one level.
struct Footprint {
    level: Value,
    size: [Value; 3],
    /// The lowest texel, before wrapping, and the weight of its neighbour along each axis.
    corner: [Value; 3],
    fractions: [Value; 3],
    layer: Value,
}

/// `operands` have a level of detail or gradients.
pub fn sample(
    cx: &mut Lowerer<'_>,
    request: Request,
    image: Image,
    sampler: Sampler,
    texture: &Texture,
    operands: &Operands,
) -> Value {
    let (action, words) = (request.info.action, &texture.sampler);
    let kind = cx.b.get(&image.key, ImageKey::KIND);
    let is_float = if image.usage.access.converts() { cx.b.eq(kind, TexelKind::Float as u32) } else { Value::FALSE };
    let blends = if action == Action::Sample { is_float } else { Value::FALSE };
    let mut level = Level::choose(cx, texture, operands, blends);
    let whole = level::nearest(cx, level.read);
    level.read = cx.b.select(blends, level.read, whole);

    let is_flat = image.has_shape(cx, |dim| dim.axes() == 2);
    let is_cube = if request.info.dim.is_cube() { is_flat } else { Value::FALSE };
    let has_seams = cx.b.is_set(words, S::NO_CUBE_WRAP);
    let linear = match action {
        Action::Sample => linear_axes(cx, words, level.minifies).map(|linear| cx.b.and(linear, is_float)),
        Action::Gather if cx.context.plan.layouts.gathers_integers_from_nearest => [is_float, is_float, Value::FALSE],
        _ => [Value::TRUE, Value::from_bool(action == Action::Gather), Value::FALSE],
    };
    let mut filter = Filter {
        request,
        image,
        texture,
        operands,
        is_float,
        one: cx.b.select(is_float, 1f32.to_bits(), 1),
        is_cube,
        is_seamless: cx.b.and_not(is_cube, has_seams),
        modes: S::CLAMP.map(|field| cx.b.get(words, field)),
        linear,
        gamma: gamma(cx, image, sampler, texture).map(|changes| cx.b.and(changes, is_float)),
        border: Value::ZERO,
    };
    filter.border = filter.border(cx, sampler);
    filter.probes(cx, &level)
}

/// Whether the filter blends along each axis.
fn linear_axes(cx: &mut Lowerer<'_>, sampler: &[Value], minifies: Value) -> [Value; 3] {
    let [mag, min, z] = [S::MAG_FILTER, S::MIN_FILTER, S::Z_FILTER].map(|field| cx.b.get(sampler, field));
    let filter = cx.b.select(minifies, min, mag);
    let (flat, is_own, is_linear) = (cx.b.test(filter, 1), cx.b.is_in(z, 0b0110), cx.b.eq(z, 2));
    [flat, flat, cx.b.select(is_own, is_linear, flat)]
}

fn gamma(cx: &mut Lowerer<'_>, image: Image, sampler: Sampler, texture: &Texture) -> [Value; 2] {
    let wanted = cx.b.get(&sampler.key, SamplerKey::GAMMA);
    let [forced, skipped] = [Gamma::Srgb, Gamma::Linear].map(|gamma| cx.b.eq(wanted, gamma as u32));
    let undecoded = cx.b.is_set(&image.key, ImageKey::UNDECODED);
    let [has_twin, is_srgb] =
        [ImageFormat::has_srgb_twin, ImageFormat::is_srgb].map(|member| cx.b.has_format(&texture.image, member));
    let (forced, own) = (cx.b.and(forced, has_twin), cx.b.and_not(undecoded, skipped));
    let decoded = cx.b.and_not(is_srgb, undecoded);
    [cx.b.or(forced, own), cx.b.and(skipped, decoded)]
}

impl Filter<'_> {
    fn gathers(&self) -> bool {
        self.request.info.action != Action::Sample
    }

    /// 0 for the weighted mean, 1 for the minimum, and otherwise the maximum.
    fn reduction(&self, cx: &mut Lowerer<'_>) -> Value {
        if self.gathers() { Value::ZERO } else { cx.b.get(&self.texture.sampler, S::REDUCTION) }
    }

    fn border(&self, cx: &mut Lowerer<'_>, sampler: Sampler) -> Value {
        let which = cx.b.get(&self.texture.sampler, S::BORDER);
        let (is_white, is_opaque) = (cx.b.eq(which, 2), cx.b.is_in(which, 0b0110));
        let [shade, alpha] = [is_white, is_opaque].map(|is_one| cx.b.select(is_one, self.one, 0));
        let (fixed, from_table) =
            (cx.b.vector(&[shade, shade, shade, alpha]), cx.b.is_set(&sampler.key, SamplerKey::BORDER_FROM_TABLE));
        let selectors = match self.image.usage.access.converts() {
            true => texel::selectors(cx, &self.texture.image),
            false => Selector::IDENTITY.map(|selector| cx.b.u32(selector as u32)),
        };
        let colour = cx.when(from_table, Ty::Vec4, Some(fixed), |cx| {
            let selected = self.table_border(cx);
            texel::unselect(cx, selectors, selected)
        });
        let order = cx.b.get(&self.texture.image, T::BORDER_ORDER);
        let places = [0, 1, 2, 3].map(|at| {
            let all = (0..)
                .zip(T::BORDER_ORDERS)
                .map(|(index, order): (u32, _)| (Selector::IDENTITY[order[at]] as u32) << (4 * index));
            let (all, shift) = (cx.b.u32(all.sum()), cx.b.shl(order, 2));
            cx.b.ternary(Op::UField, all, shift, 3)
        });
        let stored = texel::select(cx, places, colour, self.one);
        texel::select(cx, selectors, stored, self.one)
    }

    /// Only the host's sampler knows a colour of the guest's table. A sample outside the image gives it.
    fn table_border(&self, cx: &mut Lowerer<'_>) -> Value {
        let nothing = zeros(cx);
        self.image.by_view(cx, Ty::Vec4, Some(nothing), |cx, view| {
            if view.dim.is_msaa() {
                return nothing;
            }
            let usage = SamplerUsage::new(false, view.kind != TexelKind::Float, true);
            let sampler = Sampler::find(cx, self.request, usage);
            let coordinates = Parts::from_elem(cx.b.f32(-1.0), view.dim.axes() + usize::from(view.dim.is_array()));
            let operands = Operands { coordinates, lod: Some(Value::ZERO), ..Operands::default() };
            view.with(cx, sampler, usage).emit(&mut cx.b, Action::Sample, 0, Ty::Vec4, operands)
        })
    }

    /// The outer loop. The low bit of its counter is the level, and the rest the probe.
    fn probes(&self, cx: &mut Lowerer<'_>, level: &Level) -> Value {
        if self.gathers() {
            let (whole, weight, nothing) = (cx.b.unary(Op::FToUInRange, level.read), cx.b.f32(1.0), zeros(cx));
            let footprint = self.footprint(cx, whole, [Value::ZERO; 3]);
            return self.taps(cx, &footprint, weight, nothing);
        }
        let finer = cx.whole(Op::FFloor, level.read);
        let coarse_weight = cx.b.fsub(level.read, finer);
        let (finer, blends, one) = (cx.b.unary(Op::FToUInRange, finer), cx.b.fgt(coarse_weight, 0.0), cx.b.f32(1.0));
        let (step, probes) = (cx.b.select(blends, 1, 2), cx.b.unary(Op::FToUInRange, level.probes));
        let (end, is_single, share) =
            (cx.b.shl(probes, 1), cx.b.eq(probes, 1), cx.b.binary(Op::FDiv, one, level.probes));
        let share = cx.b.select(is_single, one, share);

        let reduction = self.reduction(cx);
        let (is_mean, is_least) = (cx.b.eq(reduction, 0), cx.b.eq(reduction, 1));
        let extreme = cx.b.select(is_least, f32::INFINITY.to_bits(), f32::NEG_INFINITY.to_bits());
        let start = cx.b.select(is_mean, 0, extreme);
        let start = cx.b.vector(&[start; 4]);

        let open = cx.b.begin_loop([Value::ZERO, start]);
        let [counter, sum] = open.values;
        let (coarser, probe) = (cx.b.and(counter, 1), cx.b.shr(counter, 1));
        let (is_coarser, fine_weight) = (cx.b.ne(coarser, 0), cx.b.fsub(one, coarse_weight));
        let weight = cx.b.select(is_coarser, coarse_weight, fine_weight);
        let (weight, whole) = (cx.b.fmul(weight, share), cx.b.add(finer, coarser));
        // Probe i of n lies at (i + 1) / (n + 1) - 1/2 of the longer gradient.
        let (number, gaps) = (cx.b.add(probe, 1), cx.b.fadd(level.probes, 1.0));
        let number = cx.b.unary(Op::FFromU, number);
        let along = cx.b.binary(Op::FDiv, number, gaps);
        let along = cx.b.fsub(along, 0.5);
        let shift = level.major.map(|slope| {
            let distance = cx.b.fmul(slope, along);
            if slope == Value::ZERO { slope } else { cx.b.select(is_single, 0, distance) }
        });
        let footprint = self.footprint(cx, whole, shift);
        let (sum, next) = (self.taps(cx, &footprint, weight, sum), cx.b.add(counter, step));
        let again = cx.b.ult(next, end);
        cx.b.end_loop(open, [next, sum], again);
        sum
    }

    fn footprint(&self, cx: &mut Lowerer<'_>, level: Value, shift: [Value; 3]) -> Footprint {
        let (given, axes) = (&self.operands.coordinates, self.request.info.dim.axes());
        let size = self.texture.extents.at(&mut cx.b, level);
        // The hardware has one third coordinate, which is the depth or the layer as the descriptor says.
        let third = given.get(2).or(given.get(axes)).copied().unwrap_or(Value::ZERO);
        let places = [0, 1, 2].map(|axis| {
            let mut at = [given[0], if axes > 1 { given[1] } else { Value::ZERO }, third][axis];
            if axis < 2 && self.is_cube != Value::FALSE {
                let origin = cx.b.select(self.is_cube, 1f32.to_bits(), 0);
                at = cx.b.fsub(at, origin);
            }
            if shift[axis] != Value::ZERO {
                at = cx.b.fadd(at, shift[axis]);
            }
            self.place(cx, axis, at, size[axis]).map(|part| cx.b.select(self.texture.has_axis[axis], part, 0))
        });

        let (last, whole) = (cx.b.sub(size[2], 1), cx.whole(Op::FRound, third));
        let whole = cx.b.fclamp(whole, 0.0, f64::from(u16::MAX));
        let mut layer = cx.b.unary(Op::FToUInRange, whole);
        if self.is_cube != Value::FALSE {
            let ((number, face), last_cube) = (cube::split(cx, third), cx.b.binary(Op::UDiv, last, cube::FACES));
            let number = cx.b.umin(number, last_cube);
            let first = cx.b.mul(number, cube::FACES);
            let of_face = cx.b.add(first, face);
            layer = cx.b.select(self.is_cube, of_face, layer);
        }
        let layer = cx.b.umin(layer, last);
        Footprint { level, size, corner: places.map(|place| place[0]), fractions: places.map(|place| place[1]), layer }
    }

    /// The lowest texel along one axis, and the weight of the next.
    fn place(&self, cx: &mut Lowerer<'_>, axis: usize, coordinate: Value, size: Value) -> [Value; 2] {
        let offset = cx.b.signed_field(self.operands.offset.unwrap_or(Value::ZERO), 8 * axis as u32, 6);
        let (unit, offset) = (self.texture.texels_per_unit(cx, size), cx.b.unary(Op::FFromS, offset));
        let at = cx.b.fma(coordinate, unit, offset);
        let is_nan = cx.b.is_nan(at);
        let at = cx.b.select(is_nan, 0, at);
        let at = cx.b.fclamp(at, -FAR, FAR);

        // The two half-border modes stop the coordinate at the edge, where a linear filter takes half of the border.
        let (mode, length) = (self.modes[axis], cx.b.unary(Op::FFromU, size));
        let (stops, mirrors) = (cx.b.is_in(mode, 0b11 << S::FIRST_BORDER_MODE), cx.b.test(mode, 1));
        let (mirrored, positive) = (cx.b.fabs(at), cx.b.fmax(at, 0.0));
        let stopped = cx.b.select(mirrors, mirrored, positive);
        let stopped = cx.b.fmin(stopped, length);
        let at = cx.b.select(stops, stopped, at);

        let (centred, last) = (cx.b.fsub(at, 0.5), cx.b.fsub(length, 1.0));
        let (inside, stays_inside) = (cx.b.fmax(at, 0.0), cx.b.or(stops, self.is_seamless));
        let inside = cx.b.fmin(inside, last);
        let nearest = cx.b.select(stays_inside, inside, at);
        let at = cx.b.select(self.linear[axis], centred, nearest);
        let whole = cx.whole(Op::FFloor, at);
        let fraction = cx.b.fsub(at, whole);
        [cx.b.unary(Op::FToSInRange, whole), cx.b.select(self.linear[axis], fraction, 0)]
    }

    /// The inner loop, which adds the footprint's texels to `sum`.
    fn taps(&self, cx: &mut Lowerer<'_>, footprint: &Footprint, weight: Value, sum: Value) -> Value {
        let deep = cx.b.and(self.linear[2], self.texture.has_axis[2]);
        let is_wide = cx.b.or(self.linear[0], Value::from_bool(self.gathers()));
        let count = cx.b.select(is_wide, 4, 1);
        let count = cx.b.select(deep, 8, count);
        let rounds = cx.b.select(self.is_seamless, 3, 1);

        let open = cx.b.begin_loop([Value::ZERO, Value::ZERO, sum]);
        let [tap, round, sum] = open.values;
        let (position, tap_weight) = self.tap(cx, footprint, tap);
        let mut weight = if self.gathers() { weight } else { cx.b.fmul(weight, tap_weight) };
        let mut position = position;
        if self.is_cube != Value::FALSE {
            let share = self.share_of_corner(cx, footprint, round, &mut position);
            weight = cx.b.fmul(weight, share);
        }
        let counts = cx.b.fgt(weight, 0.0);
        let sum = cx.when(counts, Ty::Vec4, Some(sum), |cx| {
            let texel = self.texel(cx, footprint, position);
            self.accumulate(cx, sum, texel, weight, tap)
        });
        let next_round = cx.b.add(round, 1);
        let (is_done, next_tap) = (cx.b.ule(rounds, next_round), cx.b.add(tap, 1));
        let next = [cx.b.select(is_done, next_tap, tap), cx.b.select(is_done, 0, next_round), sum];
        let again = cx.b.ult(next[0], count);
        cx.b.end_loop(open, next, again);
        sum
    }

    /// The position and the weight of a tap. A gather's taps are in the order of its results.
    fn tap(&self, cx: &mut Lowerer<'_>, footprint: &Footprint, tap: Value) -> ([Value; 3], Value) {
        let bit = |cx: &mut Lowerer<'_>, set: u32| {
            let is_set = cx.b.is_in(tap, set);
            cx.b.select(is_set, 1, 0)
        };
        let steps = match self.request.info.action {
            Action::Sample => [0, 1, 2].map(|axis| cx.b.field(tap, axis, 1)),
            Action::Gather => [bit(cx, 0b0110), bit(cx, 0b0011), Value::ZERO],
            _ => [cx.b.sub(tap, 1), Value::ZERO, Value::ZERO],
        };
        let one = cx.b.f32(1.0);
        let weight = steps.into_iter().zip(footprint.fractions).fold(one, |weight, (step, fraction)| {
            let (is_next, rest) = (cx.b.ne(step, 0), cx.b.fsub(one, fraction));
            let along = cx.b.select(is_next, fraction, rest);
            cx.b.fmul(weight, along)
        });
        (from_fn(|axis| cx.b.add(footprint.corner[axis], steps[axis])), weight)
    }

    /// On a seamless cube, round 0 of a tap reads within the face, round 1 past it in x, and round 2 past it in y.
    /// Moves `position` to match, and gives the round's share of the tap's weight.
    fn share_of_corner(
        &self,
        cx: &mut Lowerer<'_>,
        footprint: &Footprint,
        round: Value,
        position: &mut [Value; 3],
    ) -> Value {
        let [(past_x, in_x), (past_y, in_y)] = [0, 1].map(|axis| {
            let (at, is_own_round) = (position[axis], cx.b.eq(round, axis as u32 + 1));
            let inside = clamp(cx, at, footprint.size[axis]);
            let held = cx.b.and_not(self.is_seamless, is_own_round);
            position[axis] = cx.b.select(held, inside, at);
            let is_past = cx.b.ne(at, inside);
            (cx.b.and(is_past, self.is_seamless), is_own_round)
        });
        let is_first = cx.b.eq(round, 0);
        let counts = cx.b.select(past_y, in_y, is_first);
        let counts = cx.b.select(past_x, in_x, counts);
        let (share, at_corner) = (cx.b.select(counts, 1f32.to_bits(), 0), cx.b.and(past_x, past_y));
        // Integers have no mean.
        let blends = cx.b.and(at_corner, self.is_float);
        cx.b.select(blends, (1f32 / 3.0).to_bits(), share)
    }

    /// One texel, after the selectors and the depth compare.
    fn texel(&self, cx: &mut Lowerer<'_>, footprint: &Footprint, position: [Value; 3]) -> Value {
        let Footprint { level, size, layer, .. } = *footprint;
        let wrapped = [0, 1, 2].map(|axis| {
            let at = wrap(cx, self.modes[axis], position[axis], size[axis]);
            let at = cx.b.select(self.is_seamless, position[axis], at);
            cx.b.select(self.texture.has_axis[axis], at, if axis == 2 { layer } else { Value::ZERO })
        });
        let outside = [0, 1, 2].map(|axis| cx.b.ule(size[axis], wrapped[axis]));
        let (outside, place) = (any(cx, &outside), cx.b.vector(&wrapped));
        let (crosses, is_border) = (cx.b.and(outside, self.is_seamless), cx.b.and_not(outside, self.is_seamless));
        let place = cx.when(crosses, Ty::dwords(3), Some(place), |cx| {
            let face = cx.b.binary(Op::URem, layer, cube::FACES);
            let ([x, y, next], first) =
                (cube::across_edge(cx, [wrapped[0], wrapped[1]], face, size[0]), cx.b.sub(layer, face));
            let layer = cx.b.add(first, next);
            cx.b.vector(&[x, y, layer])
        });
        let texel = either(cx, is_border, |cx, is_border| {
            if is_border {
                return self.border;
            }
            let operands = Operands { coordinates: cx.b.components(place), lod: Some(level), ..Operands::default() };
            let texel = transfer::fetch_inside(cx, self.image, ImageDim::D3, operands);
            let texel = texel::map_colours(cx, self.gamma[0], &self.texture.image, texel, texel::to_linear);
            texel::map_colours(cx, self.gamma[1], &self.texture.image, texel, texel::to_srgb)
        });
        self.operands.reference.map_or(texel, |reference| self.compare(cx, texel, reference))
    }

    fn compare(&self, cx: &mut Lowerer<'_>, texel: Value, reference: Value) -> Value {
        let (is_unorm, clamped) =
            (cx.b.has_format(&self.texture.image, ImageFormat::is_unorm), cx.b.fclamp(reference, 0.0, 1.0));
        let (reference, stored) = (cx.b.select(is_unorm, clamped, reference), cx.b.extract(texel, 0));
        // The function's bits say whether less, equal and greater pass. What is unordered is only unequal.
        let outcomes = [cx.b.flt(reference, stored), cx.b.feq(reference, stored), cx.b.flt(stored, reference)];
        let unordered = cx.b.u32(0b101);
        let needed =
            (0..).zip(outcomes).fold(unordered, |other, (bit, holds): (u32, _)| cx.b.select(holds, 1 << bit, other));
        let function = cx.b.get(&self.texture.sampler, S::COMPARE);
        let found = cx.b.and(function, needed);
        let (passes, [first, ..]) = (cx.b.eq(found, needed), texel::selectors(cx, &self.texture.image));
        let (result, is_stored) = (cx.b.select(passes, self.one, 0), cx.b.test(first, Selector::X as u32));
        let result = cx.b.select(is_stored, result, stored);
        cx.b.vector(&[result; 4])
    }

    fn accumulate(&self, cx: &mut Lowerer<'_>, sum: Value, texel: Value, weight: Value, tap: Value) -> Value {
        // A texel that has all the weight keeps its bits, as an integer must.
        let (is_alone, reduction) = (cx.b.fge(weight, 1.0), self.reduction(cx));
        let (is_mean, is_least) = (cx.b.eq(reduction, 0), cx.b.eq(reduction, 1));
        map(cx, sum, |cx, at, sum| {
            let part = cx.b.extract(texel, if self.gathers() { self.request.info.variant.into() } else { at });
            let (mean, least, most) = (cx.b.fma(part, weight, sum), cx.b.fmin(part, sum), cx.b.fmax(part, sum));
            let extreme = cx.b.select(is_least, least, most);
            let combined = cx.b.select(is_mean, mean, extreme);
            let combined = cx.b.select(is_alone, part, combined);
            let is_here = if self.gathers() { cx.b.eq(tap, at as u32) } else { Value::TRUE };
            cx.b.select(is_here, combined, sum)
        })
    }
}

fn clamp(cx: &mut Lowerer<'_>, at: Value, size: Value) -> Value {
    let (positive, last) = (cx.b.smax(at, 0), cx.b.sub(size, 1));
    cx.b.umin(positive, last)
}

/// The texel that stands for `at`. For the border, it is one outside the image.
fn wrap(cx: &mut Lowerer<'_>, mode: Value, at: Value, size: Value) -> Value {
    let (sign, period) = (cx.b.sar(at, 31), cx.b.shl(size, 1));
    let mirrored = cx.b.xor(at, sign);
    let (phase, last) = (cx.b.binary(Op::URem, mirrored, period), cx.b.sub(period, 1));
    let (back, second) = (cx.b.sub(last, phase), cx.b.sub(phase, size));
    let (bouncing, remainder) = (cx.b.umin(phase, back), cx.b.umin(phase, second));
    // For a negative texel, this is `size - 1 - remainder`.
    let (flipped, base) = (cx.b.xor(remainder, sign), cx.b.and(size, sign));
    let (repeating, mirrors) = (cx.b.add(flipped, base), cx.b.test(mode, 1));
    let (periodic, once) = (cx.b.select(mirrors, bouncing, repeating), cx.b.select(mirrors, mirrored, at));
    let (is_periodic, has_edge, edge) =
        (cx.b.ult(mode, 2), cx.b.ult(mode, S::FIRST_BORDER_MODE), clamp(cx, once, size));
    let clamped = cx.b.select(has_edge, edge, once);
    cx.b.select(is_periodic, periodic, clamped)
}
