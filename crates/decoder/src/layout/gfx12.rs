//! Where GFX12 differs from GFX10. The fields of a third word are numbered from its own bit 0.

use super::{Field, bit, bits};

/// In VOP1, VOP2 and VOPC, this bit of a 16-bit operand's VGPR number names the high half.
pub(crate) const HIGH_HALF: u8 = 0x80;
pub(crate) const EXPORT_BY_ROW: Field = bit(13);

pub(crate) mod smem {
    use super::*;
    pub const SCOPE: Field = bits(22, 21);
    pub const HINT: Field = bits(24, 23);
    pub const OFFSET: Field = bits(55, 32);
    pub const RESERVED: [Field; 2] = [bit(20), bit(56)];
}

pub(crate) mod vopd {
    use super::*;
    pub const SECOND_OPCODE: Field = bits(21, 17);
    pub const SRC0: [Field; 2] = [bits(8, 0), bits(40, 32)];
    pub const SRC1: [Field; 2] = [bits(16, 9), bits(48, 41)];
    pub const FIRST_DST: Field = bits(63, 56);
    /// In pairs of registers. It is odd if the first is even.
    pub const SECOND_DST: Field = bits(55, 49);
}

/// VINTERP is laid out as VOP3, but has this in place of `abs`.
pub(crate) const INTERP_WAIT: Field = bits(10, 8);

pub(crate) mod vdsdir {
    use super::*;
    pub const DST: Field = bits(7, 0);
    pub const WAIT: Field = bits(19, 16);
    pub const SKIPS_SOURCE_WAIT: Field = bit(23);
}

/// What all the 96-bit encodings share.
pub(crate) mod vmem {
    use super::*;
    /// A buffer's `soffset`, or a flat address's `saddr`.
    pub const SCALAR: Field = bits(6, 0);
    pub const VDATA: Field = bits(39, 32);
    pub const RESOURCE: Field = bits(47, 41);
    pub const SCOPE: Field = bits(51, 50);
    pub const HINT: Field = bits(54, 52);
    pub const RESERVED: [Field; 2] = [bit(7), bit(48)];
    /// This and `OFFSET` are in the third word.
    pub const VADDR: Field = bits(7, 0);
    pub const OFFSET: Field = bits(31, 8);
}

pub(crate) mod vbuffer {
    use super::*;
    /// Opcodes from this one on take their format from the instruction.
    pub const FIRST_TYPED: u16 = 0x80;
    pub const TFE: Field = bit(22);
    pub const FORMAT: Field = bits(61, 55);
    pub const OFFEN: Field = bit(62);
    pub const IDXEN: Field = bit(63);
}

pub(crate) mod vflat {
    use super::*;
    /// Whether a scratch address has a VGPR.
    pub const HAS_VADDR: Field = bit(49);
    pub const DATA: Field = bits(62, 55);
}

/// VIMAGE and VSAMPLE. The third word lists four address registers.
pub(crate) mod vimage {
    use super::*;
    pub const DIM: Field = bits(2, 0);
    pub const R128: Field = bit(4);
    pub const D16: Field = bit(5);
    pub const A16: Field = bit(6);
    pub const DMASK: Field = bits(25, 22);
    /// These two are VIMAGE's alone.
    pub const TFE: Field = bit(55);
    pub const FIFTH_ADDRESS: Field = bits(63, 56);
    /// And these VSAMPLE's.
    pub const SAMPLE_TFE: Field = bit(3);
    pub const UNORM: Field = bit(13);
    pub const LWE: Field = bit(40);
    pub const SAMPLER: Field = bits(61, 55);
}
