//! GFX12. Its ALU encodings are GFX10's with additions, and its vector memory encodings are new.

use super::{Problem, alu, memory, word_at};
use crate::layout::gfx12::{EXPORT_BY_ROW, HIGH_HALF, INTERP_WAIT, smem, vbuffer, vdsdir, vflat, vimage, vmem, vopd};
use crate::layout::{self, sop, vintrp, vop3};
use crate::operand::code;
use crate::{
    Buffer, Dim, Encoding, Fields, Flat, Image, ImageAction, Immediate, Info, Inst, Interp, Modifiers, Opcode, Operand,
    Policy, Segment, Smem, Target, sgpr,
};

/// `null`, before [`Inst::translate_operands`].
const NULL_CODE: u8 = sgpr::M0;

pub(super) fn operands(inst: &mut Inst, words: u64, bytes: &[u8]) -> Result<(), Problem> {
    use Encoding::*;
    let (info, third) = (inst.info(), u64::from(word_at(bytes, 2)));
    match inst.encoding {
        Sop1 if info.immediate == Immediate::Message => {
            inst.set_scalar_immediate(Operand::Sgpr(sop::DST.byte(words)), sop::SRC[0].get(words) as u16);
            super::fits(inst.dst, super::dwords(info.dst))?;
        }
        Sop2 if info.src_count == 3 => {
            inst.dst = Operand::Sgpr(sop::DST.byte(words));
            set_sources(inst, alu::source(sop::SRC[0].get(words))?, alu::source(sop::SRC[1].get(words))?);
        }
        Vop1 | Vop2 | Vopc => {
            alu::vector32(inst, words)?;
            take_halves(inst);
        }
        Vop3 | Vop3p => vector64(inst, words, third)?,
        Vopd => dual(inst, words)?,
        Vinterp => interpolation(inst, words)?,
        Vdsdir => direct_load(inst, words),
        Smem => scalar_memory(inst, words)?,
        Vbuffer => buffer(inst, words, third)?,
        Flat | Global | Scratch => flat(inst, words, third)?,
        Vimage | Vsample => image(inst, words, third)?,
        encoding => super::operands(inst, encoding, words, bytes)?,
    }
    match &mut inst.fields {
        Fields::Ds(ds) => {
            ds.gds = false;
            if info.swaps_data() {
                std::mem::swap(&mut ds.data0, &mut ds.data1);
            }
        }
        Fields::Export(export) => {
            (export.compressed, export.valid_mask, export.by_row) = (false, false, EXPORT_BY_ROW.flag(words));
        }
        Fields::Valu(modifiers, _) if info.accumulates => {
            modifiers.op_sel = modifiers.op_sel & !0b100 | (modifiers.op_sel & Modifiers::OP_SEL_DST) >> 1;
        }
        _ => {}
    }
    inst.translate_operands()
}

/// Fills in the sources of an encoding that names two, and implies any third.
fn set_sources(inst: &mut Inst, first: Operand, second: Operand) {
    let info = inst.info();
    inst.src = match (info.src_count, info.literal) {
        (_, Some(1)) => [first, Operand::Literal, second],
        (_, Some(_)) => [first, second, Operand::Literal],
        (1, _) => [first, Operand::None, Operand::None],
        (2, _) => [first, second, Operand::None],
        _ => [first, second, if info.accumulates { inst.dst } else { Operand::VCC }],
    };
}

/// Moves the top bit of each 16-bit operand's VGPR number to `op_sel`.
fn take_halves(inst: &mut Inst) {
    let info = inst.info();
    let Fields::Valu(modifiers, _) = &mut inst.fields else { return };
    let operands = inst.src.iter_mut().chain([&mut inst.dst]).zip(info.src.into_iter().chain([info.dst]));
    for (index, (operand, format)) in operands.enumerate() {
        if let (Operand::Vgpr(number), 16) = (operand, format.bits()) {
            modifiers.op_sel |= u8::from(*number & HIGH_HALF != 0) << index;
            *number &= !HIGH_HALF;
        }
    }
}

