//! Where GFX12's bytes differ from GFX10's.

use crate::layout::gfx12::{EXPORT_BY_ROW, HIGH_HALF, INTERP_WAIT, smem, vbuffer, vdsdir, vflat, vimage, vmem, vopd};
use crate::layout::{self, Field, sop, vintrp, vop, vop3};
use crate::{
    Buffer, Ds, Encoding, Extension, Fields, Flat, Image, Inst, Modifiers, Operand, Policy, Segment, Smem, sgpr,
};

/// The first two words, and the third.
pub(super) fn fields(mut inst: Inst) -> (u64, u32) {
    let info = inst.info();
    let words = match inst.fields {
        Fields::None if info.src_count == 3 => sop::DST.put(inst.dst.code()) | super::sources(&sop::SRC, &named(&inst)),
        Fields::Immediate(message) if inst.encoding == Encoding::Sop1 => {
            sop::DST.put(inst.dst.code()) | sop::SRC[0].put(message)
        }
        Fields::Valu(modifiers, extension) if inst.is_long() => return vector64(&inst, modifiers, extension),
        Fields::Valu(modifiers, _) => {
            for (index, operand) in inst.src.iter_mut().chain([&mut inst.dst]).enumerate() {
                if let (Operand::Vgpr(number), 1) = (operand, modifiers.op_sel >> index & 1) {
                    *number |= HIGH_HALF;
                }
            }
            super::fields(&inst)
        }
        Fields::Dual(_) => inst.operations().map_or(0, dual),
        Fields::Interp(_, interp) if inst.encoding == Encoding::Vdsdir => {
            vdsdir::DST.put(inst.dst.code())
                | vintrp::ATTRIBUTE.put(interp.attribute)
                | vintrp::CHANNEL.put(interp.channel)
                | vdsdir::WAIT.put(interp.wait)
                | vdsdir::SKIPS_SOURCE_WAIT.put(interp.skips_source_wait)
        }
        Fields::Interp(modifiers, interp) => super::vector64(&inst, modifiers) | INTERP_WAIT.put(interp.wait),
        Fields::Smem(fields) => scalar_memory(fields),
        Fields::Ds(ds) if info.swaps_data() => super::data_share(Ds { data0: ds.data1, data1: ds.data0, ..ds }),
        Fields::Buffer(fields) => return buffer(fields),
        Fields::Flat(fields) => return flat(fields),
        Fields::Image(fields) => return image(&inst, fields),
        Fields::Export(export) => super::export(export) | EXPORT_BY_ROW.put(export.by_row),
        _ => super::fields(&inst),
    };
    (words, 0)
}

/// The two sources that are not implied.
fn named(inst: &Inst) -> [Operand; 2] {
    [inst.src[0], inst.src[if inst.info().literal == Some(1) { 2 } else { 1 }]]
}

fn vector64(inst: &Inst, mut modifiers: Modifiers, extension: Extension) -> (u64, u32) {
    if inst.info().accumulates {
        modifiers.op_sel &= !0b100;
    }
    let words = super::vector64(inst, modifiers);
    if extension == Extension::None {
        return (words, 0);
    }
    let short = super::vector32(inst, Modifiers::default(), extension);
    (words & !vop3::SRC[0].put(u32::MAX) | vop3::SRC[0].put(vop::SRC0.get(short)), (short >> 32) as u32)
}

fn dual(operations: [Inst; 2]) -> u64 {
    let sources = |i: usize| super::sources(&[vopd::SRC0[i], vopd::SRC1[i]], &named(&operations[i]));
    let [first, second] = operations;
    vopd::SECOND_OPCODE.put(second.info().number)
        | vopd::FIRST_DST.put(first.dst.code())
        | vopd::SECOND_DST.put(second.dst.code() >> 1)
        | sources(0)
        | sources(1)
}

fn scalar_memory(fields: Smem) -> u64 {
    layout::smem::DATA.put(fields.data)
        | layout::smem::BASE.put(fields.base / 2)
        | layout::smem::SOFFSET.put(fields.soffset)
        | smem::OFFSET.put(fields.offset as u32)
        | smem::HINT.put(fields.policy.hint)
        | smem::SCOPE.put(fields.policy.scope)
        | reserved(smem::RESERVED, fields.policy)
}

fn reserved(fields: [Field; 2], policy: Policy) -> u64 {
    fields[0].put(policy.reserved[0]) | fields[1].put(policy.reserved[1])
}

fn common(vdata: u8, policy: Policy) -> u64 {
    vmem::VDATA.put(vdata)
        | vmem::HINT.put(policy.hint)
        | vmem::SCOPE.put(policy.scope)
        | reserved(vmem::RESERVED, policy)
}

fn address(vaddr: u8, offset: u32) -> u32 {
    (vmem::VADDR.put(vaddr) | vmem::OFFSET.put(offset)) as u32
}

fn buffer(fields: Buffer) -> (u64, u32) {
    // LLVM puts the default format in an instruction that has none.
    let words = common(fields.vdata, fields.policy)
        | vmem::SCALAR.put(fields.soffset.code())
        | vmem::RESOURCE.put(fields.resource)
        | vbuffer::FORMAT.put(fields.format.unwrap_or(1))
        | vbuffer::OFFEN.put(fields.offen)
        | vbuffer::IDXEN.put(fields.idxen)
        | vbuffer::TFE.put(fields.tfe);
    (words, address(fields.vaddr, fields.offset))
}

fn flat(fields: Flat) -> (u64, u32) {
    // GFX12 has `null` where GFX10 has M0.
    let words = common(fields.vdst, fields.policy)
        | vmem::SCALAR.put(fields.saddr.unwrap_or(sgpr::M0))
        | vflat::DATA.put(fields.data)
        | vflat::HAS_VADDR.put(fields.segment == Segment::Scratch && fields.vaddr.is_some());
    (words, address(fields.vaddr.unwrap_or(0), fields.offset as u32))
}

fn image(inst: &Inst, fields: Image) -> (u64, u32) {
    let [first, second, third, fourth, fifth] = fields.group_starts(inst.info());
    let own = if inst.encoding == Encoding::Vsample {
        vimage::SAMPLER.put(fields.sampler)
            | vimage::SAMPLE_TFE.put(fields.tfe)
            | vimage::UNORM.put(fields.unorm)
            | vimage::LWE.put(fields.lwe)
    } else {
        vimage::TFE.put(fields.tfe) | vimage::FIFTH_ADDRESS.put(fifth)
    };
    let words = common(fields.vdata, fields.policy)
        | vmem::RESOURCE.put(fields.resource)
        | vimage::DIM.put(fields.dim as u8)
        | vimage::DMASK.put(fields.dmask)
        | vimage::R128.put(fields.r128)
        | vimage::A16.put(fields.a16)
        | vimage::D16.put(fields.d16);
    (words | own, u32::from_le_bytes([first, second, third, fourth]))
}
