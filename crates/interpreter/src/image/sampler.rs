//! The sampler descriptor (S#), and filtering.
//!
//! The guide names the fields but not the arithmetic, so this follows Vulkan's equations in `f64`.
//! Filtering is isotropic, and a border colour from the table reads as zeros.

use std::array::from_fn;

use super::texture::{TexelAddress, Texture};
use crate::bits::{bit, field, signed};
use crate::format::{Number, Texel};
use crate::guest::Memory;
use crate::number::Cube;

/// What one lane asks for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Request {
    /// The last is a layer unless the image is 3D. For a cube it is 8 times the cube plus the face, and the others run
    /// from 1 to 2.
    pub coordinates: [f64; 3],
    pub offsets: [i64; 3],
    /// Given, or else worked out from `gradients`.
    pub lod: Option<f64>,
    pub gradients: [[f64; 3]; 2],
    pub bias: f64,
    pub min_lod: Option<f64>,
    pub reference: Option<f64>,
    /// A gather starts at the nearest texel.
    pub from_nearest: bool,
}

pub(super) struct Sampler<'a> {
    memory: &'a Memory,
    texture: Texture,
    words: [u32; 4],
    axes: usize,
    cube: bool,
    unnormalized: bool,
}

type Colour = [f64; 4];

impl<'a> Sampler<'a> {
    pub fn new(memory: &'a Memory, mut texture: Texture, words: [u32; 4], cube: bool, unnormalized: bool) -> Self {
        let axes = texture.axes();
        let cube = cube && axes == 2;
        let (force_degamma, skip_degamma) = (bit(words[0], 20), bit(words[0], 31));
        let eight_bits = texture.format.widths.iter().all(|&width| width == 8);
        texture.format.number = match texture.format.number {
            Number::Srgb if skip_degamma => Number::Unorm,
            Number::Unorm if force_degamma && eight_bits && !skip_degamma => Number::Srgb,
            number => number,
        };
        Self { memory, texture, words, axes, cube, unnormalized: unnormalized || bit(words[0], 15) }
    }

    /// The level of detail after its clamps, and before them.
    pub fn lod(&self, request: &Request) -> (f64, f64) {
        let from_gradients = || {
            let extent = self.texture.extent(0);
            let length = |gradient: [f64; 3]| {
                (0..self.axes).map(|a| (gradient[a] * self.scale(extent[a])).powi(2)).sum::<f64>().sqrt()
            };
            length(request.gradients[0]).max(length(request.gradients[1])).log2()
        };
        let raw =
            request.lod.unwrap_or_else(from_gradients) + request.bias + signed(self.words[2].into(), 14) as f64 / 256.0;
        let [min, max] = [0, 12].map(|start| f64::from(field(self.words[1], start, 12)) / 256.0);
        (raw.max(request.min_lod.unwrap_or(min)).max(min).min(max), raw)
    }

    /// The level, with its fraction, that a clamped level of detail reads.
    pub fn level(&self, lod: f64) -> f64 {
        let filter = field(self.words[2], 26, 2);
        let lod = if filter == 0 { 0.0 } else { lod };
        let level = lod.max(self.texture.min_lod).min(f64::from(self.texture.levels - 1)).max(0.0);
        if filter < 2 { (level + 0.5).floor() } else { level }
    }

    pub fn sample(&self, request: &Request) -> Texel {
        let (lod, _) = self.lod(request);
        let integer = self.texture.format.is_integer();
        let linear_xy = !integer && bit(self.words[2], if lod > 0.0 { 22 } else { 20 });
        let linear_z = !integer && [linear_xy, false, true, linear_xy][field(self.words[2], 24, 2) as usize];
        let level = if integer { self.level(lod).round() } else { self.level(lod) };
        let levels = [(level.floor(), 1.0 - level.fract()), (level.floor() + 1.0, level.fract())];
        let taps = levels.into_iter().flat_map(|(level, level_weight)| {
            let (corner, fractions) = self.footprint(request, level as u32, [linear_xy, linear_xy, linear_z]);
            (0..8u32).filter_map(move |tap| {
                let along = |axis: usize| if bit(tap, axis as u32) { fractions[axis] } else { 1.0 - fractions[axis] };
                let weight = level_weight * along(0) * along(1) * along(2);
                let position = from_fn(|axis| corner[axis] + i64::from(bit(tap, axis as u32)));
                (weight > 0.0).then(|| (self.tap(request, level as u32, position), weight))
            })
        });
        let reduction = field(self.words[0], 29, 2);
        let weighted = taps.map(|(colour, weight)| if reduction == 0 { colour.map(|c| c * weight) } else { colour });
        let combine = [|a, b| a + b, f64::min, f64::max, f64::max][reduction as usize];
        let colour = weighted.reduce(|a, b| from_fn(|channel| combine(a[channel], b[channel])));
        colour.unwrap_or_default().map(|channel| self.to_bits(channel))
    }

