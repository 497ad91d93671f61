//! The image descriptor (T#).

use serde::{Deserialize, Serialize};

use super::ImageFormat;
use crate::buffers::{Field, Format, Selector};

/// The shape of an image, or of an access to one. The first eight are in the order of an instruction's `dim`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImageDim {
    /// One axis.
    D1,
    /// Two axes.
    D2,
    /// Three axes.
    D3,
    /// One or more cubes: the hardware does not tell the two apart.
    CubeArray,
    /// Layers of one axis.
    D1Array,
    /// Layers of two axes.
    D2Array,
    /// Two axes, with several samples in a texel.
    D2Msaa,
    /// Layers of those.
    D2MsaaArray,
    /// One cube, where the code can reach no other.
    Cube,
}

impl ImageDim {
    #[doc(hidden)]
    pub fn from_index(index: u32) -> Option<Self> {
        use ImageDim::*;
        [D1, D2, D3, CubeArray, D1Array, D2Array, D2Msaa, D2MsaaArray, Cube].get(index as usize).copied()
    }

    /// How many axes a layer, or a cube's face, has.
    pub fn axes(self) -> usize {
        match self {
            Self::D1 | Self::D1Array => 1,
            Self::D3 => 3,
            _ => 2,
        }
    }

    /// Whether a coordinate chooses a layer. In a cube array it chooses a cube.
    pub fn is_array(self) -> bool {
        matches!(self, Self::D1Array | Self::D2Array | Self::D2MsaaArray | Self::CubeArray)
    }

    /// Whether it is a cube or a cube array.
    pub fn is_cube(self) -> bool {
        matches!(self, Self::Cube | Self::CubeArray)
    }

    /// Whether a texel has several samples.
    pub fn is_msaa(self) -> bool {
        matches!(self, Self::D2Msaa | Self::D2MsaaArray)
    }

    /// The shapes that [`Self::family`] gives.
    #[doc(hidden)]
    pub const FAMILIES: [Self; 4] = [Self::D1Array, Self::D2Array, Self::D3, Self::D2MsaaArray];

    /// The shape of the view that reaches every texel of an image of this shape by whole coordinates.
    #[doc(hidden)]
    pub fn family(self) -> Self {
        if self.is_msaa() { Self::D2MsaaArray } else { Self::FAMILIES[self.axes() - 1] }
    }

    /// The shape of the view for an access of this shape to an image of shape `image`.
    ///
    /// The hardware lets the two differ freely. Where Vulkan has no such view, the module adapts to the image.
    #[doc(hidden)]
    pub fn adapted_to(self, image: Self) -> Self {
        let fits = self.family() == image.family() && (!self.is_cube() || image.is_cube());
        if fits { self } else { image.family() }
    }

    /// Whether an instruction that names no shape reads its address as this one, for an image of shape `image`.
    #[doc(hidden)]
    pub fn serves(self, image: Self, has_sampler: bool) -> bool {
        self.family() == image.family() && (!has_sampler || self.is_cube() == image.is_cube())
    }

    /// The matching `VkImageViewType`.
    pub fn vulkan(self) -> u32 {
        match self {
            Self::D1 => 0,
            Self::D2 | Self::D2Msaa => 1,
            Self::D3 => 2,
            Self::Cube => 3,
            Self::D1Array => 4,
            Self::D2Array | Self::D2MsaaArray => 5,
            Self::CubeArray => 6,
        }
    }
}

/// A T#, as eight dwords in GFX10's layout. Any bits are a valid value. The upper four of a 128-bit T# are zero.
///
/// `resolve` and the miss record give the descriptors of other generations in this layout too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ImageDescriptor(pub [u32; 8]);

