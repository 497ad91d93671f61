//! The formats that an image can have, and the Vulkan formats that hold the same texels.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::buffers::{Format, NumericKind, Selector};

/// The `VkFormat`s that are named here and in `view.rs`.
pub(super) mod vk {
    pub const R4G4_UNORM_PACK8: u32 = 1;
    pub const B4G4R4A4_UNORM_PACK16: u32 = 3;
    pub const B5G6R5_UNORM_PACK16: u32 = 5;
    pub const R5G5B5A1_UNORM_PACK16: u32 = 6;
    pub const A1R5G5B5_UNORM_PACK16: u32 = 8;
    pub const R8_UINT: u32 = 13;
    pub const R8_SRGB: u32 = 15;
    pub const R8G8_SRGB: u32 = 22;
    pub const R8G8B8A8_UNORM: u32 = 37;
    pub const R8G8B8A8_SRGB: u32 = 43;
    pub const R16_UNORM: u32 = 70;
    pub const R16_UINT: u32 = 74;
    pub const R32_UINT: u32 = 98;
    pub const R32_SFLOAT: u32 = 100;
    pub const R32G32_UINT: u32 = 101;
    pub const R32G32B32_UINT: u32 = 104;
    pub const R32G32B32A32_UINT: u32 = 107;
    pub const R32G32B32A32_SINT: u32 = 108;
    pub const R32G32B32A32_SFLOAT: u32 = 109;
    pub const R64_UINT: u32 = 110;
    pub const E5B9G9R9_UFLOAT_PACK32: u32 = 123;
    pub const D16_UNORM: u32 = 124;
    pub const X8_D24_UNORM_PACK32: u32 = 125;
    pub const D32_SFLOAT: u32 = 126;
    pub const BC1_RGBA_UNORM_BLOCK: u32 = 133;
}

/// What a shader's registers hold for a texel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TexelKind {
    /// A float, for normalized, scaled and sRGB formats too.
    #[default]
    Float,
    /// An unsigned integer.
    Uint,
    /// A signed integer.
    Sint,
}

impl TexelKind {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Float, Self::Uint, Self::Sint];
}

/// What is known of an image format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ImageFormat {
    /// The `VkFormat` with the same bits, if there is one.
    pub vulkan: Option<u32>,
    /// The components of the Vulkan format that hold x, y, z and w.
    pub order: [Selector; 4],
    /// What registers hold.
    pub kind: TexelKind,
    /// How many components a texel has.
    pub components: u8,
    /// The width and height in texels of the unit that memory holds.
    pub block: [u8; 2],
    /// The size of that unit.
    pub block_bytes: u8,
}

const BC1_UNORM: u16 = 169;
/// Formats that say which colour each sample of a compressed MSAA image has.
const FMASK: RangeInclusive<u16> = 156..=168;

/// One and two channels of sRGB. Vulkan does not require these formats, so modules decode them.
const NARROW_SRGB: RangeInclusive<u16> = 128..=129;

/// Pairs of a linear format and its sRGB twin.
const GAMMA_PAIRS: [(u16, u16); 9] =
    [(1, 128), (14, 129), (56, 130), (147, 150), (151, 154), (169, 170), (171, 172), (173, 174), (181, 182)];

impl ImageFormat {
    /// `None` for a number that names no format with texels.
    #[inline]
    pub fn of(format: Format) -> Option<Self> {
        let Some(layout) = format.layout() else { return Self::of_image_only(format.0) };
        let kind = match layout.kind {
            NumericKind::Uint => TexelKind::Uint,
            NumericKind::Sint => TexelKind::Sint,
            _ => TexelKind::Float,
        };
        // Vulkan's scaled formats are for vertices: few devices make images of them.
        let is_scaled = matches!(layout.kind, NumericKind::Uscaled | NumericKind::Sscaled);
        Some(Self {
            kind,
            ..Self::plain(
                format.vulkan_buffer_format().filter(|_| !is_scaled),
                layout.components() as u8,
                layout.bytes() as u8,
            )
        })
    }