fn vector64(inst: &mut Inst, words: u64, third: u64) -> Result<(), Problem> {
    let marker = vop3::SRC[0].get(words);
    if !matches!(marker, code::DPP16 | code::DPP8 | code::DPP8_FETCH_INACTIVE) || inst.info().src_count == 0 {
        return alu::vector64(inst, words);
    }
    alu::vector64(inst, words & !vop3::SRC[0].put(u32::MAX))?;
    if inst.src.contains(&Operand::Literal) {
        return Err(Problem::ReservedOperand);
    }
    // The signs are VOP3's own, and not those of the DPP word.
    let modifiers = inst.modifiers();
    alu::extended(inst, marker, third << 32)?;
    inst.fields = Fields::Valu(modifiers, inst.extension());
    Ok(())
}

fn dual(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let second = Target::Gfx1200.row(Encoding::Vopd, vopd::SECOND_OPCODE.get(words)).ok_or(Problem::ReservedOperand)?;
    let mut operations = [*inst, Inst::of(second)];
    let first_dst = vopd::FIRST_DST.byte(words);
    let destinations = [first_dst, vopd::SECOND_DST.byte(words) << 1 | !first_dst & 1];
    for (i, operation) in operations.iter_mut().enumerate() {
        operation.dst = Operand::Vgpr(destinations[i]);
        set_sources(operation, alu::source(vopd::SRC0[i].get(words))?, Operand::Vgpr(vopd::SRC1[i].byte(words)));
    }
    *inst = Inst::dual(operations);
    Ok(())
}

fn interpolation(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    inst.dst = Operand::Vgpr(vop3::DST.byte(words));
    inst.src = vop3::SRC.map(|field| Operand::from_code(field.get(words)));
    let (neg, op_sel, clamp) = (vop3::NEG.byte(words), vop3::OP_SEL.byte(words), vop3::CLAMP.flag(words));
    let interp = Interp { wait: INTERP_WAIT.byte(words), ..Interp::default() };
    inst.fields = Fields::Interp(Modifiers { neg, op_sel, clamp, ..Modifiers::default() }, interp);
    if inst.src.iter().all(|source| matches!(source, Operand::Vgpr(_))) {
        return Ok(());
    }
    inst.src = [Operand::None; 3];
    Err(Problem::ReservedOperand)
}

fn direct_load(inst: &mut Inst, words: u64) {
    inst.dst = Operand::Vgpr(vdsdir::DST.byte(words));
    let interp = Interp {
        attribute: vintrp::ATTRIBUTE.byte(words),
        channel: vintrp::CHANNEL.byte(words),
        wait: vdsdir::WAIT.byte(words),
        skips_source_wait: vdsdir::SKIPS_SOURCE_WAIT.flag(words),
        ..Interp::default()
    };
    inst.fields = Fields::Interp(Modifiers::default(), interp);
}

fn scalar_memory(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let reserved = smem::RESERVED.map(|field| field.flag(words));
    let policy = Policy { hint: smem::HINT.byte(words), scope: smem::SCOPE.byte(words), reserved };
    let (glc, dlc) = policy.coherence(inst.info());
    let fields = Smem {
        data: layout::smem::DATA.byte(words),
        base: layout::smem::BASE.byte(words) * 2,
        soffset: layout::smem::SOFFSET.byte(words),
        offset: smem::OFFSET.signed(words),
        has_literal: false,
        policy,
        glc,
        dlc,
    };
    // `null` is as wide as it has to be.
    memory::set_scalar(inst, Smem { data: if fields.data == NULL_CODE { 0 } else { fields.data }, ..fields })?;
    inst.fields = Fields::Smem(fields);
    Ok(())
}

fn policy(info: &Info, words: u64) -> (Policy, bool, bool) {
    let reserved = vmem::RESERVED.map(|field| field.flag(words));
    let policy = Policy { hint: vmem::HINT.byte(words), scope: vmem::SCOPE.byte(words), reserved };
    let (glc, dlc) = policy.coherence(info);
    (policy, glc, dlc)
}

fn buffer(inst: &mut Inst, words: u64, third: u64) -> Result<(), Problem> {
    let info = inst.info();
    let (policy, glc, dlc) = policy(info, words);
    let fields = Buffer {
        vdata: vmem::VDATA.byte(words),
        vaddr: vmem::VADDR.byte(third),
        resource: vmem::RESOURCE.byte(words) & !3,
        soffset: Operand::Sgpr(vmem::SCALAR.byte(words)),
        offset: vmem::OFFSET.get(third),
        format: (info.number >= vbuffer::FIRST_TYPED).then_some(vbuffer::FORMAT.byte(words)),
        offen: vbuffer::OFFEN.flag(words),
        idxen: vbuffer::IDXEN.flag(words),
        tfe: vbuffer::TFE.flag(words),
        policy,
        glc,
        dlc,
        ..Buffer::default()
    };
    memory::set_buffer(inst, fields)
}

