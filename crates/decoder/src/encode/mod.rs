//! [`Inst`] to bytes: the decoder's inverse.

mod gfx12;
mod gfx7;

use crate::layout::{Field, buffer, dpp, ds, exp, flat, mimg, sdwa, smem, sop, vintrp, vop, vop3};
use crate::operand::code;
use crate::{
    Buffer, Ds, Encoding, Export, Extension, Fields, Flat, Format, Generation, Image, Inst, Interp, Modifiers, Operand,
    Sdwa, Segment, Smem, decode, sgpr,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{encoding} cannot hold {mnemonic} with these operands")]
pub struct EncodeError {
    pub mnemonic: &'static str,
    pub encoding: Encoding,
}

/// The bytes of `inst` in the encoding that it names. Its `size` is not read, and a number too
/// large for its field is cut to size.
pub fn encode(inst: &Inst) -> Result<Vec<u8>, EncodeError> {
    let info = inst.info();
    let error = EncodeError { mnemonic: info.mnemonic, encoding: inst.encoding };
    let header = inst.encoding.header(info.generation);
    let number = if inst.encoding == Encoding::Vop3 { info.vop3_number().ok_or(error)? } else { info.number };
    let (prefix, prefix_bits) = header.prefix;
    let mut coded = *inst;
    coded.translate_operands().map_err(|_| error)?;
    let (fields, third) = match info.generation {
        Generation::Gfx7 => (gfx7::fields(&coded), 0),
        Generation::Gfx10 => (fields(&coded), 0),
        Generation::Gfx12 => gfx12::fields(coded),
    };
    let words = u64::from(prefix << (32 - prefix_bits)) | header.opcode.put(number) | fields;

    let length = header.bytes + 4 * u8::from(inst.extension() != Extension::None);
    let mut bytes = (u128::from(third) << 64 | u128::from(words)).to_le_bytes()[..length.into()].to_vec();
    if let (Fields::Image(image), Generation::Gfx10) = (inst.fields, info.generation) {
        bytes.extend(image.vaddr[1..].iter().take(4 * usize::from(image.nsa_dwords)));
    }
    if inst.has_literal_word() {
        bytes.extend(inst.literal.to_le_bytes());
    }

    // The decoder knows which operands each encoding can name, so it is the judge.
    let essence = |inst: &Inst| {
        let second = inst.operations().map(|[_, second]| (second.opcode, second.dst, second.src));
        (inst.opcode, inst.encoding, inst.dst, inst.sdst, inst.src, second)
    };
    match decode(&bytes, 0, info.target()) {
        Ok(decoded) if essence(&decoded) == essence(inst) => Ok(bytes),
        _ => Err(error),
    }
}

/// The fields as GFX10 lays them out. The other generations come here for the encodings that they share.
fn fields(inst: &Inst) -> u64 {
    match inst.fields {
        Fields::None | Fields::Dual(_) => scalar(inst),
        Fields::Immediate(immediate) => scalar_immediate(inst, immediate),
        Fields::Valu(modifiers, _) if inst.is_long() => vector64(inst, modifiers),
        Fields::Valu(modifiers, extension) => vector32(inst, modifiers, extension),
        Fields::Interp(modifiers, interp) => interpolation(inst, modifiers, interp),
        Fields::Smem(fields) => scalar_memory(fields),
        Fields::Ds(fields) => data_share(fields),
        Fields::Buffer(fields) => buffer_memory(fields),
        Fields::Flat(fields) => flat_memory(fields),
        Fields::Image(fields) => image(fields),
        Fields::Export(fields) => export(fields),
    }
}

fn sources(fields: &[Field], operands: &[Operand]) -> u64 {
    fields.iter().zip(operands).fold(0, |words, (field, operand)| words | field.put(operand.code()))
}

fn scalar(inst: &Inst) -> u64 {
    sop::DST.put(inst.dst.code()) | sources(&sop::SRC, &inst.src)
}

fn scalar_immediate(inst: &Inst, immediate: u16) -> u64 {
    let register = [inst.dst, inst.src[0]].into_iter().find(|operand| matches!(operand, Operand::Sgpr(_)));
    sop::DST.put(register.map_or(0, Operand::code)) | sop::IMMEDIATE.put(immediate)
}

fn vector32(inst: &Inst, modifiers: Modifiers, extension: Extension) -> u64 {
    let info = inst.info();
    let dst = if info.dst == Format::Mask { 0 } else { inst.named_dst().code() };
    let src1 = inst.src[if info.literal == Some(1) { 2 } else { 1 }];
    let common = vop::DST.put(dst) | vop::SRC1.put(src1.code());
    let (marker, second_word) = match extension {
        Extension::None => return common | vop::SRC0.put(inst.src[0].code()),
        Extension::Sdwa(parts) => (code::SDWA, sub_dword(inst, modifiers, parts)),
        Extension::Dpp16(dpp16) => {
            let word = dpp::CONTROL.put(dpp16.control.code())
                | dpp::ROW_MASK.put(dpp16.row_mask)
                | dpp::BANK_MASK.put(dpp16.bank_mask)
                | dpp::BOUND_CTRL.put(dpp16.bound_ctrl)
                | dpp::FETCH_INACTIVE.put(dpp16.fetch_inactive)
                | dpp::NEG.put(modifiers.neg)
                | dpp::ABS.put(modifiers.abs);
            (code::DPP16, word)
        }
        Extension::Dpp8(dpp8) => {
            let lanes = dpp8.lanes.into_iter().enumerate().map(|(n, lane)| dpp::lane(n).put(lane)).sum();
            (if dpp8.fetch_inactive { code::DPP8_FETCH_INACTIVE } else { code::DPP8 }, lanes)
        }
    };
    common | vop::SRC0.put(marker) | vop::MOVED_SRC0.put(inst.src[0].code()) | second_word
}

fn sub_dword(inst: &Inst, modifiers: Modifiers, parts: Sdwa) -> u64 {
    let info = inst.info();
    let result = match info.dst {
        Format::None => 0,
        Format::Mask if info.writes_exec || inst.dst == Operand::VCC => 0,
        Format::Mask => sdwa::HAS_SDST.put(true) | sdwa::SDST.put(inst.dst.code()),
        _ => {
            sdwa::DST_SEL.put(parts.dst_sel as u8)
                | sdwa::DST_UNUSED.put(parts.dst_unused as u8)
                | sdwa::CLAMP.put(modifiers.clamp)
                | sdwa::OMOD.put(modifiers.omod as u8)
        }
    };
    let source = |i: usize| {
        sdwa::SEL[i].put(parts.src_sel[i] as u8)
            | sdwa::SEXT[i].put(parts.sext[i])
            | sdwa::SCALAR[i].put(!matches!(inst.src[i], Operand::Vgpr(_)))
    };
    let sources: u64 = (0..usize::from(info.src_count).min(2)).map(source).sum();
    result | sources | sdwa::NEG.put(modifiers.neg) | sdwa::ABS.put(modifiers.abs)
}

fn vector64(inst: &Inst, modifiers: Modifiers) -> u64 {
    let named = if inst.info().accumulates { 2 } else { 3 };
    sources(&vop3::SRC[..named], &inst.src) | result_and_modifiers(inst, modifiers)
}

fn result_and_modifiers(inst: &Inst, modifiers: Modifiers) -> u64 {
    let specific = if inst.encoding == Encoding::Vop3p {
        vop3::ABS.put(modifiers.abs | modifiers.neg_hi)
            | vop3::PACKED_OP_SEL.put(modifiers.op_sel)
            | vop3::OP_SEL_HI.put(modifiers.op_sel_hi)
    } else if inst.info().carry_out {
        vop3::OMOD.put(modifiers.omod as u8) | vop3::SDST.put(inst.sdst.code())
    } else {
        vop3::OMOD.put(modifiers.omod as u8) | vop3::ABS.put(modifiers.abs) | vop3::OP_SEL.put(modifiers.op_sel)
    };
    vop3::DST.put(inst.named_dst().code()) | vop3::NEG.put(modifiers.neg) | vop3::CLAMP.put(modifiers.clamp) | specific
}

fn interpolation(inst: &Inst, modifiers: Modifiers, interp: Interp) -> u64 {
    let first = inst.src[0].code() | u32::from(interp.parameter);
    if inst.encoding == Encoding::Vintrp {
        return vintrp::DST.put(inst.dst.code())
            | vintrp::SRC.put(first)
            | vintrp::ATTRIBUTE.put(interp.attribute)
            | vintrp::CHANNEL.put(interp.channel);
    }
    let op_sel = (modifiers.op_sel & 0b011) << 1 | modifiers.op_sel & Modifiers::OP_SEL_DST;
    result_and_modifiers(inst, Modifiers { abs: modifiers.abs << 1, neg: modifiers.neg << 1, op_sel, ..modifiers })
        | vop3::ATTRIBUTE.put(interp.attribute)
        | vop3::CHANNEL.put(interp.channel)
        | vop3::HIGH.put(interp.high)
        | vop3::SRC[1].put(first)
        | vop3::SRC[2].put(inst.src[1].code())
}

fn scalar_memory(fields: Smem) -> u64 {
    smem::DATA.put(fields.data)
        | smem::BASE.put(fields.base / 2)
        | smem::SOFFSET.put(fields.soffset)
        | smem::OFFSET.put(fields.offset as u32)
        | smem::GLC.put(fields.glc)
        | smem::DLC.put(fields.dlc)
}

fn data_share(fields: Ds) -> u64 {
    ds::VDST.put(fields.vdst)
        | ds::ADDR.put(fields.addr)
        | ds::DATA0.put(fields.data0)
        | ds::DATA1.put(fields.data1)
        | ds::OFFSET.put(fields.offset)
        | ds::GDS.put(fields.gds)
}

fn buffer_memory(fields: Buffer) -> u64 {
    buffer::VDATA.put(fields.vdata)
        | buffer::VADDR.put(fields.vaddr)
        | buffer::RESOURCE.put(fields.resource / 4)
        | buffer::SOFFSET.put(fields.soffset.code())
        | buffer::OFFSET.put(fields.offset)
        | buffer::FORMAT.put(fields.format.unwrap_or(0))
        | buffer::OFFEN.put(fields.offen)
        | buffer::IDXEN.put(fields.idxen)
        | buffer::GLC.put(fields.glc)
        | buffer::SLC.put(fields.slc)
        | buffer::DLC.put(fields.dlc)
        | buffer::LDS.put(fields.lds)
        | buffer::TFE.put(fields.tfe)
}

fn flat_memory(fields: Flat) -> u64 {
    let segment = fields.segment;
    let off = if segment == Segment::Scratch && fields.vaddr.is_none() { flat::NO_REGISTERS } else { sgpr::NULL };
    flat::SEGMENT.put(segment as u8)
        | flat::VDST.put(fields.vdst)
        | flat::DATA.put(fields.data)
        | flat::VADDR.put(fields.vaddr.unwrap_or(0))
        | flat::SADDR.put(fields.saddr.unwrap_or(off))
        | flat::OFFSET.put(fields.offset as u32 | u32::from(fields.ignored_offset_bit) << 11)
        | flat::GLC.put(fields.glc)
        | flat::SLC.put(fields.slc)
        | flat::DLC.put(fields.dlc)
        | flat::LDS.put(fields.lds)
}

fn image(fields: Image) -> u64 {
    mimg::VDATA.put(fields.vdata)
        | mimg::VADDR.put(fields.vaddr[0])
        | mimg::NSA.put(fields.nsa_dwords)
        | mimg::RESOURCE.put(fields.resource / 4)
        | mimg::SAMPLER.put(fields.sampler / 4)
        | mimg::DMASK.put(fields.dmask)
        | mimg::DIM.put(fields.dim as u8)
        | mimg::UNORM.put(fields.unorm)
        | mimg::GLC.put(fields.glc)
        | mimg::SLC.put(fields.slc)
        | mimg::DLC.put(fields.dlc)
        | mimg::R128.put(fields.r128)
        | mimg::A16.put(fields.a16)
        | mimg::D16.put(fields.d16)
        | mimg::TFE.put(fields.tfe)
        | mimg::LWE.put(fields.lwe)
}

fn export(fields: Export) -> u64 {
    exp::TARGET.put(fields.target)
        | exp::ENABLE.put(fields.enable)
        | exp::SRC.put(u32::from_le_bytes(fields.src))
        | exp::COMPRESSED.put(fields.compressed)
        | exp::DONE.put(fields.done)
        | exp::VALID_MASK.put(fields.valid_mask)
}
