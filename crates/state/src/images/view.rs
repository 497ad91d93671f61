//! The image view that a binding needs for a T#.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::descriptor::CUBE_FACES;
use super::format::{is_narrow_srgb, to_linear, to_srgb, vk};
use super::{ImageDescriptor, ImageDim, ImageFormat, TexelKind};
use crate::buffers::{Field, Format, Selector};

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

    /// Whether the host converts texels by their format, so that the binding's kind of texel must be the image's.
    #[doc(hidden)]
    pub fn converts(self) -> bool {
        matches!(self, Self::Sampled | Self::Compared | Self::Storage)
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
    /// The shape that the module declares. For an element of an array, the view may have the image's shape instead.
    pub dim: ImageDim,
    /// What the module does with the texels.
    pub access: ImageAccess,
    /// The one level of a storage image, counted from the descriptor's first.
    pub level: u8,
    /// What the sampler that goes with the image asks for.
    pub gamma: Gamma,
    /// The kind of texel that the binding is declared with. An element of an array may have any.
    #[serde(default)]
    pub kind: Option<TexelKind>,
    /// The shader also compares this image, so all its views have the depth format, if there is one.
    #[serde(default)]
    pub depth: bool,
}

#[doc(hidden)]
impl ImageUsage {
    const DIM: Field = Field::new(0, 0, 4);
    const ACCESS: Field = Field::new(0, 4, 4);
    pub const LEVEL: Field = Field::new(0, 8, 4);
    pub const GAMMA: Field = Field::new(0, 12, 2);
    const KIND: Field = Field::new(0, 14, 2);
    const DEPTH: Field = Field::new(0, 16, 1);

    pub fn new(dim: ImageDim, access: ImageAccess, level: u8, gamma: Gamma) -> Self {
        Self { dim, access, level, gamma, kind: None, depth: false }
    }

    pub fn bits(self) -> u32 {
        (self.dim as u32) << Self::DIM.shift
            | (self.access as u32) << Self::ACCESS.shift
            | u32::from(self.level) << Self::LEVEL.shift
            | (self.gamma as u32) << Self::GAMMA.shift
            | self.kind.map_or(0, |kind| kind as u32 + 1) << Self::KIND.shift
            | u32::from(self.depth) << Self::DEPTH.shift
    }

    pub fn from_bits(bits: u32) -> Option<Self> {
        Some(Self {
            dim: ImageDim::from_index(Self::DIM.get(&[bits]))?,
            access: ImageAccess::from_index(Self::ACCESS.get(&[bits]))?,
            level: Self::LEVEL.get(&[bits]) as u8,
            gamma: Gamma::from_index(Self::GAMMA.get(&[bits])),
            kind: Self::KIND.get(&[bits]).checked_sub(1).map(|kind| TexelKind::ALL[kind as usize]),
            depth: Self::DEPTH.get(&[bits]) != 0,
        })
    }
}

