//! GFX7. Most of its encodings are GFX10's with fewer fields, so it clears the bits of those and reads the rest alike.

use super::{Problem, alu, memory, word_at};
use crate::layout::gfx7::{ADDR64, ARRAY, CLAMP, smrd};
use crate::layout::{Field, flat, mimg, vop, vop3};
use crate::{Dim, Encoding, Fields, Inst, Opcode, Operand, Smem, sgpr};

fn without(words: u64, fields: &[Field]) -> u64 {
    fields.iter().fold(words, |words, field| words & !field.put(u32::MAX))
}

pub(super) fn operands(inst: &mut Inst, words: u64, bytes: &[u8]) -> Result<(), Problem> {
    let info = inst.info();
    let shared = match inst.encoding {
        Encoding::Smem => return scalar_memory(inst, words, bytes),
        Encoding::Vop3 if info.carry_out => without(words, &[vop3::CLAMP]),
        Encoding::Vop3 => without(words, &[vop3::OP_SEL, vop3::CLAMP]) | vop3::CLAMP.put(CLAMP.flag(words)),
        Encoding::Mubuf | Encoding::Mtbuf => without(words, &[ADDR64]),
        Encoding::Flat => without(words, &[flat::OFFSET, flat::DLC, flat::LDS]),
        Encoding::Mimg => without(words, &[mimg::NSA, mimg::DLC, mimg::A16, mimg::D16]),
        _ => words,
    };
    super::operands(inst, inst.encoding, shared, bytes)?;
    match &mut inst.fields {
        Fields::Buffer(fields) if ADDR64.flag(words) => {
            fields.addr64 = true;
            let fields = *fields;
            memory::set_buffer(inst, fields)?;
            if fields.idxen || fields.offen {
                return Err(Problem::ReservedOperand);
            }
        }
        Fields::Image(image) => image.dim = if ARRAY.flag(words) { Dim::D2Array } else { Dim::D2 },
        // Only the short encodings have room for a literal.
        _ if inst.encoding == Encoding::Vop3 && inst.src.contains(&Operand::Literal) => {
            inst.src = [Operand::None; 3];
            return Err(Problem::ReservedOperand);
        }
        _ if info.copies_exec() && inst.encoding == Encoding::Vopc => inst.sdst = Operand::VCC,
        _ if info.copies_exec() => inst.sdst = scalar_register(vop3::DST.get(words))?,
        _ if inst.encoding == Encoding::Vop2 && info.carry_out => inst.sdst = Operand::VCC,
        _ if inst.encoding == Encoding::Vop2 && matches!(inst.opcode, Opcode::VReadlaneB32 | Opcode::VWritelaneB32) => {
            inst.src[1] = alu::source(vop::SRC1.get(words))?;
        }
        _ => {}
    }
    inst.translate_operands()
}

fn scalar_register(code: u32) -> Result<Operand, Problem> {
    Some(Operand::from_code(code)).filter(|operand| matches!(operand, Operand::Sgpr(_))).ok_or(Problem::ReservedOperand)
}

fn scalar_memory(inst: &mut Inst, words: u64, bytes: &[u8]) -> Result<(), Problem> {
    let (data, base) = (smrd::DATA.byte(words), smrd::BASE.byte(words) * 2);
    let mut fields = Smem { data, base, soffset: sgpr::NULL, ..Smem::default() };
    let offset = smrd::OFFSET.get(words);
    match Operand::from_code(offset) {
        _ if !inst.info().has_address => {}
        _ if smrd::IS_IMMEDIATE.flag(words) => fields.offset = 4 * offset as i32,
        Operand::Literal => (fields.has_literal, fields.offset) = (true, (word_at(bytes, 1) << 2) as i32),
        Operand::Sgpr(number) if number != sgpr::NULL => fields.soffset = number,
        _ => return Err(Problem::ReservedOperand),
    }
    memory::set_scalar(inst, fields)
}
