//! VOPD: two vector operations in one instruction.

use crate::{Encoding, Extension, Fields, Inst, Modifiers, Operand, Target};

/// The second operation of VOPD.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dual {
    pub(crate) number: u8,
    pub(crate) dst: Operand,
    pub(crate) src: [Operand; 3],
}

impl Inst {
    /// The two operations of VOPD, as plain vector instructions. Both read their sources before either writes.
    pub fn operations(&self) -> Option<[Self; 2]> {
        let Fields::Dual(Dual { number, dst, src }) = self.fields else { return None };
        let first = Self { fields: Fields::Valu(Modifiers::default(), Extension::None), ..*self };
        let row = Target::Gfx1200.row(Encoding::Vopd, number.into())?;
        Some([first, Self { opcode: row.opcode, row: Some(row), dst, src, ..first }])
    }

    /// The inverse of [`Self::operations`].
    pub fn dual([first, second]: [Self; 2]) -> Self {
        let literal = if first.src.contains(&Operand::Literal) { first.literal } else { second.literal };
        let dual = Dual { number: second.info().number as u8, dst: second.dst, src: second.src };
        Self { literal, fields: Fields::Dual(dual), ..first }
    }
}
