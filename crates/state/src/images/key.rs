//! What a module must know of an image or sampler beyond what its binding carries.
//!
//! Each is one word that is zero in the common case. It is a constant where the CPU knows the descriptor, and comes
//! from the descriptor table where it does not, so one lowering serves both.

use super::format::{is_fmask, to_linear};
use super::{Gamma, ImageAccess, ImageDescriptor, ImageDim, ImageFormat, SamplerDescriptor, TexelKind};
use crate::buffers::{Field, Selector};

/// The shapes and kinds of access that a shader has for one T#.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ImageUses {
    dims: u16,
    accesses: u8,
}

impl ImageUses {
    pub fn new(dim: ImageDim, access: ImageAccess) -> Self {
        Self { dims: 1 << dim as u32, accesses: 1 << access as u32 }
    }

    pub fn has(self, access: ImageAccess) -> bool {
        self.accesses >> access as u32 & 1 != 0
    }

    /// Whether any access is more than a store.
    pub fn reads(self) -> bool {
        self.accesses & !(1 << ImageAccess::Storage as u32 | 1 << ImageAccess::StorageBits as u32) != 0
    }

    /// Whether any access needs a storage image.
    pub fn writes(self) -> bool {
        self.accesses >> ImageAccess::Storage as u32 != 0
    }

    fn all_fit(self, image: ImageDim) -> bool {
        let used = |&index: &u32| self.dims >> index & 1 != 0;
        self.dims == 1 << image as u32
            || (0..u16::BITS).filter(used).filter_map(ImageDim::from_index).all(|dim| dim.adapted_to(image) == dim)
    }
}

impl std::ops::BitOrAssign for ImageUses {
    fn bitor_assign(&mut self, other: Self) {
        self.dims |= other.dims;
        self.accesses |= other.accesses;
    }
}

/// How an image differs from a float image of the shape that the code names.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ImageKey(pub u32);

impl ImageKey {
    /// A [`TexelKind`], or one of the next two values.
    pub const KIND: Field = Field::new(0, 0, 3);
    /// Nothing is bound: reads give zero and writes are dropped.
    pub const KIND_NULL: u32 = 3;
    /// Host images have no FMASK: sample n is fragment n.
    pub const KIND_FMASK: u32 = 4;
    /// One more than the image's own [`ImageDim`], where an access cannot have a view of its shape.
    const DIM: Field = Field::new(0, 3, 4);
    /// A storage image's selectors, XORed with the identity. Its view can have none.
    pub const SELECTORS: Field = Field::new(0, 7, 12);
    /// A storage image is sRGB.
    pub const SRGB: Field = Field::new(0, 19, 1);
    /// The integer layout that stores saturate to: an index in [`Self::STORED_BITS`].
    pub const SATURATION: Field = Field::new(0, 20, 3);
    /// The bytes in a texel, XORed with those of [`Self::usual_texel_bytes`], for atomics and unconverted accesses.
    pub const TEXEL_BYTES: Field = Field::new(0, 23, 5);

    /// The widths of the components of integer formats.
    pub const STORED_BITS: [[u8; 4]; 7] =
        [[32; 4], [16; 4], [8; 4], [10, 10, 10, 2], [2, 10, 10, 10], [11, 11, 10, 32], [10, 11, 11, 32]];

    pub const NULL: Self = Self(Self::KIND_NULL);

    /// The state of `descriptor` that a shader with these uses depends on.
    #[inline]
    pub fn of(descriptor: &ImageDescriptor, uses: ImageUses) -> Self {
        use ImageAccess::*;
        let (Some(dim), Some(format)) = (descriptor.dim(), ImageFormat::of(descriptor.format())) else {
            // Games leave textures unbound all the time, so that must not cost a module.
            let only_sampled = uses.accesses >> SampledBits as u32 == 0;
            return match is_fmask(descriptor.format()) {
                true => Self(Self::KIND_FMASK),
                false if only_sampled => Self::default(),
                false => Self::NULL,
            };
        };
        let mut bits = 0;
        if uses.has(Sampled) || uses.has(Storage) {
            bits |= format.kind as u32;
        }
        if !uses.all_fit(dim) {
            bits |= (dim as u32 + 1) << Self::DIM.shift;
        }
        // Loads from an image that is written go through a storage view too.
        if uses.has(Storage) || (uses.has(Sampled) && uses.writes()) {
            if !format.is_uncompressed() {
                return Self::NULL;
            }
            bits |= Self::storage_bits(descriptor, &format);
        }
        if [SampledBits, StorageBits, Atomic32, Atomic64].into_iter().any(|access| uses.has(access)) {
            let bytes = if format.is_uncompressed() { format.block_bytes.into() } else { 0 };
            bits |= (bytes ^ Self::usual_texel_bytes(uses)) << Self::TEXEL_BYTES.shift;
        }
        Self(bits)
    }

    fn storage_bits(descriptor: &ImageDescriptor, format: &ImageFormat) -> u32 {
        // Vulkan fills missing components with 0, 0, 1, so selectors that do the same are the identity.
        let mut selectors = format.reorder(descriptor.selectors());
        for (missing, selector) in selectors.iter_mut().enumerate().skip(format.components.into()) {
            if *selector == if missing == 3 { Selector::One } else { Selector::Zero } {
                *selector = Selector::IDENTITY[missing];
            }
        }
        let layout = descriptor.format().layout().filter(|_| format.kind != TexelKind::Float);
        let saturation = layout.and_then(|layout| {
            let used = layout.components();
            Self::STORED_BITS.iter().position(|bits| bits[..used] == layout.bits[..used])
        });
        (Selector::pack(selectors) ^ Selector::pack(Selector::IDENTITY)) << Self::SELECTORS.shift
            | u32::from(to_linear(descriptor.format()) != descriptor.format()) << Self::SRGB.shift
            | (saturation.unwrap_or(0) as u32) << Self::SATURATION.shift
    }

    /// The texel size that the default key assumes.
    pub fn usual_texel_bytes(uses: ImageUses) -> u32 {
        if uses.has(ImageAccess::Atomic64) { 8 } else { 4 }
    }

    /// The shape of the view for an access of shape `dim`.
    pub fn view_dim(self, dim: ImageDim) -> ImageDim {
        let image = Self::DIM.get(&[self.0]).checked_sub(1).and_then(ImageDim::from_index);
        image.map_or(dim, |image| dim.adapted_to(image))
    }
}

/// The state of a sampler that a `VkSampler` cannot carry.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SamplerKey(pub u32);

impl SamplerKey {
    /// Vulkan's unnormalized samplers allow no levels, offsets, gathers or compares, so the module divides.
    pub const UNNORMALIZED: Field = Field::new(0, 0, 1);
    /// A [`Gamma`].
    pub const GAMMA: Field = Field::new(0, 1, 2);

    #[inline]
    pub fn of(descriptor: &SamplerDescriptor) -> Self {
        Self(u32::from(descriptor.is_unnormalized()) | (descriptor.gamma() as u32) << Self::GAMMA.shift)
    }

    pub fn gamma(self) -> Gamma {
        Gamma::from_index(Self::GAMMA.get(&[self.0]))
    }
}
