//! Where GFX7's bytes differ from GFX10's.

use crate::layout::gfx7::{ADDR64, ARRAY, CLAMP, smrd};
use crate::layout::{flat, mimg, vop3};
use crate::operand::code;
use crate::{Dim, Encoding, Fields, Inst, Smem, sgpr};

pub(super) fn fields(inst: &Inst) -> u64 {
    let shared = super::fields(inst);
    match inst.fields {
        Fields::Smem(fields) => scalar_memory(inst, fields),
        Fields::Valu(modifiers, _) if inst.encoding == Encoding::Vop3 => {
            let info = inst.info();
            let clamped = shared & !vop3::CLAMP.put(true) | CLAMP.put(modifiers.clamp && !info.carry_out);
            match info.copies_exec() {
                true => clamped & !vop3::DST.put(u32::MAX) | vop3::DST.put(inst.sdst.code()),
                false => clamped,
            }
        }
        Fields::Buffer(buffer) => shared | ADDR64.put(buffer.addr64),
        Fields::Flat(_) => shared & !flat::SADDR.put(u32::MAX),
        Fields::Image(image) => shared & !mimg::DIM.put(u32::MAX) | ARRAY.put(image.dim == Dim::D2Array),
        _ => shared,
    }
}

fn scalar_memory(inst: &Inst, fields: Smem) -> u64 {
    let offset = match fields.soffset {
        _ if !inst.info().has_address => 0,
        _ if fields.has_literal => smrd::OFFSET.put(code::LITERAL),
        sgpr::NULL => smrd::IS_IMMEDIATE.put(true) | smrd::OFFSET.put(fields.offset as u32 / 4),
        register => smrd::OFFSET.put(register),
    };
    smrd::DATA.put(fields.data) | smrd::BASE.put(fields.base / 2) | offset
}