#[doc(hidden)]
impl ImageDescriptor {
    pub const BASE_HIGH: Field = Field::new(1, 0, 8);
    pub const MIN_LOD: Field = Field::new(1, 8, 12);
    pub const FORMAT: Field = Field::new(1, 20, 9);
    pub const WIDTH_LOW: Field = Field::new(1, 30, 2);
    pub const WIDTH_HIGH: Field = Field::new(2, 0, 12);
    pub const HEIGHT: Field = Field::new(2, 14, 14);
    pub const SELECTORS: Field = Field::new(3, 0, 12);
    pub const BASE_LEVEL: Field = Field::new(3, 12, 4);
    pub const LAST_LEVEL: Field = Field::new(3, 16, 4);
    pub const TILING: Field = Field::new(3, 20, 5);
    /// An index in [`Self::BORDER_ORDERS`].
    pub const BORDER_ORDER: Field = Field::new(3, 25, 3);
    pub const TYPE: Field = Field::new(3, 28, 4);
    pub const DEPTH: Field = Field::new(4, 0, 13);
    pub const BASE_LAYER: Field = Field::new(4, 16, 13);
    /// In a 3D image, `BASE_LAYER` and `DEPTH` are the first and last slice of the first level.
    pub const SLICED: Field = Field::new(5, 0, 1);
    pub const MAX_LEVEL: Field = Field::new(5, 4, 4);
    /// GFX10 has other things here. These are set only in a T# that was GFX7's.
    pub const GFX7_PITCH: Field = Field::new(6, 0, 14);
    pub const GFX7_PADDED: Field = Field::new(6, 14, 1);
    pub const COMPRESSED: Field = Field::new(6, 21, 1);
    pub const METADATA_LOW: Field = Field::new(6, 24, 8);

    /// The `TYPE` of a 1D image. The others follow in the order of [`ImageDim`].
    pub const FIRST_TYPE: u32 = 8;
    /// The largest image has this many levels.
    pub const MAX_LEVELS: u32 = 15;
    /// Which component of the border colour stands in for each stored component, before the selectors apply.
    pub const BORDER_ORDERS: [[usize; 4]; 8] = [
        [0, 1, 2, 3],
        [0, 3, 1, 2],
        [3, 2, 1, 0],
        [3, 0, 1, 2],
        [2, 1, 0, 3],
        [1, 0, 3, 2],
        [0, 1, 2, 3],
        [0, 1, 2, 3],
    ];
}

/// Levels of detail in descriptors have eight fraction bits.
pub(super) const LOD_UNIT: f32 = 1.0 / 256.0;
pub(super) const CUBE_FACES: u32 = 6;

impl ImageDescriptor {
    /// The guest address of the texels.
    pub fn base(&self) -> u64 {
        u64::from(self.0[0]) << 8 | u64::from(Self::BASE_HIGH.get(&self.0)) << 40
    }

    /// The format's number.
    #[inline]
    pub fn format(&self) -> Format {
        Format(Self::FORMAT.get(&self.0) as u16)
    }

    /// The shape, or `None` if this is no T#. Faces that cannot make a cube count as a 2D array.
    #[inline]
    pub fn dim(&self) -> Option<ImageDim> {
        let dim = ImageDim::from_index(Self::TYPE.get(&self.0).checked_sub(Self::FIRST_TYPE)?)?;
        let makes_cube = || {
            let faces = (Self::DEPTH.get(&self.0) + 1).saturating_sub(Self::BASE_LAYER.get(&self.0));
            self.stored_width() == self.stored_height() && faces >= CUBE_FACES
        };
        Some(if dim.is_cube() && !makes_cube() { ImageDim::D2Array } else { dim })
    }

    /// Whether accesses read zero and write nothing: the type or the format is invalid.
    pub fn is_null(&self) -> bool {
        self.dim().is_none() || ImageFormat::of(self.format()).is_none()
    }

