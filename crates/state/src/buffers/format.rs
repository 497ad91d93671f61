//! GFX10's unified formats, as far as buffers can have them.

/// How the bits of a component become a register's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NumericKind {
    /// Unsigned, scaled to 0..=1.
    Unorm,
    /// Signed, scaled to -1..=1.
    Snorm,
    /// Unsigned, converted to a float.
    Uscaled,
    /// Signed, converted to a float.
    Sscaled,
    /// Zero-extended.
    Uint,
    /// Sign-extended.
    Sint,
    /// IEEE at 16 and 32 bits; below that, five exponent bits and no sign.
    Float,
    /// Signed, scaled to -1..=1 with no zero: `(2x + 1) / (2^bits - 1)`. Only GFX7 has it.
    SnormOgl,
}

impl NumericKind {
    /// Whether registers hold integers, not floats.
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Uint | Self::Sint)
    }

    /// Whether memory holds two's complement integers.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Snorm | Self::Sscaled | Self::Sint | Self::SnormOgl)
    }
}

/// One element of a format that is a plain sequence of components.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ElementLayout {
    /// The widths of x, y, z and w, from the lowest bit up; 0 for a component that is absent.
    pub bits: [u8; 4],
    /// What the bits of every component mean.
    pub kind: NumericKind,
}

impl ElementLayout {
    /// How many components there are.
    pub fn components(&self) -> usize {
        self.bits.iter().filter(|&&bits| bits != 0).count()
    }

    /// The element's size.
    pub fn bytes(&self) -> u32 {
        self.bit_offset(4) / 8
    }

    /// Where a component starts, in bits from the start of the element.
    pub fn bit_offset(&self, component: usize) -> u32 {
        self.bits.iter().take(component).map(|&bits| u32::from(bits)).sum()
    }
}

/// A unified format number, as a V#, a T# or a `tbuffer_*` instruction holds it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Format(pub u16);

/// Formats that differ only in their numeric kind. Their numbers are consecutive, here and in Vulkan.
struct Family {
    first: u16,
    bits: [u8; 4],
    kinds: &'static [NumericKind],
    first_vulkan: Option<u32>,
}

const FAMILIES: [Family; 14] = {
    use NumericKind::*;
    const ALL: &[NumericKind] = &[Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Float];
    const FIXED: &[NumericKind] = &[Unorm, Snorm, Uscaled, Sscaled, Uint, Sint];
    const WIDE: &[NumericKind] = &[Uint, Sint, Float];
    const fn family(first: u16, bits: [u8; 4], kinds: &'static [NumericKind], first_vulkan: Option<u32>) -> Family {
        Family { first, bits, kinds, first_vulkan }
    }
    [
        family(1, [8, 0, 0, 0], FIXED, Some(9)),
        family(7, [16, 0, 0, 0], ALL, Some(70)),
        family(14, [8, 8, 0, 0], FIXED, Some(16)),
        family(20, [32, 0, 0, 0], WIDE, Some(98)),
        family(23, [16, 16, 0, 0], ALL, Some(77)),
        family(30, [11, 11, 10, 0], ALL, None),
        family(37, [10, 11, 11, 0], ALL, None),
        family(44, [2, 10, 10, 10], FIXED, None),
        family(50, [10, 10, 10, 2], FIXED, Some(64)),
        family(56, [8, 8, 8, 8], FIXED, Some(37)),
        family(62, [32, 32, 0, 0], WIDE, Some(101)),
        family(65, [16, 16, 16, 16], ALL, Some(91)),
        family(72, [32, 32, 32, 0], WIDE, Some(104)),
        family(75, [32, 32, 32, 32], WIDE, Some(107)),
    ]
};

const VK_FORMAT_B10G11R11_UFLOAT_PACK32: u32 = 122;

/// The layout of every format that a buffer can have, by number.
const LAYOUTS: [Option<ElementLayout>; 128] = {
    let mut layouts = [None; 128];
    let mut row = 0;
    while row < FAMILIES.len() {
        let Family { first, bits, kinds, .. } = FAMILIES[row];
        let mut column = 0;
        while column < kinds.len() {
            layouts[first as usize + column] = Some(ElementLayout { bits, kind: kinds[column] });
            column += 1;
        }
        row += 1;
        if matches!(kinds[1], NumericKind::Snorm) {
            layouts[Format::SNORM_OGL_BASE as usize + row] = Some(ElementLayout { bits, kind: NumericKind::SnormOgl });
        }
    }
    layouts
};

impl Format {
    /// The format of a descriptor that is not bound.
    pub const INVALID: Self = Self(0);
    /// GFX10's buffers have the formats from 1 to this one.
    pub const LAST_BUFFER_FORMAT: Self = Self(77);
    /// GFX10 leaves the numbers from here unused. With a data format added, they stand for [`NumericKind::SnormOgl`].
    pub const SNORM_OGL_BASE: u32 = 112;
    const FLOAT_11_11_10: Self = Self(36);

    /// The format of one to four 32-bit floats.
    #[doc(hidden)]
    pub fn floats(components: usize) -> Self {
        Self([22, 64, 74, 77][components.clamp(1, 4) - 1])
    }

    /// GFX7's data format and number format, if buffers can have this format.
    #[doc(hidden)]
    pub const fn split(self) -> Option<(u32, u32)> {
        let mut row = 0;
        while row < FAMILIES.len() {
            let Family { first, kinds, .. } = FAMILIES[row];
            if self.0 >= first && ((self.0 - first) as usize) < kinds.len() {
                let kind = kinds[(self.0 - first) as usize];
                return Some((row as u32 + 1, kind as u32 + matches!(kind, NumericKind::Float) as u32));
            }
            row += 1;
        }
        None
    }

    /// The element's layout, if buffers can have this format.
    #[inline]
    pub fn layout(self) -> Option<ElementLayout> {
        *LAYOUTS.get(usize::from(self.0))?
    }

    /// The `VkFormat` with the same bits and meaning, for a format that buffers can have.
    pub fn vulkan_buffer_format(self) -> Option<u32> {
        if self == Self::FLOAT_11_11_10 {
            return Some(VK_FORMAT_B10G11R11_UFLOAT_PACK32);
        }
        self.layout().filter(|_| self <= Self::LAST_BUFFER_FORMAT)?;
        let family = FAMILIES.iter().rfind(|family| family.first <= self.0)?;
        Some(family.first_vulkan? + u32::from(self.0 - family.first))
    }
}
