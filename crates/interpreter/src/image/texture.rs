//! The image descriptor (T#), and the texels that it names.

use crate::bits::field;
use crate::format::{Format, Number, Selectors, Texel};
use crate::guest::{Bytes, Memory};

const TYPE_1D: u32 = 8;
const TYPE_2D: u32 = 9;
const TYPE_3D: u32 = 10;
const TYPE_CUBE: u32 = 11;
const TYPE_1D_ARRAY: u32 = 12;
const TYPE_2D_ARRAY: u32 = 13;
const TYPE_MSAA: u32 = 14;
const TYPE_MSAA_ARRAY: u32 = 15;

/// Block-compressed formats come in pairs from this code: BC1 to BC7, each plain and then sRGB or signed.
const FIRST_COMPRESSED: u32 = 169;
const BLOCK_SIDE: u32 = 4;

/// A texel of a view. `z` is a layer unless the image is 3D.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TexelAddress {
    pub position: [u32; 3],
    pub level: u32,
    pub sample: u32,
}

impl TexelAddress {
    /// Texel `step` of the aligned group of `count` that holds this one.
    pub fn in_group(mut self, count: u32, step: u32) -> Self {
        self.position[0] = self.position[0] / count * count + step;
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Texture {
    base: u64,
    kind: u32,
    /// For a compressed image, the format that its blocks expand to.
    pub format: Format,
    /// The BC number, and whether it is the second of its pair.
    compression: Option<(u32, bool)>,
    /// Of the resource's level 0, with the view's layers for a depth unless the image is 3D.
    size: [u32; 3],
    first_layer: u32,
    /// It is 3D, and not a view of some slices of one level, which are like layers.
    has_depth: bool,
    first_level: u32,
    pub levels: u32,
    pub samples: u32,
    /// Relative to the view's first level.
    pub min_lod: f64,
    pub selectors: Selectors,
    pub border_swizzle: u32,
}

impl Texture {
    /// `None` for a null descriptor, and `Err` with the code of a format that is not known.
    pub fn decode(words: [u32; 8]) -> Result<Option<Self>, u32> {
        let (kind, code) = (field(words[3], 28, 4), field(words[1], 20, 9));
        if kind < TYPE_1D || code == 0 {
            return Ok(None);
        }
        let compression =
            code.checked_sub(FIRST_COMPRESSED).filter(|&index| index < 14).map(|i| (i / 2 + 1, i % 2 == 1));
        let format = match compression {
            None => Format::from_code(code).ok_or(code)?,
            Some((4, _)) => Format { widths: &[32], number: Number::Float },
            Some((5, _)) => Format { widths: &[32; 2], number: Number::Float },
            Some((6, _)) => Format { widths: &[16; 3], number: Number::Float },
            Some((_, srgb)) => Format { widths: &[8; 4], number: if srgb { Number::Srgb } else { Number::Unorm } },
        };
        let (first_level, last_level) = (field(words[3], 12, 4), field(words[3], 16, 4));
        let (first_layer, last_slice) = (field(words[4], 16, 13), field(words[4], 0, 13));
        let has_depth = kind == TYPE_3D && field(words[5], 0, 1) == 0;
        let last_z = match kind {
            _ if has_depth => last_slice,
            TYPE_3D | TYPE_CUBE | TYPE_1D_ARRAY | TYPE_2D_ARRAY | TYPE_MSAA_ARRAY => {
                last_slice.saturating_sub(first_layer)
            }
            _ => 0,
        };
        let last_x = field(words[1], 30, 2) | field(words[2], 0, 12) << 2;
        let last_y = if matches!(kind, TYPE_1D | TYPE_1D_ARRAY) { 0 } else { field(words[2], 14, 14) };
        let multisampled = kind >= TYPE_MSAA;
        Ok(Some(Self {
            base: (u64::from(words[0]) | u64::from(field(words[1], 0, 8)) << 32) << 8,
            kind,
            format,
            compression,
            size: [last_x + 1, last_y + 1, last_z + 1],
            first_layer: if has_depth { 0 } else { first_layer },
            has_depth,
            first_level: if multisampled { 0 } else { first_level },
            levels: if multisampled { 1 } else { last_level.saturating_sub(first_level) + 1 },
            samples: if multisampled { 1 << last_level } else { 1 },
            min_lod: (f64::from(field(words[1], 8, 12)) / 256.0 - f64::from(first_level))
                .min(if multisampled { 0 } else { last_level.saturating_sub(first_level) }.into()),
            selectors: Selectors::from_word(words[3]),
            border_swizzle: field(words[3], 25, 3),
        }))
    }

    /// The same texels, of at most a dword, as one integer each.
    pub fn unconverted(self) -> Self {
        let widths: &[u32] = match self.element_bytes() {
            1 => &[8],
            2 => &[16],
            _ => &[32],
        };
        let format = Format { widths, number: Number::Uint };
        Self { format, selectors: Selectors::identity(format), ..self }
    }

    /// How many coordinates are not a layer. The descriptor decides that, whatever the instruction names.
    pub fn axes(&self) -> usize {
        match self.kind {
            TYPE_1D | TYPE_1D_ARRAY => 1,
            TYPE_3D => 3,
            _ => 2,
        }
    }

    /// Whether a row of `count` texels from `place` ends inside the image.
    pub fn has_row(&self, place: TexelAddress, count: u32) -> bool {
        u64::from(place.position[0]) + u64::from(count) <= self.extent(place.level)[0].into()
    }

    pub fn is_compressed(&self) -> bool {
        self.compression.is_some()
    }

    /// Width, height, and depth or layers, at one of the view's levels.
    pub fn extent(&self, level: u32) -> [u32; 3] {
        let shrink = |size: u32| size.checked_shr(self.first_level.saturating_add(level)).unwrap_or(0).max(1);
        let [width, height, depth] = self.size;
        [shrink(width), shrink(height), if self.has_depth { shrink(depth) } else { depth }]
    }

    /// What `image_get_resinfo` returns.
    pub fn info(&self, level: u32) -> Texel {
        let [width, height, depth] = if level < self.levels { self.extent(level) } else { [0; 3] };
        match self.kind {
            TYPE_1D => [width, 0, 0, self.levels],
            TYPE_1D_ARRAY => [width, depth, 0, self.levels],
            TYPE_2D | TYPE_MSAA => [width, height, 0, self.levels],
            _ => [width, height, depth, self.levels],
        }
    }

    /// The bytes of a texel, or of a compressed block.
    pub fn element_bytes(&self) -> u32 {
        match self.compression {
            None => self.format.bytes(),
            Some((1 | 4, _)) => 8,
            Some(_) => 16,
        }
    }

    /// The address of the element at `place`, if the view has one. A texel's samples lie together.
    pub fn address(&self, memory: &Memory, mut place: TexelAddress) -> Option<u64> {
        if self.axes() == 1 {
            place.position[1] = 0;
        }
        let inside = place.position.iter().zip(self.extent(place.level)).all(|(&at, size)| at < size);
        if !inside || place.level >= self.levels || place.sample >= self.samples {
            return None;
        }
        let level = memory.levels(self.base).get((self.first_level + place.level) as usize)?;
        let side = if self.is_compressed() { BLOCK_SIDE } else { 1 };
        let [x, y, z] = place.position;
        let element = u64::from(x / side) * u64::from(self.samples) + u64::from(place.sample);
        let row = level.row_pitch.wrapping_mul((y / side).into());
        let slice = level.slice_pitch.wrapping_mul((z + self.first_layer).into());
        Some(
            [level.offset, slice, row, element * u64::from(self.element_bytes())]
                .into_iter()
                .fold(self.base, u64::wrapping_add),
        )
    }

    /// The stored channels at `place`, or zeros outside the view and below its minimum level of detail.
    pub fn fetch(&self, memory: &Memory, place: TexelAddress) -> Texel {
        let is_clamped = f64::from(place.level) < self.min_lod.floor();
        let Some(address) = self.address(memory, place).filter(|_| !is_clamped) else { return [0; 4] };
        let element = memory.load(address, self.element_bytes());
        let [x, y, _] = place.position.map(|at| (at % BLOCK_SIDE) as usize);
        self.format.decode(match self.compression {
            None => element,
            Some((number, variant)) => decompress(number, variant, &element.to_le_bytes(), y * BLOCK_SIDE as usize + x),
        })
    }
}

/// Texel `index` of a block, in the format that [`Texture::decode`] chose for it.
fn decompress(number: u32, signed: bool, block: &[u8; 16], index: usize) -> u128 {
    fn pick<T: Copy + Default, const CHANNELS: usize>(
        index: usize,
        decode: impl Fn(&mut [T], usize),
        bits: fn(T) -> u32,
    ) -> u128 {
        let mut texels = [[T::default(); CHANNELS]; 16];
        decode(texels.as_flattened_mut(), CHANNELS * BLOCK_SIDE as usize);
        texels[index]
            .iter()
            .rev()
            .fold(0, |element, &channel| element << (8 * size_of::<T>()) | u128::from(bits(channel)))
    }
    let colour =
        |decode: fn(&[u8], &mut [u8], usize)| pick::<_, 4>(index, |out, pitch| decode(block, out, pitch), u32::from);
    match number {
        1 => colour(bcdec_rs::bc1),
        2 => colour(bcdec_rs::bc2),
        3 => colour(bcdec_rs::bc3),
        4 => pick::<_, 1>(index, |out, pitch| bcdec_rs::bc4_float(block, out, pitch, signed), f32::to_bits),
        5 => pick::<_, 2>(index, |out, pitch| bcdec_rs::bc5_float(block, out, pitch, signed), f32::to_bits),
        6 => pick::<_, 3>(index, |out, pitch| bcdec_rs::bc6h_half(block, out, pitch, signed), u32::from),
        _ => colour(bcdec_rs::bc7),
    }
}