    /// One channel of the four texels of a bilinear footprint, or of four in a row.
    pub fn gather(&self, request: &Request, channel: usize, in_a_row: bool) -> Texel {
        let level = self.level(self.lod(request).0).round() as u32;
        let linear = !request.from_nearest;
        let ([x, y, z], _) = self.footprint(request, level, [linear, linear && !in_a_row, false]);
        let steps = if in_a_row { [(-1, 0), (0, 0), (1, 0), (2, 0)] } else { [(0, 1), (1, 1), (1, 0), (0, 0)] };
        steps.map(|(dx, dy)| self.to_bits(self.tap(request, level, [x + dx, y + dy, z])[channel]))
    }

    fn scale(&self, size: u32) -> f64 {
        if self.unnormalized { 1.0 } else { size.into() }
    }

    /// The lowest texel that is read, and the weight of its neighbour along each axis.
    fn footprint(&self, request: &Request, level: u32, linear: [bool; 3]) -> ([i64; 3], [f64; 3]) {
        const FAR: f64 = 1e12;
        let extent = self.texture.extent(level);
        let (mut corner, mut fractions) = ([0; 3], [0.0; 3]);
        for axis in 0..self.axes {
            let coordinate = request.coordinates[axis] - if self.cube { 1.0 } else { 0.0 };
            let size = f64::from(extent[axis]);
            let mut at = coordinate * self.scale(extent[axis]) + request.offsets[axis] as f64;
            at = match self.wrap_mode(axis) {
                _ if at.is_nan() => 0.0,
                CLAMP_HALF_BORDER => at.clamp(0.0, size),
                MIRROR_ONCE_HALF_BORDER => at.abs().min(size),
                _ => at.clamp(-FAR, FAR),
            };
            if linear[axis] {
                at -= 0.5;
                fractions[axis] = at - at.floor();
            } else if self.seamless() || matches!(self.wrap_mode(axis), CLAMP_HALF_BORDER | MIRROR_ONCE_HALF_BORDER) {
                at = at.clamp(0.0, size - 1.0);
            }
            corner[axis] = at.floor() as i64;
        }
        (corner, fractions)
    }

    fn wrap_mode(&self, axis: usize) -> u32 {
        field(self.words[0], 3 * axis as u32, 3)
    }

    fn seamless(&self) -> bool {
        self.cube && !bit(self.words[0], 28)
    }

    /// One texel, after the selectors and the depth comparison.
    fn tap(&self, request: &Request, level: u32, position: [i64; 3]) -> Colour {
        let extent = self.texture.extent(level);
        let mut layer = request.coordinates[2].round_ties_even() as u32;
        if self.cube {
            layer = (layer / 8).min(extent[2].div_ceil(6) - 1) * 6 + (layer % 8).min(5);
        }
        let layer = layer.min(extent[2] - 1);
        let read = |position| {
            self.colour(request, self.texture.fetch(self.memory, TexelAddress { position, level, sample: 0 }))
        };
        if self.seamless() {
            return across_faces(position, layer, extent[0], read);
        }
        let mut wrapped = [0, 0, layer];
        for axis in 0..self.axes {
            match wrap(self.wrap_mode(axis), position[axis], extent[axis].into()) {
                Some(at) => wrapped[axis] = at,
                None => return self.colour(request, self.border()),
            }
        }
        read(wrapped)
    }

