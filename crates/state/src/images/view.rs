//! The image view that a binding needs for a T#.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::descriptor::CUBE_FACES;
use super::format::{to_linear, to_srgb, vk};
use super::{ImageDescriptor, ImageDim, ImageFormat, TexelKind};
use crate::buffers::{Field, Selector};

/// How a module reaches the texels of a binding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ImageAccess {
    /// Samples, gathers and loads.
    Sampled,
    /// Samples and gathers that compare depth.
    Compared,
    /// Loads of unconverted bits.
    SampledBits,
    /// Stores, and loads that must see them.
    Storage,
    /// Stores and loads of unconverted bits.
    StorageBits,
    /// Atomics on texels of 32 bits.
    Atomic32,
    /// Atomics on texels of 64 bits.
    Atomic64,
}

impl ImageAccess {
    #[doc(hidden)]
    pub fn from_index(index: u32) -> Option<Self> {
        use ImageAccess::*;
        [Sampled, Compared, SampledBits, Storage, StorageBits, Atomic32, Atomic64].get(index as usize).copied()
    }

    /// Whether the binding is a storage image. If not, it is a sampled image.
    pub fn is_storage(self) -> bool {
        !matches!(self, Self::Sampled | Self::Compared | Self::SampledBits)
    }
}

/// A sampler's say in the sRGB conversion, which in Vulkan belongs to the view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gamma {
    /// The image's format decides.
    #[default]
    OfFormat,
    /// Texels are decoded from sRGB, if their format has such a twin.
    Srgb,
    /// Texels are not decoded.
    Linear,
}

impl Gamma {
    pub(super) fn from_index(index: u32) -> Self {
        [Self::OfFormat, Self::Srgb, Self::Linear].get(index as usize).copied().unwrap_or_default()
    }
}

/// What a module does with an image binding. [`ImageDescriptor::view`] turns it into the view to bind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ImageUsage {
    /// The shape that the module declares.
    pub dim: ImageDim,
    /// What the module does with the texels.
    pub access: ImageAccess,
    /// The one level of a storage image, counted from the descriptor's first.
    pub level: u8,
    /// What the sampler that goes with the image asks for.
    pub gamma: Gamma,
}

#[doc(hidden)]
impl ImageUsage {
    const DIM: Field = Field::new(0, 0, 4);
    const ACCESS: Field = Field::new(0, 4, 4);
    pub const LEVEL: Field = Field::new(0, 8, 4);
    pub const GAMMA: Field = Field::new(0, 12, 2);

    pub fn new(dim: ImageDim, access: ImageAccess, level: u8, gamma: Gamma) -> Self {
        Self { dim, access, level, gamma }
    }

    pub fn bits(self) -> u32 {
        (self.dim as u32) << Self::DIM.shift
            | (self.access as u32) << Self::ACCESS.shift
            | u32::from(self.level) << Self::LEVEL.shift
            | (self.gamma as u32) << Self::GAMMA.shift
    }

    pub fn from_bits(bits: u32) -> Option<Self> {
        Some(Self {
            dim: ImageDim::from_index(Self::DIM.get(&[bits]))?,
            access: ImageAccess::from_index(Self::ACCESS.get(&[bits]))?,
            level: Self::LEVEL.get(&[bits]) as u8,
            gamma: Gamma::from_index(Self::GAMMA.get(&[bits])),
        })
    }
}

/// The contents of a `VkImageViewCreateInfo`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ImageView {
    /// A `VkImageViewType`.
    pub view_type: u32,
    /// A `VkFormat`.
    pub format: u32,
    /// Whether `format` has other bits than the guest's, so that the image must hold converted texels.
    ///
    /// A depth format gets the component that the descriptor's first selector names.
    pub converted: bool,
    /// Four `VkComponentSwizzle`s.
    pub components: [u32; 4],
    /// The resource's levels in the view.
    pub levels: Range<u32>,
    /// The resource's layers in the view.
    pub layers: Range<u32>,
    /// For `VK_EXT_image_view_min_lod`. It is 0 where that is not needed.
    pub min_lod: f32,
}

