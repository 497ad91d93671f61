//! What a module must know of an image or sampler beyond what its binding carries.
//!
//! Each key is zero in the common case. It is a constant of the module where the CPU knows the descriptor, and is read
//! at run time where it does not, so one lowering serves both.

use super::descriptor::CUBE_FACES;
use super::format::{is_fmask, is_narrow_srgb, to_linear, to_srgb, vk};
use super::view::{filled, unconverted};
use super::{
    Gamma, ImageAccess, ImageDescriptor, ImageDim, ImageFormat, ImageUsage, ImageUses, SamplerDescriptor, TexelKind,
};
use crate::buffers::{ElementLayout, Field, NumericKind, Selector};

/// How an image differs from a float image of the shape that the code names. Its fields count in two dwords.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ImageKey(pub u64);

impl ImageKey {
    /// A [`TexelKind`], or one of the next two values.
    pub const KIND: Field = Field::new(0, 0, 3);
    /// Nothing is bound: reads give zero and writes are dropped.
    pub const KIND_NULL: u32 = 3;
    /// Host images have no FMASK: sample n is fragment n.
    pub const KIND_FMASK: u32 = 4;
    /// One more than the image's own [`ImageDim`], where an access cannot have a view of its shape.
    pub const DIM: Field = Field::new(0, 3, 4);
    /// A storage image's selectors, XORed with the identity. Its view can have none.
    pub const SELECTORS: Field = Field::new(0, 7, 12);
    /// A storage image is sRGB.
    pub const SRGB: Field = Field::new(0, 19, 1);
    /// The integer layout that stores saturate to: an index in [`Self::STORED_BITS`].
    pub const SATURATION: Field = Field::new(0, 20, 3);
    /// The bytes in a texel, XORed with those of [`Self::usual_texel_bytes`], for atomics and unconverted accesses.
    pub const TEXEL_BYTES: Field = Field::new(0, 23, 5);
    /// The host's samplers would give another result, so the module filters by itself.
    pub const FILTERED: Field = Field::new(0, 28, 1);
    /// A selector names an alpha that the format lacks. Outside the image that is 0 for the guest, and 1 for the host.
    pub const MISSING_ALPHA: Field = Field::new(0, 29, 1);
    /// The T# names some slices of a 3D image.
    pub const SLICED: Field = Field::new(0, 30, 1);
    /// The image is sRGB and its sampled view is not.
    pub const UNDECODED: Field = Field::new(0, 31, 1);
    /// A bit for each value of [`SamplerDescriptor::BORDER`] with which the host would give another colour.
    pub const ODD_BORDERS: Field = Field::new(1, 0, 4);
    /// The T#'s minimum level of detail is above its first level, which the host's gather does not heed.
    pub const SKIPS_FIRST_LEVEL: Field = Field::new(1, 4, 1);
    /// The shader writes these texels through another T#, so loads must be storage reads.
    pub const ALIASED: Field = Field::new(1, 5, 1);
    /// The key holds what cannot be read at run time, so a universal key keeps it.
    pub const PINNED: Field = Field::new(1, 6, 1);
    /// A texel may lie above the range of f16 or between its denormals, so a mask does not truncate it.
    pub const WIDE: Field = Field::new(1, 7, 1);
    /// A storage image has a scaled format, with the widths that [`Self::SATURATION`] names.
    pub const SCALED: Field = Field::new(1, 20, 1);
    /// That format is signed.
    pub const SIGNED: Field = Field::new(1, 21, 1);
    /// The `VkFormat` to declare a storage view with, XORed with that of RGBA8.
    pub const STORAGE_FORMAT: Field = Field::new(1, 8, 8);
    /// How many times as wide and high as the guest's the host's image is, less one. It is never part of a module.
    pub const SCALE: Field = Field::new(1, 16, 4);
    /// In an entry of the mirror: the guest's slot has no entry yet.
    pub const MISSING: Field = Field::new(1, 31, 1);

    const USUAL_STORAGE_FORMAT: u32 = vk::R8G8B8A8_UNORM;

    /// The widths of the components of integer formats.
    pub const STORED_BITS: [[u8; 4]; 7] =
        [[32; 4], [16; 4], [8; 4], [10, 10, 10, 2], [2, 10, 10, 10], [11, 11, 10, 32], [10, 11, 11, 32]];

    pub const NULL: Self = Self(Self::KIND_NULL as u64);

    #[inline]
    pub fn words(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }

    #[inline]
    pub fn get(self, field: Field) -> u32 {
        field.get(&self.words())
    }

    /// The shape of an image that has [`ImageUses::BY_SHAPE`], as far as instructions tell shapes apart.
    pub fn shape(self) -> ImageDim {
        self.get(Self::DIM).checked_sub(1).and_then(ImageDim::from_index).unwrap_or(ImageDim::D2)
    }

    /// Sets bits of a field.
    #[inline]
    pub fn add(&mut self, field: Field, bits: impl Into<u64>) {
        self.0 |= bits.into() << (32 * field.word as u32 + field.shift);
    }

    /// The state of `descriptor` that a shader with these uses depends on, but for what depends on a known sampler.
    #[inline]
    pub fn of(descriptor: &ImageDescriptor, uses: ImageUses) -> Self {
        use ImageAccess::*;
        let (Some(dim), Some(format)) = (descriptor.dim(), ImageFormat::of(descriptor.format())) else {
            // Games leave textures unbound all the time, so that must not cost a module. A dummy would still compare.
            let reads_zero = uses.only_samples() && !(uses.has(Compared) && uses.is(ImageUses::NO_NULL));
            return match is_fmask(descriptor.format()) {
                true => Self(Self::KIND_FMASK.into()),
                false if reads_zero => Self::default(),
                false => Self::NULL,
            };
        };
        let (mut key, uses) = (Self::default(), uses.of_shape(dim));
        if uses.has(Sampled) || uses.has(Compared) || uses.has(Storage) {
            key.add(Self::KIND, format.kind as u32);
        }
        if !uses.all_fit(dim) {
            key.add(Self::DIM, dim as u32 + 1);
        }
        key.add(Self::SLICED, descriptor.is_sliced());
        key.add(Self::UNDECODED, is_narrow_srgb(descriptor.format()) && (uses.has(Sampled) || uses.has(Compared)));
        if uses.is(ImageUses::LOADS) && format.components < 4 {
            key.add(Self::MISSING_ALPHA, descriptor.selectors().contains(&Selector::W));
        }
        if uses.is(ImageUses::LOADS_HALVES) && format.kind == TexelKind::Float {
            key.add(Self::WIDE, !to_linear(descriptor.format()).layout().is_some_and(is_within_halves));
        }
        if uses.is(ImageUses::SAMPLES) {
            key.add_sampling(descriptor, dim, &format, uses);
        }
        // Loads from an image that is written go through a storage view too.
        if uses.has(Storage) || (uses.has(Sampled) && uses.writes()) {
            if !format.is_uncompressed() {
                return Self::NULL;
            }
            key.add_storage(descriptor, &format, uses);
        }
        if [SampledBits, StorageBits, Atomic32, Atomic64].into_iter().any(|access| uses.has(access)) {
            let bytes = if format.is_uncompressed() { format.block_bytes.into() } else { 0 };
            key.add(Self::TEXEL_BYTES, bytes ^ Self::usual_texel_bytes(uses));
        }
        key
    }

    #[inline]
    fn add_sampling(&mut self, descriptor: &ImageDescriptor, dim: ImageDim, format: &ImageFormat, uses: ImageUses) {
        let cannot_compare = uses.has(ImageAccess::Compared) && (uses.writes() || descriptor.depth_format().is_none());
        // A view of cubes cannot end in the middle of one.
        let ends_early = uses.has_dim(ImageDim::CubeArray)
            && dim.is_cube()
            && !(descriptor.layers().len() as u32).is_multiple_of(CUBE_FACES);
        self.add(Self::FILTERED, cannot_compare || ends_early);
        if uses.is(ImageUses::GATHERS) {
            self.add(Self::SKIPS_FIRST_LEVEL, descriptor.min_lod() > descriptor.levels().start as f32);
        }
        if uses.is(ImageUses::UNKNOWN_SAMPLER) {
            self.add(Self::ODD_BORDERS, odd_borders(descriptor, format));
        }
    }

    /// Notes that the shader has a store that may reach the texels that it loads through `descriptor`.
    pub fn add_alias(&mut self, descriptor: &ImageDescriptor, uses: ImageUses) {
        if let Some(format) = ImageFormat::of(descriptor.format()).filter(ImageFormat::is_uncompressed) {
            self.add(Self::ALIASED, true);
            self.add(Self::PINNED, true);
            self.add_storage(descriptor, &format, uses);
        }
    }