    /// The width, height and depth of the resource's level 0. Axes that the shape lacks are 1.
    ///
    /// A descriptor of some slices of a 3D image does not hold the depth. This gives the least that has those slices.
    pub fn extent(&self) -> [u32; 3] {
        let axes = self.dim().map_or(2, ImageDim::axes);
        let height = if axes > 1 { self.stored_height() } else { 1 };
        let depth = match Self::DEPTH.get(&self.0) + 1 {
            _ if axes < 3 => 1,
            slices @ 2.. if Self::SLICED.get(&self.0) != 0 => slices << Self::BASE_LEVEL.get(&self.0),
            depth => depth,
        };
        [self.stored_width(), height, depth]
    }

    /// Samples in a texel.
    pub fn samples(&self) -> u32 {
        if self.is_msaa() { 1 << Self::LAST_LEVEL.get(&self.0) } else { 1 }
    }

    /// The resource's levels that the descriptor reaches: at least one, and none that the extent does not allow.
    pub fn levels(&self) -> std::ops::Range<u32> {
        if self.is_msaa() {
            return 0..1;
        }
        let first = Self::BASE_LEVEL.get(&self.0).min(self.smallest_level());
        first..Self::LAST_LEVEL.get(&self.0).clamp(first, self.smallest_level()) + 1
    }

    /// How many levels the whole resource has.
    pub fn resource_levels(&self) -> u32 {
        let declared = if self.is_msaa() { 0 } else { Self::MAX_LEVEL.get(&self.0).min(self.smallest_level()) };
        self.levels().end.max(declared + 1)
    }

    /// The resource's layers that the descriptor reaches: at least one. Each face of a cube is a layer.
    pub fn layers(&self) -> std::ops::Range<u32> {
        let first = Self::BASE_LAYER.get(&self.0);
        match self.dim() {
            Some(dim) if dim.is_array() => first..Self::DEPTH.get(&self.0).max(first) + 1,
            Some(ImageDim::D3) | None => 0..1,
            Some(_) => first..first + 1,
        }
    }

    /// The finest level of the resource that sampling may use.
    pub fn min_lod(&self) -> f32 {
        Self::MIN_LOD.get(&self.0) as f32 * LOD_UNIT
    }

    /// What red, green, blue and alpha hold.
    #[inline]
    pub fn selectors(&self) -> [Selector; 4] {
        Selector::unpack(Self::SELECTORS.get(&self.0))
    }

    /// Only for gfx700: the texels from one row to the next, and whether each level is padded to powers of two.
    pub fn gfx700_pitch(&self) -> (u32, bool) {
        (Self::GFX7_PITCH.get(&self.0) + 1, Self::GFX7_PADDED.get(&self.0) != 0)
    }

    /// The `SW_MODE` field, in which 0 is linear. On gfx700 it is `TILING_INDEX`.
    pub fn tiling(&self) -> u32 {
        Self::TILING.get(&self.0)
    }

    /// The guest address of the compression metadata, if the image is compressed.
    pub fn metadata(&self) -> Option<u64> {
        let address = u64::from(Self::METADATA_LOW.get(&self.0)) << 8 | u64::from(self.0[7]) << 16;
        (Self::COMPRESSED.get(&self.0) != 0).then_some(address)
    }

    /// Whether the two reach one level of one resource.
    #[doc(hidden)]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.base() == other.base() && !self.is_null() && self.levels().any(|level| other.levels().contains(&level))
    }

    /// Whether it names some slices of a 3D image. A Vulkan view has them all.
    pub(super) fn is_sliced(&self) -> bool {
        Self::SLICED.get(&self.0) != 0 && self.dim() == Some(ImageDim::D3)
    }

    fn is_msaa(&self) -> bool {
        self.dim().is_some_and(ImageDim::is_msaa)
    }

    fn stored_width(&self) -> u32 {
        (Self::WIDTH_LOW.get(&self.0) | Self::WIDTH_HIGH.get(&self.0) << Self::WIDTH_LOW.bits) + 1
    }

    fn stored_height(&self) -> u32 {
        Self::HEIGHT.get(&self.0) + 1
    }

    fn smallest_level(&self) -> u32 {
        self.extent().into_iter().fold(1, u32::max).ilog2()
    }
}
