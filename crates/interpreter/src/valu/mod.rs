//! The vector ALU: fetches each lane's sources through their modifiers, and writes the result back.

mod float;
mod integer;
mod lanes;

use std::array::from_fn;

use rdna_recomp_decoder::{
    Condition, Encoding, Extension, Format, Inst, Modifiers, Opcode, Operand, OutputModifier, Special, Unused,
};

use crate::bits::{bit, field, ones, signed};
use crate::compare::{holds, integer};
use crate::guest::Bytes;
use crate::machine::{Machine, NO_MEANING, Outcome};
use crate::number::{Arithmetic, F16, F32, F64, Float};
use crate::wave::Wave;

/// The operands of one lane, or of one half of it in a packed instruction.
struct Lane<'a> {
    wave: &'a Wave,
    inst: &'a Inst,
    number: u32,
    sources: [u64; 3],
    /// The bit that goes to the instruction's `sdst`.
    carry_out: bool,
}

impl Machine<'_> {
    pub fn vector_alu(&mut self, inst: &Inst) -> Outcome {
        let mut inst = *inst;
        if inst.src[0] == Operand::Special(Special::LdsDirect) {
            (inst.src[0], inst.literal) = (Operand::Literal, self.lds_direct());
        }
        match inst.opcode {
            Opcode::VNop | Opcode::VPipeflush | Opcode::VClrexcp => Ok(()),
            Opcode::VIllegal => Err(NO_MEANING),
            _ => match self.wave.move_across(&mut inst) {
                true => Ok(()),
                false => self.wave.each_lane(&inst),
            },
        }
    }

    fn lds_direct(&self) -> u32 {
        let (address, kind) = (field(self.wave.m0(), 0, 16), field(self.wave.m0(), 16, 3));
        let bytes = 1 << (kind & 3).min(2);
        let value = self.lds.load(address.into(), bytes) as u64;
        if bit(kind, 2) { signed(value, 8 * bytes) as u32 } else { value as u32 }
    }
}

impl Wave {
    fn each_lane(&mut self, inst: &Inst) -> Outcome {
        let info = inst.info();
        let moved = self.moved_source(inst);
        let (mut compared, mut carries) = (0, 0);
        for number in self.active_lanes() {
            let first = match &moved {
                Some(moved) => moved[number as usize].map(u64::from),
                None => Some(self.fetch(inst, 0, number)),
            };
            let Some(first) = first else { continue };
            let raw = [first, self.fetch(inst, 1, number), self.fetch(inst, 2, number)];
            let sources = from_fn(|index| modify_source(inst, index, raw[index]));
            let mut lane = Lane { wave: self, inst, number, sources, carry_out: false };
            if let Some(condition) = info.condition() {
                compared |= u64::from(lane.compare(condition)) << number;
                continue;
            }
            let result = lane.result().ok_or(NO_MEANING)?;
            carries |= u64::from(lane.carry_out) << number;
            self.write_lane(inst, number, result);
        }
        self.write(inst.dst, Format::Mask, compared);
        self.write(inst.sdst, Format::Mask, carries);
        Ok(())
    }

    /// A source as it lies in its registers. Of a mask, this lane's bit.
    fn fetch(&self, inst: &Inst, index: usize, lane: u32) -> u64 {
        match (inst.src[index], inst.source_format(index)) {
            (Operand::None, _) => 0,
            (Operand::Vgpr(first), format) => self.vector(first, format.bits().div_ceil(32), lane) as u64,
            (operand, Format::Mask) => self.read(inst, operand, Format::Mask) >> lane & 1,
            (operand, format) => self.read(inst, operand, format),
        }
    }

    fn write_lane(&mut self, inst: &Inst, lane: u32, result: u128) {
        let Operand::Vgpr(first) = inst.dst else { return };
        let width = if inst.opcode == Opcode::VSatPkU8I16 { 32 } else { inst.info().dst.bits() };
        if let Extension::Sdwa(sdwa) = inst.extension() {
            let (start, size) = sdwa.dst_sel.offset_and_width();
            let part = result as u64 & ones(size.min(width));
            match sdwa.dst_unused {
                Unused::Pad => self.set_vgpr(first.into(), lane, (part << start) as u32),
                Unused::SignExtend => self.set_vgpr(first.into(), lane, (signed(part, size) << start) as u32),
                Unused::Preserve => self.set_vgpr_field(first.into(), lane, (start, size), part as u32),
            }
        } else if width == 16 {
            let high = inst.opcode == Opcode::VFmaMixhiF16 || bit(inst.modifiers().op_sel, 3);
            self.set_vgpr_field(first.into(), lane, (if high { 16 } else { 0 }, 16), result as u32);
        } else {
            self.set_vector(first, width / 32, lane, result);
        }
    }
}

