//! Operands: every pair of a format's main edge cases, then its other edge cases and random values.

use fastrand::Rng;
use half::f16;
use rdna_recomp_decoder::Format;

/// What a register holds in each row.
#[derive(Clone, PartialEq)]
pub enum Values {
    /// The operand at this position among an instruction's sources.
    Edges(Kind, u8),
    /// So many dwords of random bits.
    Random(u8),
    /// Rows of so many dwords, which repeat.
    Listed(u8, Vec<u32>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Both halves of the register.
    Shorts,
    Halves,
    Integer,
    Single,
    /// An f32, or two f16.
    Mixed,
    Long,
    Double,
    /// Without denormals, for what a host cannot be made to get right with them.
    NormalSingle,
    NormalDouble,
}

#[rustfmt::skip]
const INTEGERS: &[i64] = &[
    0, 1, -1, 0x7fff_ffff, -0x8000_0000, 2, 31, 32, 33, 0xffff, 0x8000, 0xff_ffff, 0x80_0000, -2, 63, 64, 16, 0xff,
    0x1_0000, 0x0008_001c, 0x0020_0000, 0x0c0d_0809, 0x00ff_00ff, -150, 0x100_0001, 0x7fff_ffc0, 0x0040_0001, 0x7fff,
    -0x8000, -0x8001, 0x0b0a_0703, 127, 128, 255, -127, -128, 278, -279, 1023, 1024, -1074, -1075, 2098, -2099,
];
#[rustfmt::skip]
const LONGS: &[i64] = &[
    0, 1, -1, i64::MAX, i64::MIN, 0xffff_ffff, 1 << 32, 0x8000_0000, -(1 << 32), 2, -2, (1 << 32) + 1, 0x7fff_ffff,
    i64::MIN + 1, -0x8000_0000, 0x00ff_00ff_00ff_00ff,
];
const SHORTS: &[i64] =
    &[0, 1, -1, 0x7fff, -0x8000, 2, 15, 16, 17, 0xff, 0x100, -2, 0x7f, 0x80, -0x7fff, -24, -25, 40, -40, 2049, 65520];

/// Floats that every width has.
#[rustfmt::skip]
const FLOATS: &[f64] = &[
    0.5, -0.5, 1.5, 2.5, -2.5, 2.0, 0.25, 0.75, 3.0, 255.0, 255.5, -1e-4, 0.1, 1.001, 0.999, 32767.0, 32768.0, -32768.0,
    65504.0, 65519.0, 65520.0, 65536.0, 6e-8, 2.9e-8, 6.1e-5, 127.5, 128.0, -126.0, -149.5, 8388607.5, 8388609.0,
    2147483520.0, 2147483647.5, 2147483648.0, -2147483648.0, -2147483904.0, 4294967040.0, 4294967295.5, 4294967296.0,
    1e19, 1e-19, 1e38, 1e-38, 3.5e38, 1e-45, 4503599627370495.5, 1e200, 1e-200, 0.99999994,
];

/// The widths of a float's exponent and fraction.
#[derive(Clone, Copy)]
struct Float(u32, u32);

impl Float {
    const HALF: Self = Self(5, 10);
    const SINGLE: Self = Self(8, 23);
    const DOUBLE: Self = Self(11, 52);

