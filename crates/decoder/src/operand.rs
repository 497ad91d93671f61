//! Operands, and the nine-bit code that every encoding uses for them.

use crate::{Format, Generation};

/// Scalar registers in the hardware's numbering. `s0` to `s105` are 0 to 105.
pub mod sgpr {
    /// GFX7 has `flat_scratch` in place of `s[104:105]`.
    pub const FLAT_SCRATCH: u8 = 104;
    pub const VCC_LO: u8 = 106;
    pub const VCC_HI: u8 = 107;
    /// `ttmp0`, the first of 16. GFX7 has `tba` and `tma` here, and then 12.
    pub const TTMP0: u8 = 108;
    pub const M0: u8 = 124;
    /// Reads as zero and drops writes, at every width: the register after it is not part of it.
    pub const NULL: u8 = 125;
    pub const EXEC_LO: u8 = 126;
    pub const EXEC_HI: u8 = 127;
    pub const COUNT: usize = 128;
}

pub const VGPR_COUNT: usize = 256;

/// A source or destination. A register is the first of as many as the operand's [`Format`] needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Operand {
    #[default]
    None,
    /// See [`sgpr`] for the numbers that have names.
    Sgpr(u8),
    Vgpr(u8),
    /// An inline integer, -16 to 64.
    Int(i8),
    Float(InlineFloat),
    /// The value of [`Inst::literal`](crate::Inst::literal).
    Literal,
    Special(Special),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum InlineFloat {
    Half,
    MinusHalf,
    One,
    MinusOne,
    Two,
    MinusTwo,
    Four,
    MinusFour,
    InverseTwoPi,
}

impl InlineFloat {
    /// In the order of their codes.
    pub const ALL: [Self; 9] = {
        use InlineFloat::*;
        [Half, MinusHalf, One, MinusOne, Two, MinusTwo, Four, MinusFour, InverseTwoPi]
    };

    pub const fn f16_bits(self) -> u16 {
        [0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118][self as usize]
    }

    pub const fn f32_bits(self) -> u32 {
        (f64::from_bits(self.f64_bits()) as f32).to_bits()
    }

    pub const fn f64_bits(self) -> u64 {
        // The hardware's 1/(2 pi) is truncated: one ULP below the nearest double.
        const INVERSE_TWO_PI: f64 = f64::from_bits(0x3fc4_5f30_6dc9_c882);
        [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, INVERSE_TWO_PI][self as usize].to_bits()
    }
}

/// Read-only sources that are not registers. The discriminant is the operand code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Special {
    SharedBase = 235,
    SharedLimit = 236,
    PrivateBase = 237,
    PrivateLimit = 238,
    PopsExitingWaveId = 239,
    Vccz = 251,
    Execz = 252,
    Scc = 253,
    /// The LDS value that M0 points to.
    LdsDirect = 254,
}

impl Special {
    pub const ALL: [Self; 9] = {
        use Special::*;
        [SharedBase, SharedLimit, PrivateBase, PrivateLimit, PopsExitingWaveId, Vccz, Execz, Scc, LdsDirect]
    };
}

/// Operand codes that are not a register's own number.
pub(crate) mod code {
    pub const ZERO: u32 = 128;
    /// The code of 64. Negative integers count down from the next one.
    pub const MAX_INT: u32 = 192;
    pub const MIN_INT: u32 = 208;
    pub const DPP8: u32 = 233;
    pub const DPP8_FETCH_INACTIVE: u32 = 234;
    pub const FIRST_FLOAT: u32 = 240;
    pub const SDWA: u32 = 249;
    pub const DPP16: u32 = 250;
    pub const LITERAL: u32 = 255;
    pub const FIRST_VGPR: u32 = 256;
}