/// Picks the part of a source that the instruction selects, and applies `abs` and `neg`.
fn modify_source(inst: &Inst, index: usize, mut value: u64) -> u64 {
    let Modifiers { abs, neg, neg_hi, op_sel, op_sel_hi, .. } = inst.modifiers();
    let has = |mask: u8| bit(mask, index as u32);
    let half = |high: bool| value >> if high { 16 } else { 0 } & 0xffff;
    let format = inst.source_format(index);
    match inst.extension() {
        Extension::Sdwa(sdwa) if index < 2 => {
            let (start, size) = sdwa.src_sel[index].offset_and_width();
            value = value >> start & ones(size);
            if sdwa.sext[index] {
                value = signed(value, size) as u64 & ones(32);
            }
        }
        _ if is_packed(format) && inst.encoding == Encoding::Vop3p => {
            let negations =
                if format.is_float() { u64::from(has(neg)) << 15 | u64::from(has(neg_hi)) << 31 } else { 0 };
            return (half(has(op_sel)) | half(has(op_sel_hi)) << 16) ^ negations;
        }
        _ if format.bits() == 16 => value = half(has(op_sel)),
        _ => {}
    }
    let signs = match layout(format) {
        Some(_) if is_packed(format) => 0x8000_8000,
        Some(float) => float.sign(),
        None if matches!(inst.opcode, Opcode::VMovB32 | Opcode::VCndmaskB32) => F32.sign(),
        None => 0,
    };
    value &= ones(format.bits()) & if has(abs) { !signs } else { !0 };
    if has(neg) { value ^ signs } else { value }
}

fn is_packed(format: Format) -> bool {
    format.bits() == 32 && element_bits(format) == 16
}

fn element_bits(format: Format) -> u32 {
    use Format::*;
    if matches!(format, I16x2 | U16x2 | F16x2) { 16 } else { format.bits() }
}

fn layout(format: Format) -> Option<Float> {
    match format {
        Format::F16 | Format::F16x2 => Some(F16),
        Format::F32 => Some(F32),
        Format::F64 => Some(F64),
        _ => None,
    }
}

impl Lane<'_> {
    /// The arithmetic of an operand format. Others get that of `f32`.
    fn arithmetic(&self, format: Format) -> Arithmetic {
        Arithmetic::new(layout(format).unwrap_or(F32), self.wave.mode)
    }

    fn float(&self, index: usize) -> f64 {
        self.arithmetic(self.inst.source_format(index)).read(self.sources[index])
    }

    fn integer(&self, index: usize) -> i128 {
        let format = self.inst.source_format(index);
        integer(self.sources[index], element_bits(format), format)
    }

    fn compare(&self, condition: Condition) -> bool {
        match layout(self.inst.source_format(0)) {
            Some(float) if condition == Condition::Class => bit(self.sources[1], float.class(self.sources[0])),
            Some(_) => holds(condition, self.float(0).partial_cmp(&self.float(1))),
            None => holds(condition, Some(self.integer(0).cmp(&self.integer(1)))),
        }
    }

    fn result(&mut self) -> Option<u128> {
        let info = self.inst.info();
        if info.dst.bits() > 64 {
            return Some(self.wide_sums_of_differences());
        }
        if !(is_packed(info.dst) && is_packed(info.src[0])) {
            return self.element().map(u128::from);
        }
        let pairs = self.sources;
        [0, 16].into_iter().try_fold(0, |result, start| {
            self.sources = pairs.map(|pair| pair >> start & 0xffff);
            Some(result | u128::from(self.element()? & 0xffff) << start)
        })
    }

    fn element(&mut self) -> Option<u64> {
        let bits = self.integer_operation().or_else(|| self.float_operation())?;
        let format = self.inst.info().dst;
        if !format.is_float() {
            return Some(bits);
        }
        let Modifiers { omod, clamp, .. } = self.inst.modifiers();
        let scale = match omod {
            OutputModifier::None => 0,
            OutputModifier::Mul2 => 1,
            OutputModifier::Mul4 => 2,
            OutputModifier::Div2 => -1,
        };
        let modify = |bits| self.arithmetic(format).modify(bits, scale, clamp);
        Some(if is_packed(format) { modify(bits & 0xffff) | modify(bits >> 16) << 16 } else { modify(bits) })
    }
}
