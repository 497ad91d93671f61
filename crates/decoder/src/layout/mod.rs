//! Where each encoding keeps its fields, for the decoder and the encoder alike. The modules in this file have
//! GFX10's, and those of the other generations have what differs.
//!
//! Bits are numbered across the first two words, as in AMD's guide.

pub(crate) mod gfx12;
pub(crate) mod gfx7;

use crate::{DppControl, Encoding, Generation, Segment};

/// Bits `high` down to `low`.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    low: u8,
    width: u8,
}

pub(crate) const fn bits(high: u8, low: u8) -> Field {
    Field { low, width: high - low + 1 }
}

pub(crate) const fn bit(n: u8) -> Field {
    bits(n, n)
}

impl Field {
    #[inline]
    pub const fn get(self, words: u64) -> u32 {
        (words >> self.low & ((1 << self.width) - 1)) as u32
    }

    #[inline]
    pub const fn byte(self, words: u64) -> u8 {
        self.get(words) as u8
    }

    #[inline]
    pub const fn flag(self, words: u64) -> bool {
        self.get(words) != 0
    }

    #[inline]
    pub const fn signed(self, words: u64) -> i32 {
        let unused = 32 - self.width;
        (self.get(words) << unused) as i32 >> unused
    }

    /// This field as a [`Split`] with no second part.
    pub const fn whole(self) -> Split {
        Split(self, NOWHERE)
    }

    /// The low bits of `value`, in place.
    pub fn put(self, value: impl Into<u32>) -> u64 {
        (u64::from(value.into()) & ((1 << self.width) - 1)) << self.low
    }
}

/// A number whose top bits were added in a later generation, and lie apart from the others.
#[derive(Clone, Copy)]
pub(crate) struct Split(pub Field, pub Field);

impl Split {
    #[inline]
    pub const fn get(self, words: u64) -> u32 {
        self.0.get(words) | self.1.get(words) << self.0.width
    }

    pub fn put(self, value: impl Into<u32>) -> u64 {
        let value = value.into();
        self.0.put(value) | self.1.put(value >> self.0.width)
    }
}

const NOWHERE: Field = Field { low: 0, width: 0 };

/// What identifies an encoding and the opcode within it.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    /// The top bits of the first word, and how many they are.
    pub prefix: (u32, u32),
    pub opcode: Split,
    /// Without a literal, DPP, SDWA or NSA words.
    pub bytes: u8,
}

