//! The fields of memory, image and export instructions.

use super::{Problem, dwords, fits};
use crate::Operand::{Sgpr, Vgpr};
use crate::layout::{buffer, ds, exp, flat, mimg, smem};
use crate::{
    AtomicOp, Buffer, Dim, Ds, Encoding, Export, Fields, Flat, Generation, Image, ImageAction, Info, Inst,
    MemoryAction, Operand, ScalarBase, Segment, Smem, sgpr,
};

impl Info {
    /// The size of an operand that holds both the data and the result.
    #[inline]
    pub(crate) fn data_dwords(&self) -> u8 {
        dwords(self.dst).max(dwords(self.src[0]))
    }

    #[inline]
    pub(crate) fn base_dwords(&self) -> u8 {
        if self.base == ScalarBase::Resource { 4 } else { 2 }
    }

    pub fn is_atomic(&self) -> bool {
        self.access().is_some_and(|access| matches!(access.action, MemoryAction::Atomic(_)))
            || self.image().is_some_and(|op| matches!(op.action, ImageAction::Atomic(_)))
    }

    /// GFX12's `ds_cmpstore` names the new value first. [`Ds`] has it second on every generation.
    pub(crate) fn swaps_data(&self) -> bool {
        self.generation == Generation::Gfx12
            && self.encoding == Encoding::Ds
            && self.access().is_some_and(|access| access.action == MemoryAction::Atomic(AtomicOp::CompareSwap))
    }

    #[inline]
    pub(crate) fn is_load(&self) -> bool {
        self.access().is_some_and(|access| access.action == MemoryAction::Load)
    }
}

#[inline]
pub(super) fn scalar(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let fields = Smem {
        data: smem::DATA.byte(words),
        base: smem::BASE.byte(words) * 2,
        soffset: smem::SOFFSET.byte(words),
        offset: smem::OFFSET.signed(words),
        glc: smem::GLC.flag(words),
        dlc: smem::DLC.flag(words),
        ..Smem::default()
    };
    set_scalar(inst, fields)
}

#[inline]
pub(super) fn set_scalar(inst: &mut Inst, fields: Smem) -> Result<(), Problem> {
    let info = inst.info();
    inst.fields = Fields::Smem(fields);
    fits(Sgpr(fields.data), info.data_dwords())?;
    fits(Sgpr(fields.base), info.base_dwords())
}

#[inline]
pub(super) fn data_share(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    let fields = Ds {
        vdst: ds::VDST.byte(words),
        addr: ds::ADDR.byte(words),
        data0: ds::DATA0.byte(words),
        data1: ds::DATA1.byte(words),
        offset: ds::OFFSET.get(words) as u16,
        gds: ds::GDS.flag(words),
    };
    inst.fields = Fields::Ds(fields);
    fits(Vgpr(fields.vdst), dwords(info.dst))?;
    fits(Vgpr(fields.data0), dwords(info.src[0]))?;
    fits(Vgpr(fields.data1), dwords(info.src[1]))
}

#[inline]
pub(super) fn buffer(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    let typed = inst.encoding == Encoding::Mtbuf;
    let fields = Buffer {
        vdata: buffer::VDATA.byte(words),
        vaddr: buffer::VADDR.byte(words),
        resource: buffer::RESOURCE.byte(words) * 4,
        soffset: Operand::from_code(buffer::SOFFSET.get(words)),
        offset: buffer::OFFSET.get(words),
        format: typed.then_some(buffer::FORMAT.byte(words)),
        offen: buffer::OFFEN.flag(words),
        idxen: buffer::IDXEN.flag(words),
        glc: buffer::GLC.flag(words),
        slc: buffer::SLC.flag(words),
        dlc: buffer::DLC.flag(words),
        lds: !typed && buffer::LDS.flag(words) && info.is_load(),
        tfe: buffer::TFE.flag(words),
        ..Buffer::default()
    };
    set_buffer(inst, fields)
}

#[inline]
pub(super) fn set_buffer(inst: &mut Inst, fields: Buffer) -> Result<(), Problem> {
    let info = inst.info();
    inst.fields = Fields::Buffer(fields);
    if info.has_address && matches!(fields.soffset, Operand::None | Operand::Literal) {
        return Err(Problem::ReservedOperand);
    }
    fits(Vgpr(fields.vdata), info.data_dwords() + u8::from(fields.tfe))?;
    fits(Vgpr(fields.vaddr), fields.address_dwords())
}