    fn bits(self, value: f64) -> u64 {
        match self.1 {
            10 => f16::from_f64(value).to_bits().into(),
            23 => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    fn edge(self, index: usize) -> u64 {
        let (sign, least_normal) = (1 << (self.0 + self.1), 1 << self.1);
        let (infinity, one) = (sign - least_normal, self.bits(1.0));
        let (nan, signalling) = (infinity | least_normal >> 1, infinity | 1);
        #[rustfmt::skip]
        let special = [
            0, sign, one, sign | one, infinity, sign | infinity, nan, 1, sign | (least_normal - 1), least_normal,
            infinity - 1, sign | (infinity - 1), one - 2, one + 1, sign | signalling, self.bits(0.5) - 1,
        ];
        let index = index % (special.len() + FLOATS.len());
        special.get(index).copied().unwrap_or_else(|| self.bits(FLOATS[index - special.len()]))
    }

    fn normal(self, bits: u64) -> u64 {
        let magnitude = bits & ((1 << (self.0 + self.1)) - 1);
        if (1..1 << self.1).contains(&magnitude) { bits | self.bits(2.0) } else { bits }
    }

    fn ordinary(self, rng: &mut Rng) -> u64 {
        self.bits((rng.f64() - 0.5) * 2f64.powi(rng.i32(-4..12)))
    }
}

impl Kind {
    fn value(self, edge: Option<usize>, rng: &mut Rng) -> u64 {
        let (float, integers) = match self {
            Self::Shorts => (None, SHORTS),
            Self::Integer => (None, INTEGERS),
            Self::Long => (None, LONGS),
            Self::Halves => (Some(Float::HALF), &[][..]),
            Self::Single | Self::Mixed => (Some(Float::SINGLE), &[][..]),
            Self::Double => (Some(Float::DOUBLE), &[][..]),
            Self::NormalSingle => return Float::SINGLE.normal(Self::Single.value(edge, rng) & 0xffff_ffff),
            Self::NormalDouble => return Float::DOUBLE.normal(Self::Double.value(edge, rng)),
        };
        match (edge.or_else(|| (rng.u8(..4) == 0).then(|| rng.u32(..) as usize)), float) {
            (Some(index), Some(float)) => float.edge(index),
            (Some(index), None) => integers[index % integers.len()] as u64,
            _ if rng.bool() => rng.u64(..),
            (_, Some(float)) => float.ordinary(rng),
            // Counts, and a bit field's offset and width.
            _ => rng.u64(..70) | (rng.u64(..70) * u64::from(rng.bool())) << 16,
        }
    }
}

impl Values {
    pub fn edges(format: Format, position: u8) -> Self {
        use Format::*;
        let kind = match format {
            B16 | I16 | U16 | I16x2 | U16x2 => Kind::Shorts,
            F16 | F16x2 | Bf16 | Bf16x2 => Kind::Halves,
            B32 | I32 | U32 => Kind::Integer,
            F32 => Kind::Single,
            Mixed => Kind::Mixed,
            B64 | I64 | U64 | Mask => Kind::Long,
            F64 => Kind::Double,
            None | B96 | B128 | B256 | B512 | B1024 | Tile64 | Tile128 | Tile256 => {
                return Self::Random(format.bits().div_ceil(32) as u8);
            }
        };
        Self::Edges(kind, position)
    }

    pub fn drop_denormals(&mut self) {
        match self {
            Self::Edges(kind @ Kind::Single, _) => *kind = Kind::NormalSingle,
            Self::Edges(kind @ Kind::Double, _) => *kind = Kind::NormalDouble,
            _ => {}
        }
    }

    pub fn dwords(&self) -> u8 {
        match *self {
            Self::Edges(kind, _) => 1 + u8::from(matches!(kind, Kind::Long | Kind::Double | Kind::NormalDouble)),
            Self::Random(dwords) | Self::Listed(dwords, _) => dwords,
        }
    }

    /// The dwords of `rows` rows, a row after another.
    pub fn table(&self, rows: u32, rng: &mut Rng) -> Vec<u32> {
        let length = rows as usize * usize::from(self.dwords());
        let &Self::Edges(kind, position) = self else {
            return match self {
                Self::Listed(_, dwords) => dwords.iter().copied().cycle().take(length).collect(),
                _ => (0..length).map(|_| rng.u32(..)).collect(),
            };
        };
        // Nine rows in 16 are a square of edge cases. A third operand often equals one of the first two.
        let side = (rows as usize).isqrt() * 3 / 4;
        let mut table = Vec::with_capacity(length);
        for row in 0..rows as usize {
            let edge = (row < side * side).then(|| match if position < 2 { position } else { rng.u8(..6) } {
                0 => row % side,
                1 => row / side,
                _ => rng.usize(..side),
            });
            let value = match kind {
                Kind::Shorts | Kind::Halves => pair(kind, edge, side, rng),
                Kind::Mixed if rng.bool() => pair(Kind::Halves, edge, side, rng),
                _ => kind.value(edge, rng),
            };
            table.extend(&[value as u32, (value >> 32) as u32][..self.dwords().into()]);
        }
        table
    }
}

/// The high half goes through the same edge cases in another order.
fn pair(kind: Kind, edge: Option<usize>, side: usize, rng: &mut Rng) -> u64 {
    kind.value(edge, rng) & 0xffff | kind.value(edge.map(|index| (index + 5) % side), rng) << 16
}