impl Encoding {
    #[inline(always)]
    pub(crate) const fn header(self, generation: Generation) -> Header {
        use Encoding::*;
        let (is_gfx7, is_gfx12) = (matches!(generation, Generation::Gfx7), matches!(generation, Generation::Gfx12));
        let (prefix, opcode, bytes) = match self {
            Smem if is_gfx7 => ((0b1_1000, 5), bits(26, 22).whole(), 4),
            Vop3 if is_gfx7 => ((0b11_0100, 6), bits(25, 17).whole(), 8),
            Mubuf if is_gfx7 => ((0b11_1000, 6), bits(24, 18).whole(), 8),
            Mtbuf if is_gfx7 => ((0b11_1010, 6), bits(18, 16).whole(), 8),
            Mimg if is_gfx7 => ((0b11_1100, 6), bits(24, 18).whole(), 8),

            Smem if is_gfx12 => ((0b11_1101, 6), bits(18, 13).whole(), 8),
            Vop3p if is_gfx12 => ((0b1100_1100, 8), bits(22, 16).whole(), 8),
            Flat | Global | Scratch if is_gfx12 => ((0b1110_1100 | self.segment() as u32, 8), bits(21, 14).whole(), 12),
            Vopd => ((0b11_0010, 6), bits(25, 22).whole(), 8),
            Vinterp => ((0b1100_1101, 8), bits(22, 16).whole(), 8),
            Vdsdir => ((0b1100_1110, 8), bits(21, 20).whole(), 4),
            Vbuffer => ((0b11_0001, 6), bits(21, 14).whole(), 12),
            Vimage => ((0b11_0100, 6), bits(21, 14).whole(), 12),
            Vsample => ((0b11_1001, 6), bits(21, 14).whole(), 12),

            Sop2 => ((0b10, 2), bits(29, 23).whole(), 4),
            Sopk => ((0b1011, 4), bits(27, 23).whole(), 4),
            Sop1 => ((0b1_0111_1101, 9), bits(15, 8).whole(), 4),
            Sopc => ((0b1_0111_1110, 9), bits(22, 16).whole(), 4),
            Sopp => ((0b1_0111_1111, 9), bits(22, 16).whole(), 4),
            Smem => ((0b11_1101, 6), bits(25, 18).whole(), 8),
            Vop2 => ((0b0, 1), bits(30, 25).whole(), 4),
            Vop1 => ((0b011_1111, 7), bits(16, 9).whole(), 4),
            Vopc => ((0b011_1110, 7), bits(24, 17).whole(), 4),
            Vop3 => ((0b11_0101, 6), bits(25, 16).whole(), 8),
            Vop3p => ((0b11_0011, 6), bits(22, 16).whole(), 8),
            Vintrp => ((0b11_0010, 6), bits(17, 16).whole(), 4),
            Ds => ((0b11_0110, 6), bits(25, 18).whole(), 8),
            Mubuf => ((0b11_1000, 6), bits(25, 18).whole(), 8),
            Mtbuf => ((0b11_1010, 6), Split(bits(18, 16), bit(53)), 8),
            Mimg => ((0b11_1100, 6), Split(bits(24, 18), bit(0)), 8),
            Flat | Global | Scratch => ((0b11_0111, 6), bits(24, 18).whole(), 8),
            Exp => ((0b11_1110, 6), Split(NOWHERE, NOWHERE), 8),
        };
        Header { prefix, opcode, bytes }
    }

    pub(crate) const fn segment(self) -> Segment {
        match self {
            Self::Scratch => Segment::Scratch,
            Self::Global => Segment::Global,
            _ => Segment::Flat,
        }
    }

    /// The encoding of the instruction that starts with `word`.
    #[inline]
    pub(crate) fn of(word: u32, generation: Generation) -> Option<Self> {
        use Encoding::*;
        const LONGEST_PREFIX: u32 = 9;
        type ByPrefix = [Option<Encoding>; 1 << LONGEST_PREFIX];
        const fn by_prefix(generation: Generation, own: &[Encoding]) -> ByPrefix {
            // A prefix comes before the longer ones that it contains.
            let common = [Sop2, Sopk, Sop1, Sopc, Sopp, Smem, Vop2, Vop1, Vopc, Vop3, Ds, Flat, Exp];
            let mut table = [None; 1 << LONGEST_PREFIX];
            let mut i = 0;
            while i < common.len() + own.len() {
                let encoding = if i < common.len() { common[i] } else { own[i - common.len()] };
                let (prefix, length) = encoding.header(generation).prefix;
                let mut rest = 0;
                while rest < 1 << (LONGEST_PREFIX - length) {
                    table[(prefix << (LONGEST_PREFIX - length) | rest) as usize] = Some(encoding);
                    rest += 1;
                }
                i += 1;
            }
            table
        }
        static BY_PREFIX: [ByPrefix; 3] = [
            by_prefix(Generation::Gfx7, &[Vintrp, Mubuf, Mtbuf, Mimg]),
            by_prefix(Generation::Gfx10, &[Vintrp, Mubuf, Mtbuf, Mimg, Vop3p]),
            by_prefix(Generation::Gfx12, &[Vop3p, Vopd, Vinterp, Vdsdir, Vbuffer, Vimage, Vsample, Global, Scratch]),
        ];
        match BY_PREFIX[generation as usize][(word >> (32 - LONGEST_PREFIX)) as usize]? {
            Flat if generation == Generation::Gfx10 => {
                flat::SEGMENTS.get(flat::SEGMENT.get(word.into()) as usize).copied()
            }
            encoding => Some(encoding),
        }
    }
}

pub(crate) mod sop {
    use super::*;
    pub const SRC: [Field; 2] = [bits(7, 0), bits(15, 8)];
    pub const DST: Field = bits(22, 16);
    pub const IMMEDIATE: Field = bits(15, 0);
}