impl Flat {
    /// The sizes of `vaddr` and of `saddr`.
    #[inline]
    pub fn address_dwords(&self) -> (u8, u8) {
        match self.segment {
            Segment::Scratch => (1, 1),
            _ if self.saddr.is_some() => (1, 2),
            _ => (2, 2),
        }
    }
}

#[inline]
pub(super) fn flat(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    let saddr = flat::SADDR.byte(words);
    let segmented = inst.encoding != Encoding::Flat;
    let has_vaddr = info.has_address && (inst.encoding != Encoding::Scratch || saddr == sgpr::NULL);
    let fields = Flat {
        segment: inst.encoding.segment(),
        vdst: flat::VDST.byte(words),
        data: flat::DATA.byte(words),
        vaddr: has_vaddr.then_some(flat::VADDR.byte(words)),
        saddr: (segmented && saddr != sgpr::NULL && saddr != flat::NO_REGISTERS).then_some(saddr),
        offset: if segmented { flat::OFFSET.signed(words) } else { flat::UNSIGNED_OFFSET.get(words) as i32 },
        ignored_offset_bit: !segmented && flat::OFFSET.signed(words) < 0,
        glc: flat::GLC.flag(words),
        slc: flat::SLC.flag(words),
        dlc: flat::DLC.flag(words),
        lds: flat::LDS.flag(words) && info.is_load(),
        ..Flat::default()
    };
    set_flat(inst, fields)
}

#[inline]
pub(super) fn set_flat(inst: &mut Inst, fields: Flat) -> Result<(), Problem> {
    let info = inst.info();
    inst.fields = Fields::Flat(fields);
    fits(Vgpr(fields.vdst), dwords(info.dst))?;
    fits(Vgpr(fields.data), dwords(info.src[0]))?;
    fits(fields.vaddr.map_or(Operand::None, Vgpr), fields.address_dwords().0)
}

pub(super) fn image(inst: &mut Inst, words: u64, bytes: &[u8]) -> Result<(), Problem> {
    let mut fields = Image {
        vdata: mimg::VDATA.byte(words),
        nsa_dwords: mimg::NSA.byte(words),
        resource: mimg::RESOURCE.byte(words) * 4,
        sampler: mimg::SAMPLER.byte(words) * 4,
        dmask: mimg::DMASK.byte(words),
        dim: Dim::ALL[mimg::DIM.get(words) as usize],
        unorm: mimg::UNORM.flag(words),
        glc: mimg::GLC.flag(words),
        slc: mimg::SLC.flag(words),
        dlc: mimg::DLC.flag(words),
        r128: mimg::R128.flag(words),
        a16: mimg::A16.flag(words),
        d16: mimg::D16.flag(words),
        tfe: mimg::TFE.flag(words),
        lwe: mimg::LWE.flag(words),
        ..Image::default()
    };
    fields.vaddr[0] = mimg::VADDR.byte(words);
    let header = usize::from(inst.size);
    inst.size += 4 * fields.nsa_dwords;
    if let Some(listed) = bytes.get(header..inst.size.into()) {
        fields.vaddr[1..=listed.len()].copy_from_slice(listed);
    }
    set_image(inst, fields)
}

pub(super) fn set_image(inst: &mut Inst, fields: Image) -> Result<(), Problem> {
    inst.fields = Fields::Image(fields);
    let is_ray = inst.info().image().is_some_and(|op| matches!(op.action, ImageAction::IntersectRay(_)));
    fits(Sgpr(fields.resource), if fields.r128 || is_ray { 4 } else { 8 })
}

#[inline]
pub(super) fn export(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    inst.fields = Fields::Export(Export {
        target: exp::TARGET.byte(words),
        enable: exp::ENABLE.byte(words),
        src: exp::SRC.get(words).to_le_bytes(),
        compressed: exp::COMPRESSED.flag(words),
        done: exp::DONE.flag(words),
        valid_mask: exp::VALID_MASK.flag(words),
        by_row: false,
    });
    Ok(())
}