impl ImageDescriptor {
    /// The view to bind for a binding of this usage.
    ///
    /// For `None`, bind a null descriptor, or else a view of the usage's shape that reads as zero.
    pub fn view(&self, usage: ImageUsage) -> Option<ImageView> {
        if usage.dim.adapted_to(self.dim()?) != usage.dim {
            return None;
        }
        let (format, converted, selectors) = self.view_format(usage)?;
        let (mut levels, mut layers) = (self.levels(), self.layers());
        if usage.access.is_storage() {
            let level = levels.nth(usage.level.into())?;
            levels = level..level + 1;
        }
        let layer_count = layers.end - layers.start;
        layers.end = layers.start
            + match usage.dim {
                ImageDim::CubeArray => layer_count - layer_count % CUBE_FACES,
                ImageDim::Cube => CUBE_FACES,
                dim if dim.is_array() => layer_count,
                _ => 1,
            };
        let clamps = !usage.access.is_storage() && self.min_lod() > levels.start as f32;
        Some(ImageView {
            view_type: usage.dim.vulkan(),
            format,
            converted,
            components: selectors.map(Selector::vulkan),
            min_lod: if clamps { self.min_lod().min((levels.end - 1) as f32) } else { 0.0 },
            levels,
            layers,
        })
    }

    fn view_format(&self, usage: ImageUsage) -> Option<(u32, bool, [Selector; 4])> {
        use Selector::*;
        let format = ImageFormat::of(match usage.gamma {
            // Storage images cannot be sRGB, so the module converts.
            _ if usage.access.is_storage() => to_linear(self.format()),
            Gamma::OfFormat => self.format(),
            Gamma::Srgb => to_srgb(self.format()),
            Gamma::Linear => to_linear(self.format()),
        })?;
        let texel_bytes = format.is_uncompressed().then_some(format.block_bytes);
        let (natural, converted) = format.vulkan.map_or((widest(format.kind), true), |vulkan| (vulkan, false));
        Some(match usage.access {
            ImageAccess::Sampled => (natural, converted, format.reorder(self.selectors())),
            ImageAccess::Compared => {
                let selectors = self.selectors().map(|selector| selector.component().map_or(selector, |_| X));
                match natural {
                    vk::R16_UNORM => (vk::D16_UNORM, false, selectors),
                    vk::X8_D24_UNORM_PACK32 => (natural, false, selectors),
                    _ => (vk::D32_SFLOAT, natural != vk::R32_SFLOAT, selectors),
                }
            }
            ImageAccess::Storage => texel_bytes.map(|_| (natural, converted, Selector::IDENTITY))?,
            ImageAccess::SampledBits | ImageAccess::StorageBits => {
                (unconverted(texel_bytes?), false, Selector::IDENTITY)
            }
            ImageAccess::Atomic32 => (texel_bytes == Some(4)).then_some((vk::R32_UINT, false, [X, Y, Z, W]))?,
            ImageAccess::Atomic64 => (texel_bytes == Some(8)).then_some((vk::R64_UINT, false, [X, Y, Z, W]))?,
        })
    }
}

fn widest(kind: TexelKind) -> u32 {
    match kind {
        TexelKind::Float => vk::R32G32B32A32_SFLOAT,
        TexelKind::Uint => vk::R32G32B32A32_UINT,
        TexelKind::Sint => vk::R32G32B32A32_SINT,
    }
}

fn unconverted(texel_bytes: u8) -> u32 {
    match texel_bytes {
        1 => vk::R8_UINT,
        2 => vk::R16_UINT,
        4 => vk::R32_UINT,
        8 => vk::R32G32_UINT,
        12 => vk::R32G32B32_UINT,
        _ => vk::R32G32B32A32_UINT,
    }
}
