//! The syntax of memory and export instructions.

use super::Class::{self, Sgpr, Vgpr};
use super::buffer_format::BufferFormat;
use super::immediates::Swizzle;
use super::pieces::{ExportTarget, Ranged};
use super::policy::{caches, policy};
use super::{Number, OperandSlot, Source, Visitor, names};
use crate::decode::dwords;
use crate::{Buffer, Ds, Export, Flat, Format, Generation, Info, Opcode, Operand, Segment, Smem, sgpr};

/// What an offset of GFX12 can hold.
const SIGNED_24_BITS: std::ops::RangeInclusive<i32> = -(1 << 23)..=(1 << 23) - 1;

pub(super) fn flags<const N: usize>(flags: [(&'static str, &mut bool); N], v: &mut impl Visitor) {
    for (name, value) in flags {
        v.flag(name, value);
    }
}

fn or_off(class: Class, dwords: u8) -> OperandSlot {
    OperandSlot { optional: true, ..OperandSlot::registers(class, dwords) }
}

pub(super) fn scalar(info: &Info, smem: &mut Smem, literal: &mut u32, v: &mut impl Visitor) {
    use Opcode::*;
    if info.generation == Generation::Gfx7 {
        return scalar_read(info, smem, literal, v);
    }
    let is_gfx12 = info.generation == Generation::Gfx12;
    let range = if is_gfx12 { SIGNED_24_BITS } else { -(1 << 20)..=(1 << 20) - 1 };
    let mut offset = Ranged { value: smem.offset, style: Number::hex(range) };
    if matches!(
        info.opcode,
        SPrefetchInst | SPrefetchInstPcRel | SPrefetchData | SPrefetchDataPcRel | SBufferPrefetchData
    ) {
        v.registers(Sgpr, &mut smem.base, if info.has_address { info.base_dwords() } else { 0 });
        v.piece(&mut offset);
        smem.offset = offset.value;
        v.registers(Sgpr, &mut smem.soffset, 1);
        return data_as_number(smem, v);
    }
    let has_register = smem.soffset != sgpr::NULL || smem.offset == 0 && !is_gfx12;
    let has_both = info.has_address && v.named("offset", &mut offset, has_register && (smem.offset != 0 || is_gfx12));
    if info.access().is_some() && is_gfx12 {
        (smem.glc, smem.dlc) = policy(info, &mut smem.policy, v);
        v.require(smem.policy.hint < 4, "a scalar load cannot have this hint");
    } else if info.access().is_some() {
        flags([("glc", &mut smem.glc), ("dlc", &mut smem.dlc)], v);
    }
    if matches!(info.opcode, SAtcProbe | SAtcProbeBuffer) {
        data_as_number(smem, v);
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

/// A probe has its permissions, and a prefetch its length, in place of a register.
fn data_as_number(smem: &mut Smem, v: &mut impl Visitor) {
    let style = Number { hex: smem.data > 64, ..Number::decimal(0..=0x7f) };
    let mut number = Ranged { value: smem.data.into(), style };
    v.piece(&mut number);
    smem.data = number.value as u8;
}

/// GFX7's SMRD, whose offset is a register or a count of dwords.
fn scalar_read(info: &Info, smem: &mut Smem, literal: &mut u32, v: &mut impl Visitor) {
    v.registers(Sgpr, &mut smem.data, info.data_dwords());
    if !info.has_address {
        return;
    }
    v.registers(Sgpr, &mut smem.base, info.base_dwords());
    if v.looks_like(0, names::starts_register, smem.soffset != sgpr::NULL) {
        return v.registers(Sgpr, &mut smem.soffset, 1);
    }
    let dwords = if smem.has_literal { *literal } else { smem.offset as u32 / 4 };
    let mut source = Source { operand: Operand::Literal, literal: dwords, ..Source::default() };
    if v.looks_like(0, |_| true, true) {
        v.source(&mut source, OperandSlot::registers(Class::Literal, 1));
    }
    *literal = source.literal;
    (smem.soffset, smem.offset, smem.has_literal) = (sgpr::NULL, (*literal << 2) as i32, *literal > 0xff);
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
    if info.generation != Generation::Gfx12 {
        v.flag("gds", &mut ds.gds);
    }
    v.registers(Vgpr, &mut ds.vdst, dwords(info.dst));
    v.registers(Vgpr, &mut ds.addr, info.has_address.into());
    let [first, second] =
        if info.swaps_data() { [&mut ds.data1, &mut ds.data0] } else { [&mut ds.data0, &mut ds.data1] };
    v.registers(Vgpr, first, dwords(info.src[0]));
    v.registers(Vgpr, second, dwords(info.src[1]));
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
    if info.generation == Generation::Gfx7 {
        v.flag("addr64", &mut buffer.addr64);
    }
    let is_gfx12 = info.generation == Generation::Gfx12;
    let mut offset = (buffer.offset << 8) as i32 >> 8;
    v.number("offset", &mut offset, Number::decimal(if is_gfx12 { SIGNED_24_BITS } else { 0..=0xfff }));
    buffer.offset = offset as u32 & 0xff_ffff;
    caches(info, &mut buffer.policy, [&mut buffer.glc, &mut buffer.slc, &mut buffer.dlc], v);
    if info.is_load() && buffer.format.is_none() && !is_gfx12 {
        v.flag("lds", &mut buffer.lds);
    }
    v.flag("tfe", &mut buffer.tfe);

    if !buffer.lds {
        v.registers(Vgpr, &mut buffer.vdata, info.data_dwords() + u8::from(buffer.tfe));
    }
    let address_dwords = buffer.address_dwords();
    let mut vaddr = (address_dwords > 0).then_some(buffer.vaddr);
    v.optional_registers(
        &mut vaddr,
        OperandSlot { optional: address_dwords == 0, ..or_off(Vgpr, address_dwords.max(1)) },
    );
    v.require(vaddr.is_none() || address_dwords > 0, "an address register needs idxen or offen");
    buffer.vaddr = vaddr.unwrap_or(0);
    v.registers(Sgpr, &mut buffer.resource, 4);
    v.operand(&mut buffer.soffset, OperandSlot::registers(if is_gfx12 { Sgpr } else { Class::InlineScalar }, 1));
}

pub(super) fn flat(info: &Info, flat: &mut Flat, v: &mut impl Visitor) {
    let (segmented, is_scratch) = (flat.segment != Segment::Flat, flat.segment == Segment::Scratch);
    let has_operands = info.access().is_some();
    match info.generation {
        Generation::Gfx10 if flat.ignored_offset_bit => {
            v.number("offset", &mut (flat.offset + 2048), Number::decimal(0..=4095))
        }
        Generation::Gfx10 => {
            v.number("offset", &mut flat.offset, Number::decimal(if segmented { -2048 } else { 0 }..=2047))
        }
        Generation::Gfx12 if has_operands => v.number("offset", &mut flat.offset, Number::decimal(SIGNED_24_BITS)),
        _ => {}
    }
    caches(info, &mut flat.policy, [&mut flat.glc, &mut flat.slc, &mut flat.dlc], v);
    if info.is_load() && info.generation == Generation::Gfx10 {
        v.flag("lds", &mut flat.lds);
    }
    if !has_operands {
        return;
    }

    if !flat.lds && (flat.glc || !info.is_atomic()) {
        v.registers(Vgpr, &mut flat.vdst, info.dst.dwords(v.dialect().wave));
    }
    if info.has_address {
        // The size of the address depends on an operand that comes after it.
        let ahead = 1 + usize::from(info.src[0] != Format::None);
        let has_base = segmented && v.looks_like(ahead, |word| word != "off", flat.saddr.is_some());
        let slot = OperandSlot::registers(Vgpr, if is_scratch || has_base { 1 } else { 2 });
        v.optional_registers(&mut flat.vaddr, OperandSlot { optional: is_scratch, ..slot });
    }
    v.registers(Vgpr, &mut flat.data, dwords(info.src[0]));
    if segmented {
        v.optional_registers(&mut flat.saddr, or_off(Sgpr, if is_scratch { 1 } else { 2 }));
        let has_both = is_scratch && flat.vaddr.is_some() && flat.saddr.is_some();
        v.require(!has_both || info.generation == Generation::Gfx12, "one of the two addresses must be off");
        v.require(flat.saddr.map(Operand::Sgpr) != Some(Operand::NULL), "write off, not null");
    }
}

pub(super) fn export(export: &mut Export, v: &mut impl Visitor) {
    v.flag("done", &mut export.done);
    if v.dialect().generation() == Generation::Gfx12 {
        v.flag("row_en", &mut export.by_row);
    } else {
        flags([("compr", &mut export.compressed), ("vm", &mut export.valid_mask)], v);
    }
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
