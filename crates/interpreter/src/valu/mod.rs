//! The vector ALU: fetches each lane's sources through their modifiers, and writes the result back.

mod float;
mod integer;
mod lanes;
mod small;

use std::array::from_fn;

use rdna_recomp_decoder::{
    Condition, Extension, Format, Generation, Info, Inst, Modifiers, Opcode, Operand, OutputModifier, Special, Unused,
};

use crate::bits::{bit, field, ones, set_bits, signed};
use crate::compare::{holds, integer};
use crate::guest::Bytes;
use crate::machine::{Machine, NO_MEANING, Outcome};
use crate::number::{Arithmetic, F16, F32, F64, Float};
use crate::wave::{MAX_LANES, Wave};

/// How to read one element of an operand.
#[derive(Clone, Copy)]
struct Type {
    bits: u32,
    signed: bool,
    /// For an operand that is not a float, that of `f32`.
    math: Arithmetic,
}

const RESULT: usize = 3;

/// The operands of one lane, or of one half of it in a packed instruction.
struct Lane<'a> {
    wave: &'a Wave,
    inst: &'a Inst,
    info: &'static Info,
    modifiers: Modifiers,
    /// Those of the sources, and then that of the result.
    types: [Type; 4],
    number: u32,
    sources: [u64; 3],
    /// The outcome of a compare, or a carry.
    mask_bit: bool,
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
            _ if inst.info().dst.is_tile() => self.wave.multiply_matrices(&inst),
            _ if inst.info().is_uniform => self.wave.once(&inst),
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
    /// A vector operation on scalars.
    fn once(&mut self, inst: &Inst) -> Outcome {
        let (info, mut lane) = (inst.info(), Lane::new(self, inst));
        for index in 0..info.src_count.into() {
            let mut value = [self.fetch(inst, index, 0)];
            modify_source(inst, index, &mut value);
            lane.sources[index] = value[0];
        }
        match info.condition() {
            Some(condition) => self.scc = lane.compare(condition),
            None => {
                let result = lane.result().ok_or(NO_MEANING)? as u64;
                self.write(inst.dst, Format::B32, result & ones(info.dst.bits()));
            }
        }
        Ok(())
    }

    /// VOPD: both operations read before either writes.
    pub fn dual(&mut self, inst: &Inst) -> Outcome {
        let [first, second] = inst.operations().ok_or(NO_MEANING)?;
        for (operation, (lanes, results, _)) in [(first, self.results(&first)?), (second, self.results(&second)?)] {
            self.write_lanes(&operation, lanes, &results);
        }
        Ok(())
    }

    fn each_lane(&mut self, inst: &Inst) -> Outcome {
        let (info, (lanes, results, mask)) = (inst.info(), self.results(inst)?);
        self.write_lanes(inst, lanes, &results);
        if info.carry_out || info.copies_exec() {
            self.write(inst.sdst, Format::Mask, mask);
        }
        if !info.carry_out {
            self.write(inst.dst, Format::Mask, mask);
        }
        Ok(())
    }

    /// The lanes to write, what each gets, and the mask of outcomes or carries.
    fn results(&self, inst: &Inst) -> Outcome<(u64, [u128; MAX_LANES], u64)> {
        let info = inst.info();
        let moved = self.moved_source(inst);
        let lanes = moved.as_ref().map_or(self.exec(), |(lanes, _)| *lanes);
        let mut sources = [[0; MAX_LANES]; 3];
        for (index, values) in sources.iter_mut().enumerate().take(info.src_count.into()) {
            match &moved {
                Some((_, moved)) if index == Self::moved_index(inst) => *values = *moved,
                _ => self.fetch_lanes(inst, index, lanes, values),
            }
            modify_source(inst, index, &mut values[..self.lanes as usize]);
        }

        let (mut lane, condition) = (Lane::new(self, inst), info.condition());
        let (mut results, mut mask) = ([0; MAX_LANES], 0);
        for number in set_bits(lanes) {
            (lane.number, lane.sources) = (number, from_fn(|index| sources[index][number as usize]));
            match condition {
                Some(condition) => lane.mask_bit = lane.compare(condition),
                None => results[number as usize] = lane.result().ok_or(NO_MEANING)?,
            }
            mask |= u64::from(lane.mask_bit) << number;
        }
        Ok((lanes, results, mask))
    }

    fn fetch_lanes(&self, inst: &Inst, index: usize, lanes: u64, values: &mut [u64; MAX_LANES]) {
        match (inst.src[index], inst.source_format(index)) {
            (Operand::Vgpr(first), format) if format.bits() <= 32 => {
                set_bits(lanes).for_each(|lane| values[lane as usize] = self.vgpr(first.into(), lane).into());
            }
            (Operand::Vgpr(_), _) | (_, Format::Mask) => {
                set_bits(lanes).for_each(|lane| values[lane as usize] = self.fetch(inst, index, lane));
            }
            _ if lanes != 0 => values.fill(self.fetch(inst, index, 0)),
            _ => {}
        }
    }

    /// A source as it lies in its registers. Of a mask, this lane's bit.
    fn fetch(&self, inst: &Inst, index: usize, lane: u32) -> u64 {
        match (inst.src[index], inst.source_format(index)) {
            (Operand::Vgpr(first), format) => self.vector(first, format.bits().div_ceil(32), lane) as u64,
            (operand, Format::Mask) => self.read(inst, operand, Format::Mask) >> lane & 1,
            (operand, format) => self.read(inst, operand, format),
        }
    }

    fn write_lanes(&mut self, inst: &Inst, lanes: u64, results: &[u128; MAX_LANES]) {
        let Operand::Vgpr(first) = inst.dst else { return };
        let is_whole = inst.opcode == Opcode::VSatPkU8I16 && self.generation == Generation::Gfx10;
        let width = if is_whole { 32 } else { inst.info().dst.bits() };
        let high = inst.opcode == Opcode::VFmaMixhiF16 || bit(inst.modifiers().op_sel, 3);
        let extension = inst.extension();
        for lane in set_bits(lanes) {
            let result = results[lane as usize];
            if let Extension::Sdwa(sdwa) = extension {
                let (start, size) = sdwa.dst_sel.offset_and_width();
                let part = result as u64 & ones(size.min(width));
                match sdwa.dst_unused {
                    Unused::Pad => self.set_vgpr(first.into(), lane, (part << start) as u32),
                    Unused::SignExtend => self.set_vgpr(first.into(), lane, (signed(part, size) << start) as u32),
                    Unused::Preserve => self.set_vgpr_field(first.into(), lane, (start, size), part as u32),
                }
            } else if width == 16 && inst.info().clears_high {
                self.set_vgpr(first.into(), lane, result as u32 & 0xffff);
            } else if width == 16 {
                self.set_vgpr_field(first.into(), lane, (if high { 16 } else { 0 }, 16), result as u32);
            } else {
                self.set_vector(first, width / 32, lane, result);
            }
        }
    }
}

