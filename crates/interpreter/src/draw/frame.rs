//! The targets of a draw: the depth test, blending, and the resolve of their samples.

use std::array::from_fn;

use crate::bits::{bit, ones};
use crate::export::Exported;
use crate::format::{Format, Number, Texel, to_unorm};

/// For targets of one to four channels and each `COMP_SWAP`, the shader's channel that each of the format's holds.
const SWAPS: [[&[usize]; 4]; 4] = [
    [&[0], &[1], &[2], &[3]],
    [&[0, 1], &[0, 3], &[1, 0], &[3, 0]],
    [&[0, 1, 2], &[0, 1, 3], &[2, 1, 0], &[3, 1, 2]],
    [&[0, 1, 2, 3], &[2, 1, 0, 3], &[3, 2, 1, 0], &[3, 0, 1, 2]],
];

#[derive(Debug, Clone)]
pub struct ColorTarget {
    format: Format,
    /// For each stored channel from the lowest bits, which of R, G, B and A it is.
    names: Vec<usize>,
    /// The hardware's numbers for the factors of the source and the destination.
    blend: Option<[u32; 2]>,
    clear: u128,
}

#[derive(Debug, Clone, Copy)]
pub struct DepthTarget {
    /// 16 or 24 for a fraction, 32 for a float.
    pub bits: u32,
    pub clear: f32,
    /// Its bits say whether less, equal and greater pass.
    pub compare: u32,
    pub read_only: bool,
}

/// Each target's samples, by layer, row, pixel and sample.
#[derive(Debug, Clone)]
pub struct Frame {
    size: [u32; 2],
    pub(super) layers: u32,
    pub(super) samples: u32,
    /// Each as left, top, width and height. There is at least one.
    pub(super) viewports: Vec<[u32; 4]>,
    /// Whether back faces, and front faces, are dropped.
    pub culled: [bool; 2],
    /// Whether clockwise triangles face the front.
    pub clockwise: bool,
    /// Whether y points up.
    pub flip_y: bool,
    colors: Vec<(ColorTarget, Vec<u8>)>,
    depth: Option<(DepthTarget, Vec<(u32, u8)>)>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    pub at: [u32; 2],
    pub layer: u32,
    pub number: u32,
}

impl ColorTarget {
    /// `channels` has each one's place in RGBA and its width, from the lowest bits. `number_type` is that of
    /// `CB_COLORn_INFO`. Returns `None` if the hardware has no such format.
    pub fn new(channels: &[(usize, u32)], number_type: u32, clear: [f64; 4], blend: Option<[u32; 2]>) -> Option<Self> {
        use Number::*;
        let number = *[Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Srgb, Float].get(number_type as usize)?;
        let (names, widths): (Vec<_>, Vec<_>) = channels.iter().copied().unzip();
        let layout = (0..=u8::MAX.into()).filter_map(Format::from_code).find(|format| format.widths == widths)?;
        let mut target = Self { format: Format { number, ..layout }, names, blend, clear: 0 };
        target.clear = target.encode(clear.map(|value| match number {
            Uint => value as u32,
            Sint => value as i32 as u32,
            _ => (value as f32).to_bits(),
        }));
        Some(target)
    }

    fn encode(&self, rgba: Texel) -> u128 {
        self.format.encode(from_fn(|stored| self.names.get(stored).map_or(0, |&name| rgba[name])))
    }

    fn decode(&self, element: u128) -> Texel {
        let mut rgba = [0, 0, 0, self.format.one()];
        self.names.iter().zip(self.format.decode(element)).for_each(|(&name, value)| rgba[name] = value);
        rgba
    }

    fn blend(&self, sources: [Exported; 2], destination: Texel) -> Exported {
        let Some(factors) = self.blend else { return sources[0] };
        let least = if self.format.number == Number::Snorm { -1.0 } else { 0.0 };
        let clamp = |value: f32| if self.format.number == Number::Float { value } else { value.clamp(least, 1.0) };
        let [first, second] = sources.map(|source| -> [f32; 4] {
            from_fn(|n| source[n].map_or(f32::from(n == 3), |bits| clamp(f32::from_bits(bits))))
        });
        let destination = destination.map(f32::from_bits);
        from_fn(|n| {
            let factor = |code: u32| {
                // Each is followed by one minus itself.
                let bases = [
                    (0, 0.0),
                    (2, first[n]),
                    (4, first[3]),
                    (6, destination[3]),
                    (8, destination[n]),
                    (15, second[n]),
                    (17, second[3]),
                ];
                let (base, value) = bases.into_iter().rfind(|&(base, _)| base <= code).unwrap_or_default();
                if code == base { value } else { 1.0 - value }
            };
            sources[0][n].map(|_| (first[n] * factor(factors[0]) + destination[n] * factor(factors[1])).to_bits())
        })
    }
}

impl DepthTarget {
    /// Stored depths are ordered as integers.
    fn encode(&self, depth: f32) -> u32 {
        let depth = if depth > 0.0 { depth.min(1.0) } else { 0.0 };
        if self.bits == 32 { depth.to_bits() } else { to_unorm(depth.into(), self.bits) as u32 }
    }
}

fn element(bytes: &[u8]) -> u128 {
    bytes.iter().rfold(0, |element, &byte| element << 8 | u128::from(byte))
}

