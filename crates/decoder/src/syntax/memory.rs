//! The syntax of memory, image and export instructions.

use super::Class::{self, Sgpr, Vgpr};
use super::immediates::Swizzle;
use super::pieces::{AddressList, BufferFormat, ExportTarget, Ranged};
use super::{Number, Slot, Visitor, names};
use crate::decode::dwords;
use crate::{
    Buffer, Dim, Ds, Encoding, Export, Flat, Format, Image, ImageAction, Info, MemoryAction, Opcode, Operand, Smem,
    sgpr,
};

fn flags<const N: usize>(flags: [(&'static str, &mut bool); N], v: &mut impl Visitor) {
    for (name, value) in flags {
        v.flag(name, value);
    }
}

fn or_off(class: Class, dwords: u8) -> Slot {
    Slot { optional: true, ..Slot::registers(class, dwords) }
}

pub(super) fn scalar(info: &Info, smem: &mut Smem, v: &mut impl Visitor) {
    let mut offset = Ranged { value: smem.offset, style: Number::hex(-(1 << 20)..=(1 << 20) - 1) };
    let has_register = smem.soffset != sgpr::NULL || smem.offset == 0;
    let has_both = info.has_address && v.named("offset", &mut offset, has_register && smem.offset != 0);
    if info.access().is_some() {
        flags([("glc", &mut smem.glc), ("dlc", &mut smem.dlc)], v);
    }
    if matches!(info.opcode, Opcode::SAtcProbe | Opcode::SAtcProbeBuffer) {
        let style = Number { hex: smem.data > 64, ..Number::decimal(0..=0x7f) };
        let mut permissions = Ranged { value: smem.data.into(), style };
        v.piece(&mut permissions);
        smem.data = permissions.value as u8;
    }
    v.registers(Sgpr, &mut smem.data, info.data_dwords());
    if !info.has_address {
        return;
    }
    v.registers(Sgpr, &mut smem.base, info.base_dwords());
    if has_both || v.looks_like(0, names::starts_register, has_register) {
        v.registers(Sgpr, &mut smem.soffset, 1);
    } else {
        smem.soffset = sgpr::NULL;
        if v.looks_like(0, |_| true, true) {
            v.piece(&mut offset);
        }
    }
    smem.offset = offset.value;
}

pub(super) fn data_share(info: &Info, ds: &mut Ds, v: &mut impl Visitor) {
    if info.opcode == Opcode::DsNop {
        return;
    }
    if info.access().is_some_and(|access| access.pair_stride.is_some()) {
        let mut offsets = ds.pair_offsets();
        for (name, offset) in ["offset0", "offset1"].into_iter().zip(&mut offsets) {
            v.number(name, offset, Number::decimal(0..=0xff));
        }
        ds.offset = u16::from_le_bytes(offsets);
    } else if info.opcode == Opcode::DsSwizzleB32 {
        let present = ds.offset != 0;
        v.named("offset", &mut Swizzle(&mut ds.offset), present);
    } else {
        v.number("offset", &mut ds.offset, Number::decimal(0..=0xffff));
    }
    v.flag("gds", &mut ds.gds);
    v.registers(Vgpr, &mut ds.vdst, dwords(info.dst));
    v.registers(Vgpr, &mut ds.addr, info.has_address.into());
    v.registers(Vgpr, &mut ds.data0, dwords(info.src[0]));
    v.registers(Vgpr, &mut ds.data1, dwords(info.src[1]));
}

pub(super) fn buffer(info: &Info, buffer: &mut Buffer, v: &mut impl Visitor) {
    if !info.has_address {
        return;
    }
    if let Some(format) = &mut buffer.format {
        let present = *format != BufferFormat::DEFAULT;
        v.named("format", &mut BufferFormat(format), present);
    }
    flags([("idxen", &mut buffer.idxen), ("offen", &mut buffer.offen)], v);
    v.number("offset", &mut buffer.offset, Number::decimal(0..=0xfff));
    flags([("glc", &mut buffer.glc), ("slc", &mut buffer.slc), ("dlc", &mut buffer.dlc)], v);
    if info.is_load() && buffer.format.is_none() {
        v.flag("lds", &mut buffer.lds);
    }
    v.flag("tfe", &mut buffer.tfe);

    if !buffer.lds {
        v.registers(Vgpr, &mut buffer.vdata, info.data_dwords() + u8::from(buffer.tfe));
    }
    let address_dwords = u8::from(buffer.idxen) + u8::from(buffer.offen);
    let mut vaddr = (address_dwords > 0).then_some(buffer.vaddr);
    v.optional_registers(&mut vaddr, Slot { optional: address_dwords == 0, ..or_off(Vgpr, address_dwords.max(1)) });
    v.require(vaddr.is_none() || address_dwords > 0, "an address register needs idxen or offen");
    buffer.vaddr = vaddr.unwrap_or(0);
    v.registers(Sgpr, &mut buffer.resource, 4);
    v.operand(&mut buffer.soffset, Slot::registers(Class::InlineScalar, 1));
}

pub(super) fn flat(info: &Info, flat: &mut Flat, v: &mut impl Visitor) {
    let segmented = info.encoding != Encoding::Flat;
    v.number("offset", &mut flat.offset, Number::decimal(if segmented { -2048 } else { 0 }..=2047));
    flags([("glc", &mut flat.glc), ("slc", &mut flat.slc), ("dlc", &mut flat.dlc)], v);
    if info.is_load() {
        v.flag("lds", &mut flat.lds);
    }

    let is_atomic = info.access().is_some_and(|access| matches!(access.action, MemoryAction::Atomic(_)));
    if !flat.lds && (flat.glc || !is_atomic) {
        v.registers(Vgpr, &mut flat.vdst, dwords(info.dst));
    }
    let is_scratch = info.encoding == Encoding::Scratch;
    if info.has_address {
        // The size of the address depends on an operand that comes after it.
        let ahead = 1 + usize::from(info.src[0] != Format::None);
        let has_base = segmented && v.looks_like(ahead, |word| word != "off", flat.saddr.is_some());
        let slot = Slot::registers(Vgpr, if is_scratch || has_base { 1 } else { 2 });
        v.optional_registers(&mut flat.vaddr, Slot { optional: is_scratch, ..slot });
    }
    v.registers(Vgpr, &mut flat.data, dwords(info.src[0]));
    if segmented {
        v.optional_registers(&mut flat.saddr, or_off(Sgpr, if is_scratch { 1 } else { 2 }));
        v.require(!is_scratch || flat.vaddr.is_none() || flat.saddr.is_none(), "one of the two addresses must be off");
        v.require(flat.saddr.map(Operand::Sgpr) != Some(Operand::NULL), "write off, not null");
    }
}

pub(super) fn image(info: &Info, image: &mut Image, v: &mut impl Visitor) {
    let Some(op) = info.image() else { return };
    let is_ray = matches!(op.action, ImageAction::IntersectRay(_));
    if is_ray {
        (image.dmask, image.unorm, image.r128) = (0xf, true, true);
        v.flag("a16", &mut image.a16);
    } else {
        v.number("dmask", &mut image.dmask, Number::hex(0..=0xf));
        let has_dim = v.choice("dim", &mut image.dim, &Dim::ALL, &names::DIMS);
        v.require(has_dim, "expected a dimension, such as dim:SQ_RSRC_IMG_2D");
        flags([("unorm", &mut image.unorm), ("glc", &mut image.glc), ("slc", &mut image.slc)], v);
        flags([("dlc", &mut image.dlc), ("r128", &mut image.r128), ("a16", &mut image.a16)], v);
        flags([("tfe", &mut image.tfe), ("lwe", &mut image.lwe), ("d16", &mut image.d16)], v);
    }

    // LLVM counts a status dword for `tfe` alone.
    let (mut data_dwords, mut count) = (Image { lwe: false, ..*image }.data_dwords(op), image.address_dwords(op));
    // For an atomic whose DMASK fits none of its forms, it shows the operands of the smallest.
    if let ImageAction::Atomic(atomic) = op.action {
        let operands = 1 + u8::from(matches!(atomic, crate::AtomicOp::CompareSwap | crate::AtomicOp::FCompareSwap));
        if !(operands..=2 * operands + 1).contains(&data_dwords) {
            (data_dwords, count) = (operands, if image.nsa_dwords > 0 { count } else { 1 });
        }
    }
    v.registers(Vgpr, &mut image.vdata, data_dwords);
    if v.looks_like(0, |word| word == "[", image.nsa_dwords > 0) {
        v.piece(&mut AddressList { image, count });
    } else {
        v.registers(Vgpr, &mut image.vaddr[0], count);
    }
    v.registers(Sgpr, &mut image.resource, if is_ray { 4 } else { 8 });
    if op.has_sampler() {
        v.registers(Sgpr, &mut image.sampler, 4);
    }
}

pub(super) fn export(export: &mut Export, v: &mut impl Visitor) {
    flags([("done", &mut export.done), ("compr", &mut export.compressed), ("vm", &mut export.valid_mask)], v);
    v.piece(&mut ExportTarget(&mut export.target));
    v.no_comma();
    for component in 0..4 {
        let index = if export.compressed { component / 2 } else { component };
        let mut register = (export.enable >> component & 1 != 0).then_some(export.src[index]);
        v.optional_registers(&mut register, or_off(Vgpr, 1));
        if let Some(register) = register {
            let repeats = export.compressed && component % 2 == 1 && export.enable >> (component - 1) & 1 != 0;
            v.require(!repeats || export.src[index] == register, "a compressed export names each register twice");
            export.src[index] = register;
            export.enable |= 1 << component;
        }
    }
}