/// Picks the part of a source that the instruction selects, and applies `abs` and `neg`.
fn modify_source(inst: &Inst, index: usize, values: &mut [u64]) {
    fn apply(values: &mut [u64], change: impl Fn(u64) -> u64) {
        values.iter_mut().for_each(|value| *value = change(*value));
    }

    let Modifiers { abs, neg, neg_hi, op_sel, op_sel_hi, .. } = inst.modifiers();
    let only_if = |mask: u8, bits: u64| if bit(mask, index as u32) { bits } else { 0 };
    let half = |value: u64, select: u8| value >> only_if(select, 16) & 0xffff;
    let format = inst.source_format(index);
    // Integers have their top bit changed as floats do.
    let signs = match format.bits() {
        _ if is_packed(format) => 0x8000_8000,
        _ if format == Format::Mask || inst.info().selects_lanes() => 0,
        // There `neg` says which factors are signed.
        _ if matches!(inst.opcode, Opcode::VDot4I32Iu8 | Opcode::VDot8I32Iu4) => 0,
        bits @ (16 | 32 | 64) => 1 << (bits - 1),
        _ => 0,
    };
    // For a source that has no high half, the field of `neg_hi` is that of `abs`.
    let abs = if is_packed(format) { abs } else { abs | neg_hi };
    let mut flipped = only_if(neg, signs);
    match inst.extension() {
        Extension::Sdwa(sdwa) if index < 2 => {
            let (start, size) = sdwa.src_sel[index].offset_and_width();
            let extend = |part| if sdwa.sext[index] { signed(part, size) as u64 } else { part };
            apply(values, |value| extend(value >> start & ones(size)));
        }
        _ if is_packed(format) && inst.info().is_packed_math => {
            flipped = flipped & 0xffff | only_if(neg_hi, signs & !0xffff);
            apply(values, |value| half(value, op_sel) | half(value, op_sel_hi) << 16);
        }
        _ if format.bits() == 16 => apply(values, |value| half(value, op_sel)),
        _ => {}
    }
    let kept = ones(format.bits()) & !only_if(abs, signs);
    apply(values, |value| value & kept ^ flipped);
}

