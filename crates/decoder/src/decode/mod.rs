//! Bytes to [`Inst`], by table look-up and without allocating.
//!
//! As in hardware, fields that an opcode does not use are ignored. What has no defined meaning (a
//! reserved operand, registers past the end of their file) is refused.

mod alu;
mod memory;

use crate::{Encoding, Format, Inst, Opcode, Operand, Target, VGPR_COUNT, WaveSize, sgpr};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("byte {offset:#x}: the instruction needs {needed} bytes, but {left} remain")]
    Truncated { offset: u32, needed: u8, left: u8 },
    #[error("byte {offset:#x}: no instruction starts with the word {word:#010x}")]
    UnknownEncoding { offset: u32, word: u32 },
    #[error("byte {offset:#x}: {} has no {encoding} opcode {opcode:#x}", target.name())]
    UnknownOpcode { offset: u32, target: Target, encoding: Encoding, opcode: u16 },
    #[error("byte {offset:#x}: {} has {problem}", opcode.mnemonic())]
    Invalid { offset: u32, opcode: Opcode, problem: Problem },
}

/// Why a known opcode was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("a reserved operand")]
    ReservedOperand,
    #[error("a reserved DPP control")]
    ReservedDppControl,
    #[error("a reserved SDWA selector")]
    ReservedSelector,
    #[error("a reserved interpolation parameter")]
    ReservedParameter,
    #[error("an operand that runs past the last register")]
    PastLastRegister,
}

impl DecodeError {
    pub fn offset(&self) -> u32 {
        let (Self::Truncated { offset, .. }
        | Self::UnknownEncoding { offset, .. }
        | Self::UnknownOpcode { offset, .. }
        | Self::Invalid { offset, .. }) = *self;
        offset
    }
}

/// Decodes the instruction at byte `offset` of `code`.
pub fn decode(code: &[u8], offset: u32, target: Target) -> Result<Inst, DecodeError> {
    let bytes = code.get(offset as usize..).unwrap_or_default();
    let truncated = |needed| DecodeError::Truncated { offset, needed, left: bytes.len() as u8 };
    // A missing second word reads as zero; the length is checked once the size is known.
    let words = match bytes.first_chunk() {
        Some(&two) => u64::from_le_bytes(two),
        None => u32::from_le_bytes(*bytes.first_chunk().ok_or_else(|| truncated(4))?).into(),
    };
    let word = words as u32;
    let encoding = Encoding::of(word).ok_or(DecodeError::UnknownEncoding { offset, word })?;
    // The commonest encodings are named, so that their fields are constants.
    #[inline(always)]
    fn read(encoding: Encoding, words: u64) -> (u32, u8) {
        let header = encoding.header();
        (header.opcode.get(words), header.bytes)
    }
    let (number, size) = match encoding {
        Encoding::Vop2 => read(Encoding::Vop2, words),
        Encoding::Vop3 => read(Encoding::Vop3, words),
        Encoding::Vop1 => read(Encoding::Vop1, words),
        Encoding::Sopp => read(Encoding::Sopp, words),
        _ => read(encoding, words),
    };
    let Some(opcode) = Opcode::find(encoding, number, target) else {
        return Err(DecodeError::UnknownOpcode { offset, target, encoding, opcode: number as u16 });
    };

    let mut inst = Inst { encoding, size, ..Inst::new(opcode) };
    let outcome = match encoding {
        Encoding::Sop1 | Encoding::Sop2 | Encoding::Sopc => alu::scalar(&mut inst, words),
        Encoding::Sopk | Encoding::Sopp => alu::scalar_immediate(&mut inst, words),
        Encoding::Vop1 | Encoding::Vop2 | Encoding::Vopc => alu::vector32(&mut inst, words),
        Encoding::Vop3 | Encoding::Vop3p => alu::vector64(&mut inst, words),
        Encoding::Vintrp => alu::interpolation32(&mut inst, words),
        Encoding::Smem => memory::scalar(&mut inst, words),
        Encoding::Ds => memory::data_share(&mut inst, words),
        Encoding::Mubuf | Encoding::Mtbuf => memory::buffer(&mut inst, words),
        Encoding::Flat | Encoding::Global | Encoding::Scratch => memory::flat(&mut inst, words),
        Encoding::Mimg => memory::image(&mut inst, words, bytes),
        Encoding::Exp => memory::export(&mut inst, words),
    };
    let has_literal = inst.has_literal_word();
    inst.size += 4 * u8::from(has_literal);
    let bytes = bytes.get(..inst.size.into()).ok_or_else(|| truncated(inst.size))?;
    outcome.map_err(|problem| DecodeError::Invalid { offset, opcode, problem })?;
    if let (true, Some(&last)) = (has_literal, bytes.last_chunk()) {
        inst.literal = u32::from_le_bytes(last);
    }
    Ok(inst)
}

impl Inst {
    /// Whether the literal is a word of its own, and not SOPK's immediate.
    #[inline]
    pub(crate) fn has_literal_word(&self) -> bool {
        self.src.contains(&Operand::Literal) && (self.encoding != Encoding::Sopk || self.info().literal.is_some())
    }
}

/// Checks that `dwords` registers from `first` exist.
#[inline]
fn fits(first: Operand, dwords: u8) -> Result<(), Problem> {
    let (first, count) = match first {
        Operand::NULL => return Ok(()),
        Operand::Sgpr(n) => (n, sgpr::COUNT),
        Operand::Vgpr(n) => (n, VGPR_COUNT),
        _ => return Ok(()),
    };
    if usize::from(first) + usize::from(dwords) <= count { Ok(()) } else { Err(Problem::PastLastRegister) }
}

/// The fewest registers that `format` can need.
#[inline]
pub(crate) fn dwords(format: Format) -> u8 {
    format.dwords(WaveSize::Wave32)
}