/// Every code's operand; `None` where the code is reserved.
static BY_CODE: [Operand; 512] = {
    let mut table = [Operand::None; 512];
    let mut code = 0;
    while code < table.len() as u32 {
        table[code as usize] = match code {
            ..code::ZERO => Operand::Sgpr(code as u8),
            code::ZERO..=code::MAX_INT => Operand::Int((code - code::ZERO) as i8),
            _ if code <= code::MIN_INT => Operand::Int(-((code - code::MAX_INT) as i8)),
            code::FIRST_FLOAT..code::SDWA => Operand::Float(InlineFloat::ALL[(code - code::FIRST_FLOAT) as usize]),
            code::LITERAL => Operand::Literal,
            code::FIRST_VGPR.. => Operand::Vgpr(code as u8),
            _ => Operand::None,
        };
        code += 1;
    }
    let mut i = 0;
    while i < Special::ALL.len() {
        table[Special::ALL[i] as usize] = Operand::Special(Special::ALL[i]);
        i += 1;
    }
    table
};

impl Operand {
    pub const VCC: Self = Self::Sgpr(sgpr::VCC_LO);
    pub const EXEC: Self = Self::Sgpr(sgpr::EXEC_LO);
    pub const M0: Self = Self::Sgpr(sgpr::M0);
    pub const NULL: Self = Self::Sgpr(sgpr::NULL);

    #[inline]
    pub(crate) fn from_code(code: u32) -> Self {
        BY_CODE[code as usize % BY_CODE.len()]
    }

    /// The inverse of [`Self::from_code`]. An unused field holds 0.
    pub(crate) fn code(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Sgpr(n) => n.into(),
            Self::Vgpr(n) => code::FIRST_VGPR + u32::from(n),
            Self::Int(n @ 0..) => code::ZERO + n as u32,
            Self::Int(n) => code::MAX_INT + u32::from(n.unsigned_abs()),
            Self::Float(x) => code::FIRST_FLOAT + x as u32,
            Self::Literal => code::LITERAL,
            Self::Special(special) => special as u32,
        }
    }

    /// Turns what a code means on GFX10 into what it means on `generation`, and back. It gives `None` for a code that
    /// is reserved there.
    #[inline]
    pub(crate) fn on(self, generation: Generation) -> Option<Self> {
        use Special::*;
        match (generation, self) {
            (Generation::Gfx7, Self::Special(Vccz | Execz | Scc | LdsDirect)) => Some(self),
            (Generation::Gfx7, Self::NULL | Self::Special(_) | Self::Float(InlineFloat::InverseTwoPi)) => None,
            (Generation::Gfx12, Self::M0) => Some(Self::NULL),
            (Generation::Gfx12, Self::NULL) => Some(Self::M0),
            (Generation::Gfx12, Self::Special(PopsExitingWaveId | Vccz | Execz | LdsDirect)) => None,
            _ => Some(self),
        }
    }

    /// The inline constant that reads as `bits` in `format`.
    pub(crate) fn inline_constant(bits: u64, format: Format) -> Option<Self> {
        let mut candidates =
            InlineFloat::ALL.map(Self::Float).into_iter().chain([Self::Int((bits as i8).clamp(-16, 64))]);
        candidates.find(|constant| constant.constant_bits(format, 0) == Some(bits))
    }

    /// What a constant reads as in `format`, or `None` if this is not a constant.
    ///
    /// Formats narrower than 64 bits get the whole dword that the hardware fetches, from which
    /// `op_sel` or SDWA then picks: an inline float is a half with zeros above it for the f16
    /// formats, and an f32 for all others.
    #[inline]
    pub fn constant_bits(self, format: Format, literal: u32) -> Option<u64> {
        let wide = format.bits() >= 64 && !format.is_tile();
        Some(match self {
            Self::Int(n) if wide => i64::from(n) as u64,
            Self::Int(n) => u64::from(i32::from(n) as u32),
            Self::Float(x) if wide => x.f64_bits(),
            Self::Float(x) if matches!(format, Format::F16 | Format::F16x2 | Format::Mixed) => x.f16_bits().into(),
            Self::Float(x) if matches!(format, Format::Bf16 | Format::Bf16x2) => (x.f32_bits() >> 16).into(),
            Self::Float(x) => x.f32_bits().into(),
            Self::Literal if format == Format::F64 => u64::from(literal) << 32,
            Self::Literal if format == Format::I64 => i64::from(literal as i32) as u64,
            Self::Literal => literal.into(),
            _ => return None,
        })
    }
}
