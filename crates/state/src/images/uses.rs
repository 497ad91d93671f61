//! What a shader does with one T#, which decides how much of the descriptor its key must hold.

use super::{ImageAccess, ImageDim};

/// The shapes and kinds of access that a shader has for one T#, and the flags below.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ImageUses {
    dims: u16,
    accesses: u8,
    flags: u16,
}

impl ImageUses {
    /// An instruction loads single texels.
    pub const LOADS: u16 = 1;
    /// An instruction has a sampler.
    pub const SAMPLES: u16 = 1 << 1;
    /// The host's gather serves an instruction, and reads the first level whatever the descriptors say.
    pub const GATHERS: u16 = 1 << 2;
    /// A sampler that goes with the image is known only to the GPU, or the other way round.
    pub const UNKNOWN_SAMPLER: u16 = 1 << 3;
    /// The host cannot read storage images without a declared format.
    pub const READS_NEED_FORMAT: u16 = 1 << 4;
    /// The host cannot write them without one.
    pub const WRITES_NEED_FORMAT: u16 = 1 << 5;
    /// The host has no null descriptors.
    pub const NO_NULL: u16 = 1 << 6;
    /// Each instruction is here once for each shape, and only the image's own runs.
    pub const BY_SHAPE: u16 = 1 << 7;
    /// An instruction loads single texels as 16-bit values.
    pub const LOADS_HALVES: u16 = 1 << 8;

    pub fn new(dim: ImageDim, access: ImageAccess) -> Self {
        Self { dims: 1 << dim as u32, accesses: 1 << access as u32, flags: 0 }
    }

    /// All that a module may do with an element of a descriptor array.
    pub fn of_element(dim: ImageDim, access: ImageAccess) -> Self {
        let sampling = if access.is_storage() { 0 } else { Self::SAMPLES | Self::GATHERS | Self::UNKNOWN_SAMPLER };
        Self::new(dim, access).with(Self::LOADS | sampling)
    }

    #[must_use]
    pub fn with(self, flags: u16) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    /// Whether any of `flags` is set.
    pub fn is(self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    pub fn has(self, access: ImageAccess) -> bool {
        self.accesses >> access as u32 & 1 != 0
    }

    /// Whether any access is more than a store.
    pub fn reads(self) -> bool {
        self.is(Self::LOADS)
            || self.accesses & !(1 << ImageAccess::Storage as u32 | 1 << ImageAccess::StorageBits as u32) != 0
    }

    /// Whether any access needs a storage image.
    pub fn writes(self) -> bool {
        self.accesses >> ImageAccess::Storage as u32 != 0
    }

    /// Whether the image has a depth format in all its views. It cannot if it is a storage image too.
    pub fn is_depth(self) -> bool {
        self.has(ImageAccess::Compared) && !self.writes()
    }

    /// Whether the module declares the format of the image's storage views.
    pub fn declares_format(self) -> bool {
        self.is(Self::WRITES_NEED_FORMAT) || (self.is(Self::READS_NEED_FORMAT) && self.is(Self::LOADS))
    }

    pub(super) fn has_dim(self, dim: ImageDim) -> bool {
        self.dims >> dim as u32 & 1 != 0
    }

    /// Whether every access is a sample, a gather or a load that converts.
    pub(super) fn only_samples(self) -> bool {
        self.accesses >> ImageAccess::SampledBits as u32 == 0
    }

    /// Without the copies of instructions that are for other shapes.
    pub(super) fn of_shape(self, image: ImageDim) -> Self {
        if !self.is(Self::BY_SHAPE) {
            return self;
        }
        let dims = (0..).map_while(ImageDim::from_index).filter(|dim| dim.serves(image, dim.is_cube()));
        Self { dims: self.dims & dims.map(|dim| 1 << dim as u32).sum::<u16>(), ..self }
    }

    pub(super) fn all_fit(self, image: ImageDim) -> bool {
        if self.is(Self::BY_SHAPE) {
            return ImageDim::D2.serves(image, true);
        }
        self.dims == 1 << image as u32
            || (0..u16::BITS)
                .filter_map(ImageDim::from_index)
                .all(|dim| !self.has_dim(dim) || dim.adapted_to(image) == dim)
    }
}

impl std::ops::BitOrAssign for ImageUses {
    fn bitor_assign(&mut self, other: Self) {
        self.dims |= other.dims;
        self.accesses |= other.accesses;
        self.flags |= other.flags;
    }
}
