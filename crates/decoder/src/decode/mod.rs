//! Bytes to [`Inst`], by table look-up and without allocating.
//!
//! As in hardware, fields that an opcode does not use are ignored. What has no defined meaning (a
//! reserved operand, registers past the end of their file) is refused.

mod alu;
mod gfx12;
mod gfx7;
mod memory;

use crate::{Encoding, Fields, Format, Generation, Inst, Operand, Target, VGPR_COUNT, WaveSize, sgpr};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("byte {offset:#x}: the instruction needs {needed} bytes, but {left} remain")]
    Truncated { offset: u32, needed: u8, left: u8 },
    #[error("byte {offset:#x}: no instruction starts with the word {word:#010x}")]
    UnknownEncoding { offset: u32, word: u32 },
    #[error("byte {offset:#x}: {} has no {encoding} opcode {opcode:#x}", target.name())]
    UnknownOpcode { offset: u32, target: Target, encoding: Encoding, opcode: u16 },
    #[error("byte {offset:#x}: {mnemonic} has {problem}")]
    Invalid { offset: u32, mnemonic: &'static str, problem: Problem },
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
    // Each generation gets code of its own, in which its layouts are constants.
    match target.generation() {
        Generation::Gfx7 if Generation::Gfx7.is_built() => decode_in::<0>(code, offset, target),
        Generation::Gfx12 if Generation::Gfx12.is_built() => decode_in::<2>(code, offset, target),
        _ => decode_in::<1>(code, offset, target),
    }
}

#[inline(never)]
fn decode_in<const GENERATION: usize>(code: &[u8], offset: u32, target: Target) -> Result<Inst, DecodeError> {
    let generation = [Generation::Gfx7, Generation::Gfx10, Generation::Gfx12][GENERATION];
    let bytes = code.get(offset as usize..).unwrap_or_default();
    let truncated = |needed| DecodeError::Truncated { offset, needed, left: bytes.len() as u8 };
    // A missing second word reads as zero; the length is checked once the size is known.
    let words = match bytes.first_chunk() {
        Some(&two) => u64::from_le_bytes(two),
        None => u32::from_le_bytes(*bytes.first_chunk().ok_or_else(|| truncated(4))?).into(),
    };
    let word = words as u32;
    let encoding = Encoding::of(word, generation).ok_or(DecodeError::UnknownEncoding { offset, word })?;
    // The commonest encodings are named, so that their fields are constants.
    #[inline(always)]
    fn read(encoding: Encoding, generation: Generation, words: u64) -> (u32, u8) {
        let header = encoding.header(generation);
        (header.opcode.get(words), header.bytes)
    }
    let (number, size) = match encoding {
        Encoding::Vop2 => read(Encoding::Vop2, generation, words),
        Encoding::Vop3 => read(Encoding::Vop3, generation, words),
        Encoding::Vop1 => read(Encoding::Vop1, generation, words),
        Encoding::Sopp => read(Encoding::Sopp, generation, words),
        _ => read(encoding, generation, words),
    };
    let Some(info) = target.row(encoding, number) else {
        return Err(DecodeError::UnknownOpcode { offset, target, encoding, opcode: number as u16 });
    };

    let row = (generation != Generation::Gfx10).then_some(info);
    let mut inst = Inst { encoding, size, row, ..Inst::of(info) };
    let outcome = match generation {
        Generation::Gfx7 => gfx7::operands(&mut inst, words, bytes),
        Generation::Gfx10 => operands(&mut inst, encoding, words, bytes),
        Generation::Gfx12 => gfx12::operands(&mut inst, words, bytes),
    };
    let has_literal = inst.has_literal_word();
    inst.size += 4 * u8::from(has_literal);
    let bytes = bytes.get(..inst.size.into()).ok_or_else(|| truncated(inst.size))?;
    outcome.map_err(|problem| DecodeError::Invalid { offset, mnemonic: info.mnemonic, problem })?;
    if let (true, Some(&last)) = (has_literal, bytes.last_chunk()) {
        inst.literal = u32::from_le_bytes(last);
    }
    Ok(inst)
}

/// Reads the operands as GFX10 lays them out. The other generations come here for the encodings that they share.
#[inline(always)]
fn operands(inst: &mut Inst, encoding: Encoding, words: u64, bytes: &[u8]) -> Result<(), Problem> {
    use Encoding::*;
    match encoding {
        Sop1 | Sop2 | Sopc => alu::scalar(inst, words),
        Sopk | Sopp => alu::scalar_immediate(inst, words),
        Vop1 | Vop2 | Vopc => alu::vector32(inst, words),
        Vop3 | Vop3p => alu::vector64(inst, words),
        Vintrp => alu::interpolation32(inst, words),
        Smem => memory::scalar(inst, words),
        Ds => memory::data_share(inst, words),
        Mubuf | Mtbuf => memory::buffer(inst, words),
        Flat | Global | Scratch => memory::flat(inst, words),
        Mimg => memory::image(inst, words, bytes),
        Exp => memory::export(inst, words),
        Vopd | Vinterp | Vdsdir | Vbuffer | Vimage | Vsample => Err(Problem::ReservedOperand),
    }
}

/// The word at `index`, or zero past the end. The length is checked once the size is known.
fn word_at(bytes: &[u8], index: usize) -> u32 {
    bytes.get(4 * index..).and_then(|rest| rest.first_chunk()).map_or(0, |&word| u32::from_le_bytes(word))
}

impl Inst {
    /// Whether the literal is a word of its own, and not SOPK's immediate.
    #[inline]
    pub(crate) fn has_literal_word(&self) -> bool {
        let in_sources = self.src.contains(&Operand::Literal);
        match (self.row, &self.fields) {
            (Some(_), Fields::Smem(smem)) => smem.has_literal,
            (Some(_), Fields::Dual(dual)) => in_sources || dual.src.contains(&Operand::Literal),
            _ => in_sources && (self.encoding != Encoding::Sopk || self.info().literal.is_some()),
        }
    }

    /// Applies [`Operand::on`] to every operand that the encoding holds as an operand code.
    pub(crate) fn translate_operands(&mut self) -> Result<(), Problem> {
        let generation = self.info().generation;
        let translate = |operand: &mut Operand| {
            *operand = operand.on(generation).ok_or(Problem::ReservedOperand)?;
            Ok(())
        };
        let register = |number: &mut u8| {
            let mut operand = Operand::Sgpr(*number);
            translate(&mut operand).map(|()| *number = operand.code() as u8)
        };
        match &mut self.fields {
            Fields::Smem(smem) if generation == Generation::Gfx12 => {
                [&mut smem.soffset, &mut smem.base].into_iter().try_for_each(register)?;
                if self.row.is_some_and(|row| row.access().is_some()) {
                    register(&mut smem.data)?;
                }
            }
            Fields::Buffer(buffer) => translate(&mut buffer.soffset)?,
            Fields::Flat(flat) => flat.saddr.iter_mut().try_for_each(register)?,
            Fields::Dual(dual) => translate(&mut dual.src[0])?,
            _ => {}
        }
        let mut dst = self.named_dst();
        self.src.iter_mut().chain([&mut dst, &mut self.sdst]).try_for_each(translate)?;
        self.set_named_dst(dst);
        Ok(())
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
    format.dwords(if format.is_tile() { WaveSize::Wave64 } else { WaveSize::Wave32 })
}