pub(crate) mod smem {
    use super::*;
    /// In pairs of registers.
    pub const BASE: Field = bits(5, 0);
    pub const DATA: Field = bits(12, 6);
    pub const DLC: Field = bit(14);
    pub const GLC: Field = bit(16);
    pub const OFFSET: Field = bits(52, 32);
    pub const SOFFSET: Field = bits(63, 57);
}

/// VOP1, VOP2 and VOPC.
pub(crate) mod vop {
    use super::*;
    pub const SRC0: Field = bits(8, 0);
    pub const SRC1: Field = bits(16, 9);
    pub const DST: Field = bits(24, 17);
    /// Where SDWA and DPP keep the source whose place they took.
    pub const MOVED_SRC0: Field = bits(39, 32);
}

pub(crate) mod sdwa {
    use super::*;
    pub const DST_SEL: Field = bits(42, 40);
    pub const DST_UNUSED: Field = bits(44, 43);
    pub const CLAMP: Field = bit(45);
    pub const OMOD: Field = bits(47, 46);
    /// Compares have these two instead of the four above.
    pub const SDST: Field = bits(46, 40);
    pub const HAS_SDST: Field = bit(47);
    pub const SEL: [Field; 2] = [bits(50, 48), bits(58, 56)];
    pub const SEXT: [Field; 2] = [bit(51), bit(59)];
    pub const NEG: Split = Split(bit(52), bit(60));
    pub const ABS: Split = Split(bit(53), bit(61));
    pub const SCALAR: [Field; 2] = [bit(55), bit(63)];
}

pub(crate) mod dpp {
    use super::*;
    pub const CONTROL: Field = bits(48, 40);
    pub const FETCH_INACTIVE: Field = bit(50);
    pub const BOUND_CTRL: Field = bit(51);
    pub const NEG: Split = Split(bit(52), bit(54));
    pub const ABS: Split = Split(bit(53), bit(55));
    pub const BANK_MASK: Field = bits(59, 56);
    pub const ROW_MASK: Field = bits(63, 60);

    /// DPP8's selector for a lane.
    pub const fn lane(n: usize) -> Field {
        bits(42 + 3 * n as u8, 40 + 3 * n as u8)
    }
}

impl DppControl {
    pub(crate) fn code(self) -> u32 {
        let (kind, amount) = match self {
            Self::QuadPerm(lanes) => return lanes.into(),
            Self::RowShl(amount) => (0x100, amount),
            Self::RowShr(amount) => (0x110, amount),
            Self::RowRor(amount) => (0x120, amount),
            Self::RowMirror => (0x140, 0),
            Self::RowHalfMirror => (0x140, 1),
            Self::RowShare(lane) => (0x150, lane),
            Self::RowXmask(mask) => (0x160, mask),
        };
        kind | u32::from(amount & 0xf)
    }

    pub(crate) fn from_code(code: u32) -> Option<Self> {
        let amount = (code & 0xf) as u8;
        Some(match code {
            ..=0xff => Self::QuadPerm(code as u8),
            0x101..=0x10f => Self::RowShl(amount),
            0x111..=0x11f => Self::RowShr(amount),
            0x121..=0x12f => Self::RowRor(amount),
            0x140 => Self::RowMirror,
            0x141 => Self::RowHalfMirror,
            0x150..=0x15f => Self::RowShare(amount),
            0x160..=0x16f => Self::RowXmask(amount),
            _ => return None,
        })
    }
}

/// VOP3 and VOP3P.
pub(crate) mod vop3 {
    use super::*;
    pub const DST: Field = bits(7, 0);
    /// `neg_hi` in VOP3P.
    pub const ABS: Field = bits(10, 8);
    pub const OP_SEL: Field = bits(14, 11);
    /// In place of `ABS` and `OP_SEL`, for opcodes with a carry-out.
    pub const SDST: Field = bits(14, 8);
    pub const CLAMP: Field = bit(15);
    pub const SRC: [Field; 3] = [bits(40, 32), bits(49, 41), bits(58, 50)];
    pub const OMOD: Field = bits(60, 59);
    pub const NEG: Field = bits(63, 61);
    pub const PACKED_OP_SEL: Field = bits(13, 11);
    pub const OP_SEL_HI: Split = Split(bits(60, 59), bit(14));
    /// Interpolation has these three in place of its first source.
    pub const ATTRIBUTE: Field = bits(37, 32);
    pub const CHANNEL: Field = bits(39, 38);
    pub const HIGH: Field = bit(40);
}

