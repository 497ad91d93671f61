//! Where GFX7 differs from GFX10.

use super::{Field, bit, bits};

pub(crate) mod smrd {
    use super::*;
    /// A count of dwords, or else the operand code of a count of bytes.
    pub const OFFSET: Field = bits(7, 0);
    pub const IS_IMMEDIATE: Field = bit(8);
    /// In pairs of registers.
    pub const BASE: Field = bits(14, 9);
    pub const DATA: Field = bits(21, 15);
}

/// VOP3 has this where GFX10 has `op_sel`, so an opcode with a carry-out has none.
pub(crate) const CLAMP: Field = bit(11);
/// MUBUF and MTBUF have this where GFX10 has `dlc`.
pub(crate) const ADDR64: Field = bit(15);
/// MIMG's `da`: the address has a slice.
pub(crate) const ARRAY: Field = bit(14);