impl ImageUsage {
    /// What to bind where [`ImageDescriptor::view`] gives `None` and the host has no null descriptors: the T# of an
    /// image of one texel, and its view. The texel does not matter, and is never written. There are few such images,
    /// so make each once.
    pub fn dummy(self) -> (ImageDescriptor, ImageView) {
        use ImageDescriptor as T;
        const R32_UINT: u32 = 20;
        const R32G32_UINT: u32 = 62;
        let format = match (self.access, self.kind.unwrap_or_default()) {
            (ImageAccess::Atomic64, _) => R32G32_UINT,
            (_, TexelKind::Uint) => R32_UINT,
            (_, TexelKind::Sint) => R32_UINT + 1,
            (_, TexelKind::Float) => R32_UINT + 2,
        };
        let dim = if self.dim.is_cube() { ImageDim::CubeArray } else { self.dim };
        let mut descriptor = T::default();
        for (field, value) in [
            (T::FORMAT, format),
            (T::TYPE, T::FIRST_TYPE + dim as u32),
            // Every device has four samples.
            (T::LAST_LEVEL, if dim.is_msaa() { 2 } else { 0 }),
            (T::DEPTH, if dim.is_cube() { CUBE_FACES - 1 } else { 0 }),
        ] {
            descriptor.0[field.word] |= value << field.shift;
        }
        let usage = Self { level: 0, ..self };
        let format = descriptor.view_format(usage).unwrap_or((vk::R32_UINT, false, Selector::IDENTITY));
        (descriptor, descriptor.view_of_levels(usage, format, 0..1))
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
    /// For `None`, bind a null descriptor, or else [`ImageUsage::dummy`].
    pub fn view(&self, mut usage: ImageUsage) -> Option<ImageView> {
        let dim = usage.dim.adapted_to(self.dim()?);
        if usage.kind.is_some() && dim != usage.dim {
            return None;
        }
        usage.dim = dim;
        let mut levels = self.levels();
        if usage.access.is_storage() {
            let level = levels.nth(usage.level.into())?;
            levels = level..level + 1;
        }
        Some(self.view_of_levels(usage, self.view_format(usage)?, levels))
    }

    fn view_of_levels(&self, usage: ImageUsage, format: ViewFormat, levels: Range<u32>) -> ImageView {
        let ((format, converted, selectors), mut layers) = (format, self.layers());
        let layer_count = layers.end - layers.start;
        layers.end = layers.start
            + match usage.dim {
                ImageDim::CubeArray => layer_count - layer_count % CUBE_FACES,
                ImageDim::Cube => CUBE_FACES,
                dim if dim.is_array() => layer_count,
                _ => 1,
            };
        let clamps = !usage.access.is_storage() && self.min_lod() > levels.start as f32;
        ImageView {
            view_type: usage.dim.vulkan(),
            format,
            converted,
            components: selectors.map(Selector::vulkan),
            min_lod: if clamps { self.min_lod().min((levels.end - 1) as f32) } else { 0.0 },
            levels,
            layers,
        }
    }

    /// The depth format with the same bits, if a depth image can hold the texels and the host would compare the right
    /// component of them.
    pub(super) fn depth_format(&self) -> Option<u32> {
        let fits = self.dim().is_some_and(|dim| dim != ImageDim::D3 && !dim.is_msaa());
        match ImageFormat::of(self.format())?.vulkan? {
            _ if !fits || self.selectors()[0] != Selector::X => None,
            vk::R16_UNORM => Some(vk::D16_UNORM),
            vk::R32_SFLOAT => Some(vk::D32_SFLOAT),
            vk::X8_D24_UNORM_PACK32 => Some(vk::X8_D24_UNORM_PACK32),
            _ => None,
        }
    }

    pub(super) fn view_format(&self, usage: ImageUsage) -> Option<ViewFormat> {
        use Selector::*;
        let number: Format = match usage.gamma {
            // Storage images cannot be sRGB, so the module converts.
            _ if usage.access.is_storage() => to_linear(self.format()),
            Gamma::OfFormat => self.format(),
            Gamma::Srgb => to_srgb(self.format()),
            Gamma::Linear => to_linear(self.format()),
        };
        let format = ImageFormat::of(if is_narrow_srgb(number) { to_linear(number) } else { number })?;
        if usage.access.converts() && usage.kind.is_some_and(|kind| kind != format.kind) {
            return None;
        }
        let texel_bytes = format.is_uncompressed().then_some(format.block_bytes);
        let (natural, converted) = format.vulkan.map_or((widest(format.kind), true), |vulkan| (vulkan, false));
        let compares = usage.access == ImageAccess::Compared;
        Some(match usage.access {
            ImageAccess::Sampled | ImageAccess::Compared => {
                match self.depth_format().filter(|_| compares || usage.depth) {
                    // Vulkan leaves a depth texel's other components undefined.
                    Some(depth) => (depth, false, self.selectors().map(|selector| filled(selector, 1))),
                    // The module compares colours by itself. A binding of its own has another usage for that.
                    None if compares && usage.kind.is_some() => return None,
                    None => (natural, converted, format.reorder(self.selectors())),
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

/// The `VkFormat`, whether the texels must be converted to it, and the swizzle.
type ViewFormat = (u32, bool, [Selector; 4]);

/// The constant that `selector` comes to if it names none of a texel's `components`.
pub(super) fn filled(selector: Selector, components: u8) -> Selector {
    match selector.component() {
        Some(at) if at < components.into() => selector,
        Some(3) => Selector::One,
        Some(_) => Selector::Zero,
        None => selector,
    }
}

fn widest(kind: TexelKind) -> u32 {
    match kind {
        TexelKind::Float => vk::R32G32B32A32_SFLOAT,
        TexelKind::Uint => vk::R32G32B32A32_UINT,
        TexelKind::Sint => vk::R32G32B32A32_SINT,
    }
}

pub(super) fn unconverted(texel_bytes: u8) -> u32 {
    match texel_bytes {
        1 => vk::R8_UINT,
        2 => vk::R16_UINT,
        4 => vk::R32_UINT,
        8 => vk::R32G32_UINT,
        12 => vk::R32G32B32_UINT,
        _ => vk::R32G32B32A32_UINT,
    }
}