    /// Notes that the shader samples `descriptor` in this shape, through a sampler with this key.
    pub fn add_sampler(&mut self, descriptor: &ImageDescriptor, dim: ImageDim, gathers: bool, sampler: SamplerKey) {
        let Some(format) = ImageFormat::of(descriptor.format()) else { return };
        let borders = SamplerKey::BORDER.get(&[sampler.0]);
        // Vulkan promises minimum and maximum filters for formats of one component.
        let harmless = u32::from(format.components == 1) << SamplerKey::REDUCES.shift;
        let differs = sampler.0 & !harmless & SamplerKey::obstacles(dim, gathers && descriptor.levels().len() > 1) != 0
            || (borders != 0 && borders & odd_borders(descriptor, &format) != 0)
            || (sampler.gamma() == Gamma::Srgb && is_narrow_srgb(to_srgb(descriptor.format())));
        self.add(Self::FILTERED, differs);
    }

    fn add_storage(&mut self, descriptor: &ImageDescriptor, format: &ImageFormat, uses: ImageUses) {
        let is_scaled = |layout: &ElementLayout| matches!(layout.kind, NumericKind::Uscaled | NumericKind::Sscaled);
        let layout = descriptor.format().layout().filter(|layout| format.kind != TexelKind::Float || is_scaled(layout));
        self.add(Self::SCALED, layout.as_ref().is_some_and(is_scaled));
        self.add(Self::SIGNED, layout.is_some_and(|layout| layout.kind == NumericKind::Sscaled));
        let saturation = layout.and_then(|layout| {
            let used = layout.components();
            Self::STORED_BITS.iter().position(|bits| bits[..used] == layout.bits[..used])
        });
        let selectors = Selector::pack(plain_selectors(descriptor, format));
        self.add(Self::SELECTORS, selectors ^ Selector::pack(Selector::IDENTITY));
        self.add(Self::SRGB, to_linear(descriptor.format()) != descriptor.format());
        self.add(Self::SATURATION, saturation.unwrap_or(0) as u32);
        if uses.declares_format() {
            let usage = ImageUsage::new(ImageDim::D2, ImageAccess::Storage, 0, Gamma::OfFormat);
            let declared = descriptor.view_format(usage).map_or(0, |(format, ..)| format);
            self.add(Self::STORAGE_FORMAT, declared ^ Self::USUAL_STORAGE_FORMAT);
        }
    }

    /// The `VkFormat` of a storage view, for a module that must declare it.
    pub fn storage_format(self, access: ImageAccess, uses: ImageUses) -> u32 {
        match access {
            ImageAccess::Storage => self.get(Self::STORAGE_FORMAT) ^ Self::USUAL_STORAGE_FORMAT,
            _ => unconverted((self.get(Self::TEXEL_BYTES) ^ Self::usual_texel_bytes(uses)) as u8),
        }
    }

    /// The texel size that the default key assumes.
    pub fn usual_texel_bytes(uses: ImageUses) -> u32 {
        if uses.has(ImageAccess::Atomic64) { 8 } else { 4 }
    }
}

fn is_within_halves(layout: ElementLayout) -> bool {
    let most_bits = if layout.kind == NumericKind::Float { 16 } else { 11 };
    layout.bits.iter().all(|&bits| bits <= most_bits)
}

/// The selectors as they apply to the Vulkan format. Vulkan fills missing components with 0, 0 and 1, so selectors that
/// do the same count as the identity.
fn plain_selectors(descriptor: &ImageDescriptor, format: &ImageFormat) -> [Selector; 4] {
    let selectors = format.reorder(descriptor.selectors());
    std::array::from_fn(|at| {
        let own = Selector::IDENTITY[at];
        if selectors[at] == filled(own, format.components) { own } else { selectors[at] }
    })
}