fn flat(inst: &mut Inst, words: u64, third: u64) -> Result<(), Problem> {
    let (info, segment, saddr) = (inst.info(), inst.encoding.segment(), vmem::SCALAR.byte(words));
    let (policy, glc, dlc) = policy(info, words);
    let has_vaddr = info.has_address && (segment != Segment::Scratch || vflat::HAS_VADDR.flag(words));
    let fields = Flat {
        segment,
        vdst: vmem::VDATA.byte(words),
        data: vflat::DATA.byte(words),
        vaddr: has_vaddr.then_some(vmem::VADDR.byte(third)),
        saddr: (segment != Segment::Flat && saddr != NULL_CODE).then_some(saddr),
        offset: vmem::OFFSET.signed(third),
        policy,
        glc,
        dlc,
        ..Flat::default()
    };
    memory::set_flat(inst, fields)?;
    super::fits(fields.saddr.map_or(Operand::None, Operand::Sgpr), fields.address_dwords().1)
}

fn image(inst: &mut Inst, words: u64, third: u64) -> Result<(), Problem> {
    let (info, is_sample) = (inst.info(), inst.encoding == Encoding::Vsample);
    let (policy, glc, dlc) = policy(info, words);
    let mut fields = Image {
        vdata: vmem::VDATA.byte(words),
        resource: vmem::RESOURCE.byte(words) & !3,
        sampler: if is_sample { vimage::SAMPLER.byte(words) & !3 } else { 0 },
        dmask: vimage::DMASK.byte(words),
        dim: Dim::ALL[vimage::DIM.get(words) as usize],
        unorm: is_sample && vimage::UNORM.flag(words),
        r128: vimage::R128.flag(words),
        a16: vimage::A16.flag(words),
        d16: vimage::D16.flag(words),
        tfe: if is_sample { vimage::SAMPLE_TFE } else { vimage::TFE }.flag(words),
        lwe: is_sample && vimage::LWE.flag(words),
        policy,
        glc,
        dlc,
        ..Image::default()
    };
    let firsts = (third as u32).to_le_bytes().into_iter().chain([vimage::FIFTH_ADDRESS.byte(words)]);
    let sizes = fields.address_groups(info);
    for (first, size) in firsts.clone().zip(sizes) {
        super::fits(Operand::Vgpr(first), size)?;
    }
    fields.list_addresses(firsts.zip(sizes));
    memory::set_image(inst, fields)
}

impl Image {
    /// GFX12 names an address in up to five ranges of registers. These are their sizes, padded with 0.
    pub(crate) fn address_groups(&self, info: &Info) -> [u8; 5] {
        let Some(op) = info.image() else { return [0; 5] };
        match (info.opcode, op.action) {
            (Opcode::ImageBvh8IntersectRay, _) => [2, 2, 3, 3, 1],
            (Opcode::ImageBvhDualIntersectRay, _) => [2, 2, 3, 3, 2],
            (_, ImageAction::IntersectRay(pointer)) => [pointer, 1, 3, 3, if self.a16 { 0 } else { 3 }],
            _ => {
                let (count, last) = (self.address_dwords(op), if info.encoding == Encoding::Vsample { 3 } else { 4 });
                [0, 1, 2, 3, 4].map(|group| match count.saturating_sub(group) {
                    left if group == last => left,
                    left => u8::from(left > 0 && group < last),
                })
            }
        }
    }

    /// Sets the address from the first register and the size of each range.
    pub(crate) fn list_addresses(&mut self, groups: impl Iterator<Item = (u8, u8)>) {
        let registers = groups.flat_map(|(first, size)| (0..size).map(move |at| first.wrapping_add(at)));
        self.vaddr.iter_mut().zip(registers).for_each(|(listed, register)| *listed = register);
        self.nsa_dwords = (self.vaddr.len() / 4) as u8;
    }

    /// The first register of each range; 0 where there is none.
    pub(crate) fn group_starts(&self, info: &Info) -> [u8; 5] {
        let mut next = 0;
        self.address_groups(info).map(|size| {
            let first = if size > 0 { self.address(next) } else { 0 };
            next += usize::from(size);
            first
        })
    }
}
