//! The sampler descriptor (S#), and the Vulkan sampler that a binding needs for it.

use serde::{Deserialize, Serialize};

use super::Gamma;
use super::descriptor::LOD_UNIT;
use crate::buffers::Field;

/// An S#, as four dwords in GFX10's layout. Any bits are a valid value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SamplerDescriptor(pub [u32; 4]);

#[doc(hidden)]
impl SamplerDescriptor {
    pub const CLAMP: [Field; 3] = [Field::new(0, 0, 3), Field::new(0, 3, 3), Field::new(0, 6, 3)];
    pub const ANISOTROPY: Field = Field::new(0, 9, 3);
    pub const COMPARE: Field = Field::new(0, 12, 3);
    pub const UNNORMALIZED: Field = Field::new(0, 15, 1);
    pub const FORCE_DEGAMMA: Field = Field::new(0, 20, 1);
    pub const NO_CUBE_WRAP: Field = Field::new(0, 28, 1);
    pub const REDUCTION: Field = Field::new(0, 29, 2);
    pub const SKIP_DEGAMMA: Field = Field::new(0, 31, 1);
    pub const MIN_LOD: Field = Field::new(1, 0, 12);
    pub const MAX_LOD: Field = Field::new(1, 12, 12);
    /// Signed.
    pub const LOD_BIAS: Field = Field::new(2, 0, 14);
    pub const MAG_FILTER: Field = Field::new(2, 20, 2);
    pub const MIN_FILTER: Field = Field::new(2, 22, 2);
    /// Between the slices of a 3D image: 1 for the nearest, 2 to blend two, and otherwise as within a slice.
    pub const Z_FILTER: Field = Field::new(2, 24, 2);
    /// 0 for the first level only, 1 for the nearest level, 2 to blend two.
    pub const MIP_FILTER: Field = Field::new(2, 26, 2);
    pub const BORDER_INDEX: Field = Field::new(3, 0, 12);
    /// Transparent black, opaque black, white, or [`Self::BORDER_FROM_TABLE`].
    pub const BORDER: Field = Field::new(3, 30, 2);

    pub const BORDER_FROM_TABLE: u32 = 3;
    /// Wrap modes from this one on end in the border colour. In all modes, an odd number mirrors.
    pub const FIRST_BORDER_MODE: u32 = 4;
    /// The one of those that Vulkan has. The two before it stop half a texel into the border.
    pub const CLAMP_TO_BORDER: u32 = 6;

    /// The bits of the last dword that name a sampler. The console's `_a` instructions put data in the others.
    pub const IDENTIFYING_BITS: u32 = 0xc000_0fff;
    pub const LOD_UNIT: f32 = LOD_UNIT;
}

/// What a module does with a sampler binding. [`SamplerDescriptor::state`] turns it into the sampler to bind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SamplerUsage {
    /// It compares depth.
    pub compare: bool,
    /// It samples integer images, which Vulkan does not filter and gives their own border colours.
    pub integer: bool,
    /// The module filters by itself, and samples one level only to learn a border colour from the guest's table.
    pub one_level: bool,
}

#[doc(hidden)]
impl SamplerUsage {
    const INTEGER_BIT: u32 = 2;
    const ONE_LEVEL_BIT: u32 = 4;

    pub fn new(compare: bool, integer: bool, one_level: bool) -> Self {
        Self { compare, integer, one_level }
    }

    pub fn bits(self) -> u32 {
        u32::from(self.compare)
            + u32::from(self.integer) * Self::INTEGER_BIT
            + u32::from(self.one_level) * Self::ONE_LEVEL_BIT
    }

    pub fn from_bits(bits: u32) -> Self {
        Self::new(bits & 1 != 0, bits & Self::INTEGER_BIT != 0, bits & Self::ONE_LEVEL_BIT != 0)
    }
}

/// What lies outside an image.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BorderColor {
    /// A `VkBorderColor`.
    Vulkan(u32),
    /// An entry of the guest's border colour table, for `VK_EXT_custom_border_color`.
    Table(u32),
}