/// The value of [`ImageKey::ODD_BORDERS`].
///
/// The guest permutes the border colour as the T# says and then applies the selectors. The host keeps only the
/// components that the format has, and leaves opaque black undefined under a swizzle.
fn odd_borders(descriptor: &ImageDescriptor, format: &ImageFormat) -> u32 {
    const OPAQUE_BLACK: usize = 1;
    let order = ImageDescriptor::BORDER_ORDERS[ImageDescriptor::BORDER_ORDER.get(&descriptor.0) as usize];
    let named = || descriptor.selectors().into_iter().filter_map(Selector::component);
    let is_stored = |at: usize| at < format.components.into();
    let colours = [[0, 0, 0, 0], [0, 0, 0, 1], [1, 1, 1, 1]];
    let mut odd = 0;
    for (index, colour) in colours.into_iter().enumerate() {
        let on_host = |at: usize| if is_stored(at) { colour[at] } else { colours[OPAQUE_BLACK][at] };
        let undefined = index == OPAQUE_BLACK && plain_selectors(descriptor, format) != Selector::IDENTITY;
        odd |= u32::from(undefined || named().any(|at| on_host(at) != colour[order[at]])) << index;
    }
    odd | u32::from(named().any(|at| order[at] != at)) << SamplerDescriptor::BORDER_FROM_TABLE
}

/// The state of a sampler that a `VkSampler` cannot carry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SamplerKey(pub u32);

impl SamplerKey {
    /// Vulkan's unnormalized samplers allow no levels, offsets, gathers or compares, so the module divides.
    pub const UNNORMALIZED: Field = Field::new(0, 0, 1);
    /// A [`Gamma`].
    pub const GAMMA: Field = Field::new(0, 1, 2);
    /// A bit for each axis whose wrap mode Vulkan lacks.
    const ODD_WRAPS: Field = Field::new(0, 3, 3);
    /// The filter between slices is not the one within a slice.
    const ODD_Z_FILTER: Field = Field::new(0, 6, 1);
    /// A level of detail of zero does not read the first level, which the host's gather does.
    const SKIPS_FIRST_LEVEL: Field = Field::new(0, 7, 1);
    /// If a wrap mode ends in the border, the bit whose number is the value of [`SamplerDescriptor::BORDER`].
    pub const BORDER: Field = Field::new(0, 8, 4);
    /// The filter takes a minimum or a maximum.
    const REDUCES: Field = Field::new(0, 12, 1);
    /// The last bit of [`Self::BORDER`].
    pub const BORDER_FROM_TABLE: Field = Field::new(0, 11, 1);

    #[inline]
    pub fn of(descriptor: &SamplerDescriptor) -> Self {
        use SamplerDescriptor as S;
        const HALF_A_LEVEL: u32 = (0.5 / S::LOD_UNIT) as u32;
        let get = |field: Field| field.get(&descriptor.0);
        let mut bits = u32::from(descriptor.is_unnormalized()) | (descriptor.gamma() as u32) << Self::GAMMA.shift;
        for (axis, mode) in (0..).zip(S::CLAMP.map(get)).filter(|&(_, mode)| mode >= S::FIRST_BORDER_MODE) {
            bits |= u32::from(mode != S::CLAMP_TO_BORDER) << (Self::ODD_WRAPS.shift + axis);
            bits |= 1 << (Self::BORDER.shift + get(S::BORDER));
        }
        if let z @ (1 | 2) = get(S::Z_FILTER) {
            let differs = [S::MAG_FILTER, S::MIN_FILTER].into_iter().any(|filter| get(filter) & 1 != z - 1);
            bits |= u32::from(differs) << Self::ODD_Z_FILTER.shift;
        }
        bits |= u32::from(get(S::REDUCTION) != 0) << Self::REDUCES.shift;
        let raises =
            get(S::MIN_LOD) >= HALF_A_LEVEL || (HALF_A_LEVEL..1 << (S::LOD_BIAS.bits - 1)).contains(&get(S::LOD_BIAS));
        Self(bits | u32::from(raises && get(S::MIP_FILTER) != 0) << Self::SKIPS_FIRST_LEVEL.shift)
    }

    /// The bits with which the host cannot do a sample or gather of this shape, whatever the image.
    pub fn obstacles(dim: ImageDim, gathers: bool) -> u32 {
        ((1 << dim.axes()) - 1) << Self::ODD_WRAPS.shift
            | u32::from(dim == ImageDim::D3) << Self::ODD_Z_FILTER.shift
            | 1 << Self::REDUCES.shift
            | u32::from(gathers) << Self::SKIPS_FIRST_LEVEL.shift
    }

    /// What a module still needs once [`ImageKey::add_sampler`] has seen every image that goes with the sampler.
    #[must_use]
    pub fn settled(self) -> Self {
        Self(self.0 & (((1 << Self::ODD_WRAPS.shift) - 1) | 1 << Self::BORDER_FROM_TABLE.shift))
    }

    pub fn gamma(self) -> Gamma {
        Gamma::from_index(Self::GAMMA.get(&[self.0]))
    }
}