impl Frame {
    /// Cleared targets. `samples` is 1, 2, 4 or 8, and the viewports lie inside `size`. With none, one covers it.
    pub fn new(
        size: [u32; 2],
        [layers, samples]: [u32; 2],
        mut viewports: Vec<[u32; 4]>,
        colors: Vec<ColorTarget>,
        depth: Option<DepthTarget>,
    ) -> Self {
        let count: usize = [size[0], size[1], layers, samples].into_iter().map(|count| count as usize).product();
        if viewports.is_empty() {
            viewports.push([0, 0, size[0], size[1]]);
        }
        let cleared = |target: ColorTarget| {
            let bytes = target.clear.to_le_bytes()[..target.format.bytes() as usize].repeat(count);
            (target, bytes)
        };
        let depth = depth.map(|target| (target, vec![(target.encode(target.clear), 0); count]));
        let colors = colors.into_iter().map(cleared).collect();
        Self { size, layers, samples, viewports, culled: [false; 2], clockwise: false, flip_y: false, colors, depth }
    }

    /// Gives a target of one sample these texels. The depth target is numbered after the colours.
    pub fn fill(&mut self, target: usize, texels: &[u8]) {
        if let Some((_, bytes)) = self.colors.get_mut(target) {
            bytes.iter_mut().zip(texels).for_each(|(byte, new)| *byte = *new);
        } else if let Some((target, samples)) = &mut self.depth {
            let depths = texels.chunks(target.bits.next_power_of_two() as usize / 8).map(element);
            samples
                .iter_mut()
                .zip(depths)
                .for_each(|(sample, depth)| sample.0 = (depth as u64 & ones(target.bits)) as u32);
        }
    }

    /// Each colour target's texels: the mean of their samples, or for integers sample 0.
    pub fn colors(&self) -> impl Iterator<Item = Vec<u8>> {
        self.colors.iter().map(|(target, bytes)| {
            let size = target.format.bytes() as usize;
            let resolve = |samples: &[u8]| {
                let channel =
                    |n: usize| samples.chunks(size).map(move |bytes| f32::from_bits(target.decode(element(bytes))[n]));
                let resolved = match self.samples == 1 || target.format.is_integer() {
                    true => element(&samples[..size]),
                    false => target.encode(from_fn(|n| (channel(n).sum::<f32>() / self.samples as f32).to_bits())),
                };
                resolved.to_le_bytes().into_iter().take(size)
            };
            bytes.chunks(size * self.samples as usize).flat_map(resolve).collect()
        })
    }

    /// Sample 0 of each texel's depth, and of its stencil.
    pub fn depth_and_stencil(&self) -> Option<[Vec<u8>; 2]> {
        let (target, samples) = self.depth.as_ref()?;
        let texels = || samples.iter().step_by(self.samples as usize);
        let size = target.bits.next_power_of_two() as usize / 8;
        let depths = texels().flat_map(|(depth, _)| depth.to_le_bytes().into_iter().take(size));
        Some([depths.collect(), texels().map(|&(_, stencil)| stencil).collect()])
    }

    fn index(&self, Sample { at: [x, y], layer, number }: Sample) -> usize {
        let steps = [(self.size[1], y), (self.size[0], x), (self.samples, number)];
        steps.into_iter().fold(layer as usize, |index, (count, at)| index * count as usize + at as usize)
    }

    /// A sample that passes writes its depth and stencil.
    pub(super) fn test_depth(&mut self, sample: Sample, depth: f32, stencil: u8) -> bool {
        let index = self.index(sample);
        let Some((target, samples)) = &mut self.depth else { return true };
        let depth = target.encode(depth);
        let passes = bit(target.compare, (depth.cmp(&samples[index].0) as i32 + 1) as u32);
        if passes {
            samples[index] = (if target.read_only { samples[index].0 } else { depth }, stencil);
        }
        passes
    }

    /// Blends the first of `sources` into the `channels` of a target, if there is one.
    pub(super) fn write_color(
        &mut self,
        target: usize,
        sample: Sample,
        sources: [Exported; 2],
        channels: u32,
        swap: u32,
    ) {
        let index = self.index(sample);
        let Some((target, bytes)) = self.colors.get_mut(target) else { return };
        let size = target.format.bytes() as usize;
        let (bytes, order) = (&mut bytes[index * size..][..size], SWAPS[target.names.len() - 1][swap as usize]);
        let (old, mut destination) = (element(bytes), [0, 0, 0, target.format.one()]);
        order.iter().zip(target.decode(old)).for_each(|(&channel, value)| destination[channel] = value);
        let blended = target.blend(sources, destination);
        let new: Exported =
            from_fn(|name| order.get(name).filter(|&&n| bit(channels, n as u32)).and_then(|&n| blended[n]));
        // The bits of the other channels stay as they are.
        let widths = target.names.iter().zip(target.format.widths);
        let written =
            widths.rfold(0, |mask, (&name, &width)| mask << width | new[name].map_or(0, |_| u128::from(ones(width))));
        let element = old & !written | target.encode(new.map(|value| value.unwrap_or(0))) & written;
        bytes.copy_from_slice(&element.to_le_bytes()[..size]);
    }
}
