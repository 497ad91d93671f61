//! The `image` and `sampler` directives: descriptors written as `key=value` pairs.
//!
//! The bit positions are from AMD's guide, and on purpose not taken from the library.

use anyhow::{Context, Result, ensure};
use rdna_recomp::images::ImageFormat;
use rdna_recomp::resources::Format;
use rdna_recomp_replay::capture::LevelLayout;

use super::value::dword;

/// The names of the shapes, in the order of their numbers.
pub const SHAPES: [&str; 8] = ["1d", "2d", "3d", "cube", "1d_array", "2d_array", "2d_msaa", "2d_msaa_array"];
const FIRST_TYPE: u32 = 8;
const RESOURCE_LEVEL: u32 = 1 << 31;

/// An image whose levels follow each other, each with all its layers and no padding.
#[derive(Debug, Clone)]
pub struct Texture {
    pub shape: usize,
    pub format: u32,
    /// The last is the depth or the number of layers.
    pub size: [u32; 3],
    pub levels: u32,
    pub samples: u32,
    first_level: u32,
    first_layer: u32,
    min_lod: u32,
    selectors: u32,
    border_order: u32,
    /// The last slice, in a descriptor of some slices of a 3D image.
    last_slice: Option<u32>,
}

fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_whitespace().map(|word| word.split_once('=').unwrap_or((word, "1")))
}

fn number(text: &str) -> Result<u32> {
    dword(text).with_context(|| format!("`{text}` is not a number"))
}

/// A level of detail, with eight fraction bits.
fn lod(text: &str) -> Result<u32> {
    Ok((text.parse::<f32>()? * 256.0) as i32 as u32)
}

fn choice(names: &[&str], name: &str) -> Result<u32> {
    Ok(names.iter().position(|&known| known == name).with_context(|| format!("`{name}` is none of {names:?}"))? as u32)
}

impl Texture {
    pub fn parse(text: &str) -> Result<Self> {
        let mut texture = Self {
            shape: 1,
            format: 22,
            size: [1; 3],
            levels: 1,
            samples: 1,
            first_level: 0,
            first_layer: 0,
            min_lod: 0,
            selectors: 0o7654,
            border_order: 0,
            last_slice: None,
        };
        for (key, value) in pairs(text) {
            match key {
                "format" => texture.format = number(value)?,
                "levels" => texture.levels = number(value)?,
                "samples" => texture.samples = number(value)?,
                "first-level" => texture.first_level = number(value)?,
                "first-layer" => texture.first_layer = number(value)?,
                "min-lod" => texture.min_lod = lod(value)?,
                "last-slice" => texture.last_slice = Some(number(value)?),
                "border-order" => {
                    texture.border_order = choice(&["xyzw", "xwyz", "wzyx", "wxyz", "zyxw", "yxwz"], value)?;
                }
                "size" => {
                    for (size, text) in texture.size.iter_mut().zip(value.split('x')) {
                        *size = number(text)?;
                    }
                }
                "select" => {
                    let selector = |name| "01??xyzw".find(name).context("a selector is one of 01xyzw");
                    texture.selectors =
                        value.chars().rev().try_fold(0, |all, name| anyhow::Ok(all << 3 | selector(name)? as u32))?;
                }
                shape => texture.shape = choice(&SHAPES, shape)? as usize,
            }
        }
        ensure!(!texture.size.contains(&0) && texture.levels > 0 && texture.samples > 0, "the image is empty");
        Ok(texture)
    }

    /// The T#.
    pub fn words(&self, address: u64) -> [u32; 8] {
        let [x, y, z] = self.size.map(|size| size - 1);
        let last_level = if self.samples > 1 { self.samples.ilog2() } else { self.levels - 1 };
        [
            (address >> 8) as u32,
            (address >> 40) as u32 | self.min_lod << 8 | self.format << 20 | x << 30,
            x >> 2 | y << 14 | RESOURCE_LEVEL,
            self.selectors
                | self.first_level << 12
                | last_level << 16
                | self.border_order << 25
                | (FIRST_TYPE + self.shape as u32) << 28,
            self.last_slice.unwrap_or(z) | self.first_layer << 16,
            u32::from(self.last_slice.is_some()) | last_level << 4,
            0,
            0,
        ]
    }

    /// The width, height, and depth or layers of a level.
    pub fn extent(&self, level: u32) -> [u32; 3] {
        let [width, height, depth] = self.size.map(|size| (size >> level).max(1));
        [width, height, if SHAPES[self.shape] == "3d" { depth } else { self.size[2] }]
    }

    /// Where each level lies, and the bytes of all.
    pub fn layout(&self) -> (Vec<LevelLayout>, u64) {
        let format = ImageFormat::of(Format(self.format as u16));
        let (block, block_bytes) = format.map_or(([1; 2], 1), |format| (format.block, format.block_bytes));
        let mut end = 0;
        let level = |level| {
            let [width, height, slices] = self.extent(level);
            let row_pitch = u64::from(width.div_ceil(block[0].into()) * self.samples * u32::from(block_bytes));
            let (offset, slice_pitch) = (end, row_pitch * u64::from(height.div_ceil(block[1].into())));
            end += slice_pitch * u64::from(slices);
            LevelLayout { offset, row_pitch, slice_pitch }
        };
        let levels = (0..self.levels).map(level).collect();
        (levels, end)
    }
}

/// The S#. By default it repeats, and takes the nearest texel of the nearest level.
pub fn sampler(text: &str) -> Result<[u32; 4]> {
    const WRAPS: [&str; 8] =
        ["repeat", "mirror", "edge", "mirror-once", "half-border", "mirror-half-border", "border", "mirror-border"];
    const COMPARES: [&str; 8] = ["never", "lt", "eq", "le", "gt", "ne", "ge", "always"];
    let mut words = [0, 0xfff << 12, 1 << 26, 0];
    for (key, value) in pairs(text) {
        let (word, shift, bits, value) = match key {
            "wrap" => (0, 0, 9, choice(&WRAPS, value)? * 0o111),
            "anisotropy" => (0, 9, 3, number(value)?.checked_ilog2().context("anisotropy starts at 1")?),
            "compare" => (0, 12, 3, choice(&COMPARES, value)?),
            "unnormalized" => (0, 15, 1, 1),
            "force-degamma" => (0, 20, 1, 1),
            "no-cube-wrap" => (0, 28, 1, 1),
            "reduce" => (0, 29, 2, choice(&["mean", "min", "max"], value)?),
            "skip-degamma" => (0, 31, 1, 1),
            "min-lod" => (1, 0, 12, lod(value)?),
            "max-lod" => (1, 12, 12, lod(value)?),
            "bias" => (2, 0, 14, lod(value)?),
            "linear" => (2, 20, 4, 0b0101),
            "anisotropic" => (2, 20, 4, 0b1111),
            "mag-linear" => (2, 20, 2, 1),
            "z" => (2, 24, 2, choice(&["same", "nearest", "linear"], value)?),
            "mip" => (2, 26, 2, choice(&["none", "nearest", "linear"], value)?),
            "border" => (3, 30, 2, choice(&["clear", "black", "white"], value)?),
            _ => anyhow::bail!("a sampler has no `{key}`"),
        };
        let mask = ((1 << bits) - 1) << shift;
        words[word] = words[word] & !mask | value << shift & mask;
    }
    Ok(words)
}