    fn of_image_only(number: u16) -> Option<Self> {
        use Selector::*;
        let same = |vulkan, components, bytes| Self::plain(Some(vulkan), components, bytes);
        let unmatched = |kind, components, bytes| Self { kind, ..Self::plain(None, components, bytes) };
        let compressed = |components, bytes| Self {
            block: [4, 4],
            ..same(vk::BC1_RGBA_UNORM_BLOCK + u32::from(number - BC1_UNORM), components, bytes)
        };
        Some(match number {
            128 => same(vk::R8_SRGB, 1, 1),
            129 => same(vk::R8G8_SRGB, 2, 2),
            130 => same(vk::R8G8B8A8_SRGB, 4, 4),
            131 => unmatched(TexelKind::Float, 4, 4),
            132 => same(vk::E5B9G9R9_UFLOAT_PACK32, 3, 4),
            133 => same(vk::B5G6R5_UNORM_PACK16, 3, 2),
            134 => Self { order: [Z, Y, X, W], ..same(vk::A1R5G5B5_UNORM_PACK16, 4, 2) },
            135 => Self { order: [W, Z, Y, X], ..same(vk::R5G5B5A1_UNORM_PACK16, 4, 2) },
            136 => Self { order: [W, X, Y, Z], ..same(vk::B4G4R4A4_UNORM_PACK16, 4, 2) },
            137 => Self { order: [Y, X, Z, W], ..same(vk::R4G4_UNORM_PACK8, 2, 1) },
            138 | 139 => Self { block: [8, 1], ..unmatched(TexelKind::Float, 1, 1) },
            140 => same(vk::R32_SFLOAT, 1, 4),
            141 => same(vk::X8_D24_UNORM_PACK32, 1, 4),
            143 => unmatched(TexelKind::Float, 2, 4),
            142 | 144 => unmatched(TexelKind::Uint, 2, 4),
            145 => unmatched(TexelKind::Uint, 2, 8),
            146 => unmatched(TexelKind::Float, 2, 8),
            149 | 153 => Self { block: [2, 1], ..unmatched(TexelKind::Uint, 3, 4) },
            147..=154 => Self { block: [2, 1], ..unmatched(TexelKind::Float, 3, 4) },
            169 | 170 => compressed(4, 8),
            171..=174 | 181 | 182 => compressed(4, 16),
            175 | 176 => compressed(1, 8),
            177 | 178 => compressed(2, 16),
            179 | 180 => compressed(3, 16),
            _ => return None,
        })
    }

    fn plain(vulkan: Option<u32>, components: u8, block_bytes: u8) -> Self {
        Self { vulkan, order: Selector::IDENTITY, kind: TexelKind::Float, components, block: [1, 1], block_bytes }
    }

    /// Whether a block is one texel, which storage images need.
    pub fn is_uncompressed(&self) -> bool {
        self.block == [1, 1]
    }

    /// `selectors` as they apply to the Vulkan format.
    pub(super) fn reorder(&self, selectors: [Selector; 4]) -> [Selector; 4] {
        selectors.map(|selector| selector.component().map_or(selector, |component| self.order[component]))
    }
}

#[doc(hidden)]
impl ImageFormat {
    /// No format has this number or a higher one.
    pub const END: u16 = 192;

    /// Whether the format is linear and has an sRGB twin.
    pub fn has_srgb_twin(format: Format) -> bool {
        to_srgb(format) != format
    }

    pub fn is_srgb(format: Format) -> bool {
        to_linear(format) != format
    }

    /// Whether texels are linear fractions from 0 to 1, so that a depth compare clamps its reference.
    pub fn is_unorm(format: Format) -> bool {
        let image_only = || Self::has_srgb_twin(format) || matches!(format.0, 133..=139 | 141 | 143 | 175 | 177);
        format.layout().map_or_else(image_only, |layout| layout.kind == NumericKind::Unorm)
    }
}

pub(super) fn is_narrow_srgb(format: Format) -> bool {
    NARROW_SRGB.contains(&format.0)
}

pub(super) fn is_fmask(format: Format) -> bool {
    FMASK.contains(&format.0)
}

/// The sRGB twin of a format, or the format itself.
pub(super) fn to_srgb(format: Format) -> Format {
    GAMMA_PAIRS.iter().find(|pair| pair.0 == format.0).map_or(format, |pair| Format(pair.1))
}

/// The linear twin of a format, or the format itself.
pub(super) fn to_linear(format: Format) -> Format {
    GAMMA_PAIRS.iter().find(|pair| pair.1 == format.0).map_or(format, |pair| Format(pair.0))
}