fn is_packed(format: Format) -> bool {
    format.bits() == 32 && element_bits(format) == 16
}

fn element_bits(format: Format) -> u32 {
    use Format::*;
    if matches!(format, I16x2 | U16x2 | F16x2 | Bf16x2) { 16 } else { format.bits() }
}

fn layout(format: Format) -> Option<Float> {
    match format {
        Format::F16 | Format::F16x2 => Some(F16),
        Format::F32 => Some(F32),
        Format::F64 => Some(F64),
        _ => None,
    }
}

impl<'a> Lane<'a> {
    fn new(wave: &'a Wave, inst: &'a Inst) -> Self {
        let info = inst.info();
        let types = from_fn(|index| {
            let format = if index == RESULT { info.dst } else { inst.source_format(index) };
            let math = Arithmetic::new(layout(format).unwrap_or(F32), wave.mode);
            Type { bits: element_bits(format), signed: format.is_signed(), math }
        });
        Self { wave, inst, info, modifiers: inst.modifiers(), types, number: 0, sources: [0; 3], mask_bit: false }
    }

    fn float(&self, index: usize) -> f64 {
        self.types[index].math.read(self.sources[index])
    }

    fn integer(&self, index: usize) -> i128 {
        integer(self.sources[index], self.types[index].bits, self.types[index].signed)
    }

    fn compare(&self, condition: Condition) -> bool {
        match layout(self.info.src[0]) {
            Some(float) if condition == Condition::Class => bit(self.sources[1], float.class(self.sources[0])),
            Some(_) => holds(condition, self.float(0).partial_cmp(&self.float(1))),
            None => holds(condition, Some(self.integer(0).cmp(&self.integer(1)))),
        }
    }

    fn result(&mut self) -> Option<u128> {
        let info = self.info;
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
        let format = self.info.dst;
        if layout(format).is_none() {
            return self.integer_operation().or_else(|| self.conversion());
        }
        let bits = self.float_operation()?;
        let Modifiers { omod, clamp, .. } = self.modifiers;
        let clamp = clamp && self.inst.opcode != Opcode::VDot2F32F16;
        let scale = match omod {
            OutputModifier::None if !clamp => return Some(bits),
            OutputModifier::None => 0,
            OutputModifier::Mul2 => 1,
            OutputModifier::Mul4 => 2,
            OutputModifier::Div2 => -1,
        };
        let math = self.types[RESULT].math;
        let math = if scale != 0 && self.wave.generation == Generation::Gfx12 { math.scaling() } else { math };
        let modify = |bits| math.modify(bits, scale, clamp);
        Some(if is_packed(format) { modify(bits & 0xffff) | modify(bits >> 16) << 16 } else { modify(bits) })
    }
}
