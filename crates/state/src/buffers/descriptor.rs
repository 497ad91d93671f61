//! The buffer descriptor (V#).

use crate::buffers::Format;

/// Where a field lies in a descriptor. The CPU's decoder and the generated one share these.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
}

impl Field {
    pub const fn new(word: usize, shift: u32, bits: u32) -> Self {
        Self { word, shift, bits }
    }

    /// Its bits, in their place.
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits) << self.shift
    }

    #[inline]
    pub const fn get(self, words: &[u32]) -> u32 {
        (words[self.word] >> self.shift) & (u32::MAX >> (32 - self.bits))
    }
}

/// What a component of a formatted access holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Selector {
    /// The constant 0.
    Zero = 0,
    /// The constant 1.
    One = 1,
    /// The element's first component.
    X = 4,
    /// Its second.
    Y = 5,
    /// Its third.
    Z = 6,
    /// Its fourth.
    W = 7,
}

impl Selector {
    /// Each component in its own place.
    pub const IDENTITY: [Self; 4] = [Self::X, Self::Y, Self::Z, Self::W];

    /// Decodes the four 3-bit selectors in the low 12 bits. The two reserved values read as zero.
    pub fn unpack(bits: u32) -> [Self; 4] {
        use Selector::*;
        [0, 3, 6, 9].map(|shift| [Zero, One, Zero, Zero, X, Y, Z, W][(bits >> shift & 7) as usize])
    }

    /// The inverse of [`Self::unpack`].
    pub const fn pack([x, y, z, w]: [Self; 4]) -> u32 {
        x as u32 | (y as u32) << 3 | (z as u32) << 6 | (w as u32) << 9
    }

    /// The component of the element in memory that this names, if it names one.
    pub fn component(self) -> Option<usize> {
        (self as usize).checked_sub(Self::X as usize)
    }

    /// The matching `VkComponentSwizzle`.
    pub fn vulkan(self) -> u32 {
        self.component().map_or(self as u32 + 1, |component| component as u32 + 3)
    }
}

/// Which accesses are in range: the `OOB_SELECT` field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RangeMode {
    /// The index is below the record count and the access ends within the stride.
    Structured = 0,
    /// The index is below the record count.
    IndexOnly = 1,
    /// The record count is not zero.
    Unchecked = 2,
    /// The access ends within `records` bytes. A swizzled buffer with a stride is checked as `Structured`.
    Raw = 3,
}

/// A V#, as four dwords in GFX10's layout. Any bits are a valid value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct BufferDescriptor(pub [u32; 4]);

#[doc(hidden)]
impl BufferDescriptor {
    pub const BASE_HIGH: Field = Field::new(1, 0, 16);
    pub const STRIDE: Field = Field::new(1, 16, 14);
    pub const SWIZZLED: Field = Field::new(1, 31, 1);
    pub const RECORDS: Field = Field::new(2, 0, 32);
    pub const SELECTORS: Field = Field::new(3, 0, 12);
    pub const FORMAT: Field = Field::new(3, 12, 7);
    pub const INDEX_STRIDE: Field = Field::new(3, 21, 2);
    pub const ADDS_LANE: Field = Field::new(3, 23, 1);
    /// Not on GFX10: a swizzled buffer interleaves units of `4 << n` bytes.
    pub const ELEMENT_SIZE: Field = Field::new(3, 26, 2);
    pub const RANGE_MODE: Field = Field::new(3, 28, 2);
    pub const TYPE: Field = Field::new(3, 30, 2);
}

impl BufferDescriptor {
    /// The guest address of the first byte.
    #[inline]
    pub fn base(&self) -> u64 {
        u64::from(self.0[0]) | u64::from(Self::BASE_HIGH.get(&self.0)) << 32
    }

    /// Bytes from one record to the next.
    #[inline]
    pub fn stride(&self) -> u32 {
        Self::STRIDE.get(&self.0)
    }

    /// The size, in records or bytes as [`Self::range_mode`] says.
    #[inline]
    pub fn records(&self) -> u32 {
        Self::RECORDS.get(&self.0)
    }

    /// How many bytes scalar instructions may reach. They ignore the range mode.
    #[inline]
    pub fn scalar_bytes(&self) -> u64 {
        (u64::from(self.records()) * u64::from(self.stride().max(1))) & !3
    }

    /// Whether blocks of [`Self::index_stride`] records are laid out dword by dword.
    #[inline]
    pub fn is_swizzled(&self) -> bool {
        Self::SWIZZLED.get(&self.0) != 0
    }

    /// Records in a block of a swizzled buffer: 8, 16, 32 or 64.
    #[inline]
    pub fn index_stride(&self) -> u32 {
        8 << Self::INDEX_STRIDE.get(&self.0)
    }

    /// Whether the lane's number in its wave is added to the index.
    #[inline]
    pub fn adds_lane(&self) -> bool {
        Self::ADDS_LANE.get(&self.0) != 0
    }

    /// What x, y, z and w of a formatted access hold.
    #[inline]
    pub fn selectors(&self) -> [Selector; 4] {
        Selector::unpack(Self::SELECTORS.get(&self.0))
    }

    /// The element format of `buffer_load_format_*` and `buffer_store_format_*`.
    #[inline]
    pub fn format(&self) -> Format {
        Format(Self::FORMAT.get(&self.0) as u16)
    }

    /// The range check, as the descriptor names it.
    #[inline]
    pub fn range_mode(&self) -> RangeMode {
        use RangeMode::*;
        [Structured, IndexOnly, Unchecked, Raw][Self::RANGE_MODE.get(&self.0) as usize]
    }

    /// Whether this has the shape that drivers give the V# of scratch memory: it interleaves the lanes of a wave, and
    /// has either no stride or no end. In a shader that has scratch memory, no guest memory lies behind such a V#.
    #[inline]
    pub fn is_scratch(&self) -> bool {
        let is_ring = self.records() == u32::MAX || (self.stride() == 0 && self.records() != 0);
        self.is_swizzled() && self.adds_lane() && is_ring && !self.is_unbound()
    }

    /// Whether vector accesses treat this as unbound: its format is invalid, or it is not a V# at all.
    #[inline]
    pub fn is_unbound(&self) -> bool {
        self.format() == Format::INVALID || Self::TYPE.get(&self.0) != 0
    }
}