pub(crate) mod vintrp {
    use super::*;
    pub const SRC: Field = bits(7, 0);
    pub const CHANNEL: Field = bits(9, 8);
    pub const ATTRIBUTE: Field = bits(15, 10);
    pub const DST: Field = bits(25, 18);
}

pub(crate) mod ds {
    use super::*;
    pub const OFFSET: Field = bits(15, 0);
    pub const GDS: Field = bit(17);
    pub const ADDR: Field = bits(39, 32);
    pub const DATA0: Field = bits(47, 40);
    pub const DATA1: Field = bits(55, 48);
    pub const VDST: Field = bits(63, 56);
}

/// MUBUF and MTBUF.
pub(crate) mod buffer {
    use super::*;
    pub const OFFSET: Field = bits(11, 0);
    pub const OFFEN: Field = bit(12);
    pub const IDXEN: Field = bit(13);
    pub const GLC: Field = bit(14);
    pub const DLC: Field = bit(15);
    pub const LDS: Field = bit(16);
    pub const FORMAT: Field = bits(25, 19);
    pub const VADDR: Field = bits(39, 32);
    pub const VDATA: Field = bits(47, 40);
    /// In fours of registers.
    pub const RESOURCE: Field = bits(52, 48);
    pub const SLC: Field = bit(54);
    pub const TFE: Field = bit(55);
    pub const SOFFSET: Field = bits(63, 56);
}

pub(crate) mod flat {
    use super::*;
    pub const OFFSET: Field = bits(11, 0);
    /// The FLAT segment ignores the sign bit.
    pub const UNSIGNED_OFFSET: Field = bits(10, 0);
    pub const DLC: Field = bit(12);
    pub const LDS: Field = bit(13);
    pub const SEGMENT: Field = bits(15, 14);
    pub const SEGMENTS: [Encoding; 3] = [Encoding::Flat, Encoding::Scratch, Encoding::Global];
    pub const GLC: Field = bit(16);
    pub const SLC: Field = bit(17);
    pub const VADDR: Field = bits(39, 32);
    pub const DATA: Field = bits(47, 40);
    pub const SADDR: Field = bits(54, 48);
    pub const VDST: Field = bits(63, 56);
    /// As `SADDR`, no register; in SCRATCH, no address VGPR either.
    pub const NO_REGISTERS: u8 = 0x7f;
}

pub(crate) mod mimg {
    use super::*;
    pub const NSA: Field = bits(2, 1);
    pub const DIM: Field = bits(5, 3);
    pub const DLC: Field = bit(7);
    pub const DMASK: Field = bits(11, 8);
    pub const UNORM: Field = bit(12);
    pub const GLC: Field = bit(13);
    pub const R128: Field = bit(15);
    pub const TFE: Field = bit(16);
    pub const LWE: Field = bit(17);
    pub const SLC: Field = bit(25);
    pub const VADDR: Field = bits(39, 32);
    pub const VDATA: Field = bits(47, 40);
    /// This and `SAMPLER` are in fours of registers.
    pub const RESOURCE: Field = bits(52, 48);
    pub const SAMPLER: Field = bits(57, 53);
    pub const A16: Field = bit(62);
    pub const D16: Field = bit(63);
}

pub(crate) mod exp {
    use super::*;
    pub const ENABLE: Field = bits(3, 0);
    pub const TARGET: Field = bits(9, 4);
    pub const COMPRESSED: Field = bit(10);
    pub const DONE: Field = bit(11);
    pub const VALID_MASK: Field = bit(12);
    pub const SRC: Field = bits(63, 32);
}