    fn border(&self) -> Texel {
        const ORDERS: [[usize; 4]; 6] =
            [[0, 1, 2, 3], [0, 3, 1, 2], [3, 2, 1, 0], [3, 0, 1, 2], [2, 1, 0, 3], [1, 0, 3, 2]];
        let one = self.texture.format.one();
        let colour = [[0; 4], [0, 0, 0, one], [one; 4], [0; 4]][field(self.words[3], 30, 2) as usize];
        ORDERS.get(self.texture.border_swizzle as usize).unwrap_or(&ORDERS[0]).map(|channel| colour[channel])
    }

    fn colour(&self, request: &Request, mut stored: Texel) -> Colour {
        let format = self.texture.format;
        // The channel that is compared is the one that the first selector names.
        let channel = self.texture.selectors.0[0].checked_sub(4);
        if let Some((mut reference, channel)) = request.reference.zip(channel) {
            let stored = &mut stored[channel as usize];
            if format.number == Number::Unorm {
                reference = reference.clamp(0.0, 1.0);
            }
            // The function's bits say whether less, equal and greater pass.
            let function = field(self.words[0], 12, 3);
            let passes = match reference.partial_cmp(&f32::from_bits(*stored).into()) {
                Some(order) => bit(function, (order as i32 + 1) as u32),
                None => function & 0b101 == 0b101,
            };
            *stored = if passes { format.one() } else { 0 };
        }
        let value = |bits: u32| if format.is_integer() { bits.into() } else { f32::from_bits(bits).into() };
        self.texture.selectors.load(stored, format.one()).map(value)
    }

    fn to_bits(&self, channel: f64) -> u32 {
        if self.texture.format.is_integer() { channel as u32 } else { (channel as f32).to_bits() }
    }
}

const REPEAT: u32 = 0;
const MIRROR: u32 = 1;
const CLAMP_TO_EDGE: u32 = 2;
const MIRROR_ONCE_TO_EDGE: u32 = 3;
const CLAMP_HALF_BORDER: u32 = 4;
const MIRROR_ONCE_HALF_BORDER: u32 = 5;
const MIRROR_ONCE_BORDER: u32 = 7;

/// The texel that stands for `at`, or `None` for the border.
fn wrap(mode: u32, at: i64, size: i64) -> Option<u32> {
    let mirrored = if at < 0 { !at } else { at };
    let at = match mode {
        REPEAT => at.rem_euclid(size),
        MIRROR => (mirrored % (2 * size)).min(2 * size - 1 - mirrored % (2 * size)),
        CLAMP_TO_EDGE => at.clamp(0, size - 1),
        MIRROR_ONCE_TO_EDGE => mirrored.min(size - 1),
        MIRROR_ONCE_HALF_BORDER | MIRROR_ONCE_BORDER => mirrored,
        _ => at,
    };
    (0..size).contains(&at).then_some(at as u32)
}

/// A texel past the edge of a face comes from the next face. Past a corner, it is the mean of the three that meet there.
fn across_faces([x, y, _]: [i64; 3], layer: u32, side: u32, read: impl Fn([u32; 3]) -> Colour) -> Colour {
    let (side, last) = (f64::from(side), i64::from(side) - 1);
    let texel = |x: i64, y: i64| {
        let [s, t] = [x, y].map(|at| (2.0 * at as f64 + 1.0) / side - 1.0);
        let Cube { face, s, t, major } = Cube::project(Cube::direction(layer % 6, s, t));
        let [x, y] = [s, t].map(|at| (((at / major.abs() + 1.0) / 2.0 * side) as i64).clamp(0, last) as u32);
        read([x, y, layer / 6 * 6 + face])
    };
    let (inside_x, inside_y) = (x.clamp(0, last), y.clamp(0, last));
    if inside_x == x || inside_y == y {
        return texel(x, y);
    }
    let three = [texel(inside_x, inside_y), texel(x, inside_y), texel(inside_x, y)];
    from_fn(|channel| three.iter().map(|colour| colour[channel]).sum::<f64>() / 3.0)
}