/// The contents of a `VkSamplerCreateInfo`. `unnormalizedCoordinates` is always false.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SamplerState {
    /// A `VkFilter`.
    pub mag_filter: u32,
    /// A `VkFilter`.
    pub min_filter: u32,
    /// A `VkSamplerMipmapMode`.
    pub mipmap_mode: u32,
    /// `VkSamplerAddressMode`s for u, v and w.
    pub address_modes: [u32; 3],
    /// Clamp it to the device's `maxSamplerLodBias`.
    pub lod_bias: f32,
    /// `None` turns anisotropy off.
    pub max_anisotropy: Option<f32>,
    /// A `VkCompareOp`. `None` turns comparing off.
    pub compare_op: Option<u32>,
    /// `minLod`.
    pub min_lod: f32,
    /// `maxLod`.
    pub max_lod: f32,
    /// What lies outside the image.
    pub border_color: BorderColor,
    /// A `VkSamplerReductionMode`.
    pub reduction_mode: u32,
    /// If false, use `VK_EXT_non_seamless_cube_map`.
    pub seamless_cube: bool,
    /// Whether an address mode stands in for one that Vulkan lacks: those that clamp to half a border, or mirror once
    /// to a border. It needs no action, since a module filters by itself wherever such a mode applies.
    pub approximate: bool,
}

/// The nearest `VkSamplerAddressMode` to each of the hardware's, and whether it is the same.
const ADDRESS_MODES: [(u32, bool); 8] = {
    let [repeat, mirrored_repeat, edge, border, mirror_once] = [0, 1, 2, 3, 4];
    [
        (repeat, true),
        (mirrored_repeat, true),
        (edge, true),
        (mirror_once, true),
        (edge, false),
        (mirror_once, false),
        (border, true),
        (mirror_once, false),
    ]
};

/// With this `maxLod` and the nearest level, Vulkan stays on the first level and still tells the two filters apart.
const FIRST_LEVEL_ONLY: f32 = 0.25;

impl SamplerDescriptor {
    /// Whether coordinates count texels. Modules see to that.
    #[inline]
    pub fn is_unnormalized(&self) -> bool {
        Self::UNNORMALIZED.get(&self.0) != 0
    }

    /// How the sampler overrides an image's sRGB conversion. Modules ask for a view that does the same.
    #[inline]
    pub fn gamma(&self) -> Gamma {
        match (Self::SKIP_DEGAMMA.get(&self.0), Self::FORCE_DEGAMMA.get(&self.0)) {
            (0, 0) => Gamma::OfFormat,
            (0, _) => Gamma::Srgb,
            _ => Gamma::Linear,
        }
    }

    /// The sampler to bind for a binding of this usage.
    pub fn state(&self, usage: SamplerUsage) -> SamplerState {
        let mut words = self.0;
        if usage.one_level {
            let clamps = Self::CLAMP.map(|field| Self::CLAMP_TO_BORDER << field.shift);
            words = [clamps.into_iter().sum(), 0, 0, words[Self::BORDER.word]];
        }
        let get = |field: Field| field.get(&words);
        let filtered = !usage.integer;
        let modes = Self::CLAMP.map(|field| ADDRESS_MODES[get(field) as usize]);
        // A filter's low bit says linear, and its high bit anisotropic.
        let [mag, min] = [Self::MAG_FILTER, Self::MIN_FILTER].map(get);
        let anisotropic = filtered && (mag | min) & 2 != 0 && get(Self::ANISOTROPY) != 0;
        let ceiling = if get(Self::MIP_FILTER) == 0 { FIRST_LEVEL_ONLY } else { f32::MAX };
        let max_lod = (get(Self::MAX_LOD) as f32 * LOD_UNIT).min(ceiling);
        let unused = u32::BITS - Self::LOD_BIAS.bits;
        SamplerState {
            mag_filter: mag & u32::from(filtered),
            min_filter: min & u32::from(filtered),
            mipmap_mode: u32::from(filtered && get(Self::MIP_FILTER) >= 2),
            address_modes: modes.map(|(mode, _)| mode),
            lod_bias: ((get(Self::LOD_BIAS) << unused) as i32 >> unused) as f32 * LOD_UNIT,
            max_anisotropy: anisotropic.then(|| f32::from(1u8 << get(Self::ANISOTROPY).min(4))),
            compare_op: usage.compare.then(|| get(Self::COMPARE)),
            min_lod: (get(Self::MIN_LOD) as f32 * LOD_UNIT).min(max_lod),
            max_lod,
            border_color: match get(Self::BORDER) {
                Self::BORDER_FROM_TABLE => BorderColor::Table(get(Self::BORDER_INDEX)),
                color => BorderColor::Vulkan(color * 2 + u32::from(usage.integer)),
            },
            reduction_mode: if usage.compare || usage.integer { 0 } else { get(Self::REDUCTION) % 3 },
            seamless_cube: get(Self::NO_CUBE_WRAP) == 0,
            approximate: modes.iter().any(|&(_, exact)| !exact),
        }
    }
}
