//! The vector ALU: every VOP1, VOP2, VOPC, VOP3 and VOP3P opcode that stays within its lane.
//!
//! This file moves values between registers and the [`Alu`]. `modifiers` says how operands are read and written,
//! and each other file gives the meaning of a family once, for all of its widths and encodings.

mod alu;
mod bytes;
mod compare;
mod convert;
mod division;
mod exponent;
mod float;
mod integer;
mod matrix;
mod mode;
mod modifiers;
mod small;

pub use mode::{always_flushes_f32, float_update};
use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Extension, Fields, Format, Inst, Modifiers, Opcode, Operand, Select, Unused};
use rdna_recomp_ir::float::Rounding;
use rdna_recomp_ir::{Ty, Value};

use self::alu::Alu;
use self::mode::Mode;
use self::modifiers::{Reading, element};
use self::small::Element;
use crate::cx::Cx;
use crate::variables::Var;

/// VOPD. The second operation must see what the first one's destination held before.
pub fn lift_dual(cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    let [first, second] = inst.operations().ok_or_else(no_translation)?;
    let (Operand::Vgpr(number), true) = (first.dst, second.src.contains(&first.dst)) else {
        return lift(cx, &first).and_then(|()| lift(cx, &second));
    };
    let old = cx.whole_vgpr(number);
    lift(cx, &first)?;
    let new = cx.whole_vgpr(number);
    cx.set(Var::vgpr(number), old);
    lift(cx, &second)?;
    cx.set(Var::vgpr(number), new);
    Ok(())
}

/// Whether whole dwords go in and out unchanged, as they do for nine instructions in ten.
#[inline]
fn is_plain(cx: &Cx<'_>, inst: &Inst) -> bool {
    use Format::*;
    let (info, mode) = (inst.info(), Mode(cx.mode));
    let is_dword = |format: Format| matches!(format, None | B32 | I32 | U32 | F32 | Mask);
    matches!(inst.fields, Fields::Valu(modifiers, Extension::None) if modifiers == Modifiers::default())
        && info.dst != None
        && is_dword(info.dst) & is_dword(info.src[0]) & is_dword(info.src[1]) & is_dword(info.src[2])
        && (cx.b.entry.floats.flush_f32 || !(mode.flushes_input(Ty::B32) || mode.flushes_output(Ty::B32)))
        && mode.rounding(Ty::B32) == Rounding::Nearest
}

pub fn lift(cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    use Opcode::*;
    let info = inst.info();
    let scaled = match (inst.opcode, inst.src[0]) {
        (VNop | VPipeflush | VClrexcp, _) => return Ok(()),
        (VSwapB32, Operand::Vgpr(_)) => {
            let [x, y] = [inst.src[0], inst.dst].map(|operand| cx.read(inst, operand, Format::B32));
            cx.write(inst.dst, x);
            cx.write(inst.src[0], y);
            return Ok(());
        }
        (VSwapB16, Operand::Vgpr(_)) => {
            swap_halves(cx, inst);
            return Ok(());
        }
        _ if info.dst.is_tile() => return matrix::lift(cx, inst),
        (VSwapB32 | VSwapB16 | VIllegal, _) => {
            return Err(Fault::invalid("the hardware traps at this illegal instruction"));
        }
        (VDivFmasF32 | VDivFmasF64, _) => Some(cx.read_bit(inst, Operand::VCC)),
        _ => None,
    };
    let (mut raw, is_plain) = ([Value::UNDEF; 3], is_plain(cx, inst));
    for (index, slot) in raw.iter_mut().enumerate().take(info.src_count.into()) {
        *slot = match is_plain && info.src[index] != Format::Mask {
            true => cx.dword(inst.src[index], Format::B32, inst.literal),
            false => fetch(cx, inst, index),
        };
    }

    let mut alu = alu(cx, inst);
    let result = if !is_plain && is_packed(inst) {
        let halves = [0, 1].map(|which| {
            let sources = alu.sources(inst, raw, |index| Reading::half(inst, index, which));
            alu.compute(inst.opcode, sources).map(|result| alu.finish(result, inst))
        });
        halves[0].zip(halves[1]).map(|halves| modifiers::join(alu.b, halves.into()))
    } else if matches!(inst.opcode, VDot4I32Iu8 | VDot8I32Iu4) {
        // `neg` says which factors are signed.
        let bits = if inst.opcode == VDot4I32Iu8 { 8 } else { 4 };
        let elements = [0, 1].map(|at| Element::Integer(bits, inst.modifiers().neg >> at & 1 != 0));
        Some(alu.integer_dot(elements, &[[raw[0], raw[1]]], raw[2]))
    } else {
        let mut sources = if is_plain { raw } else { alu.sources(inst, raw, |index| Reading::whole(inst, index)) };
        if let Some(condition) = info.condition() {
            let holds = compare::compare(alu.b, condition, info.src[0], sources[0], sources[1]);
            write_outcome(cx, inst, holds);
            return Ok(());
        }
        if !is_plain && info.src_count == 3 && info.src[..2].iter().all(|&format| element(format) != format) {
            for (index, source) in sources.iter_mut().enumerate().take(2) {
                let halves = [0, 1].map(|which| alu.source(raw[index], Reading::half(inst, index, which)));
                *source = modifiers::join(alu.b, halves);
            }
        }
        let result =
            scaled.map(|scaled| alu.fma_and_unscale(sources, scaled)).or_else(|| alu.compute(inst.opcode, sources));
        result.map(|result| if is_plain { result } else { alu.finish(result, inst) })
    };

    let carry_out = alu.carry_out;
    store(cx, inst, result.ok_or_else(no_translation)?);
    write_carry(cx, inst, carry_out);
    Ok(())
}

#[inline]
fn write_outcome(cx: &mut Cx<'_>, inst: &Inst, holds: Value) {
    if inst.info().is_uniform {
        return cx.set(Var::SCC, holds);
    }
    if inst.info().copies_exec() {
        cx.write_bit(inst.sdst, holds);
    }
    cx.write_bit(inst.dst, holds);
}

fn swap_halves(cx: &mut Cx<'_>, inst: &Inst) {
    let part = |bit: u8| if inst.modifiers().op_sel & bit != 0 { Select::Word1 } else { Select::Word0 };
    let places = [(inst.src[0], part(1)), (inst.dst, part(Modifiers::OP_SEL_DST))];
    let halves = places.map(|(operand, part)| {
        let word = cx.read(inst, operand, Format::B32);
        cx.b.shr(word, part.offset_and_width().0)
    });
    for ((operand, part), half) in places.into_iter().zip(halves.into_iter().rev()) {
        let old = cx.read(inst, operand, Format::B32);
        let new = modifiers::insert(&mut cx.b, old, half, (part, Unused::Preserve));
        cx.write(operand, new);
    }
}

#[cold]
fn no_translation() -> Fault {
    Fault::unsupported("this vector instruction has no translation")
}

#[inline]
fn write_carry(cx: &mut Cx<'_>, inst: &Inst, carry_out: Option<Value>) {
    if let Some(carry) = carry_out {
        cx.write_bit(inst.sdst, carry);
    }
}

/// A source with its modifiers applied, for vector instructions that are lifted elsewhere. An f16 is a `B16`.
pub fn read_source(cx: &mut Cx<'_>, inst: &Inst, index: usize) -> Value {
    let raw = fetch(cx, inst, index);
    alu(cx, inst).source(raw, Reading::whole(inst, index))
}

/// Writes such an instruction's result, with its modifiers. An f32 is narrowed where the result is f16.
pub fn write_result(cx: &mut Cx<'_>, inst: &Inst, result: Value) {
    let mut alu = alu(cx, inst);
    let narrowed = alu.narrow(result, alu::float_ty(alu.format));
    let finished = alu.finish(narrowed, inst);
    store(cx, inst, finished);
}

/// What a move of `source` leaves in a register that held `old`, after its modifiers.
pub fn moved(cx: &mut Cx<'_>, inst: &Inst, source: Value, old: Value) -> Value {
    let raw = modifiers::select_part(&mut cx.b, inst, 0, source);
    let value = alu(cx, inst).source(raw, Reading::whole(inst, 0));
    modifiers::insert(&mut cx.b, old, value, modifiers::destination(inst))
}

#[inline]
fn alu<'a>(cx: &'a mut Cx<'_>, inst: &Inst) -> Alu<'a> {
    Alu::new(cx, element(inst.info().dst), inst.modifiers().clamp)
}

impl<'a> Alu<'a> {
    #[inline]
    fn new(cx: &'a mut Cx<'_>, format: Format, saturates: bool) -> Self {
        Self { generation: cx.generation(), b: &mut cx.b, mode: Mode(cx.mode), format, saturates, carry_out: None }
    }

    #[inline]
    fn sources(&mut self, inst: &Inst, mut values: [Value; 3], reading: impl Fn(usize) -> Reading) -> [Value; 3] {
        for (index, &format) in inst.info().sources().iter().enumerate() {
            if format != Format::Mask {
                values[index] = self.source(values[index], reading(index));
            }
        }
        values
    }
}

/// Whether the opcode does the same to both halves of its operands.
fn is_packed(inst: &Inst) -> bool {
    (inst.info().is_packed_math && element(inst.info().dst) != inst.info().dst) || inst.opcode == Opcode::VPkFmacF16
}

#[inline]
fn fetch(cx: &mut Cx<'_>, inst: &Inst, index: usize) -> Value {
    match (inst.info().src[index], inst.src[index]) {
        (Format::Mask, mask) => cx.read_bit(inst, mask),
        (Format::B128, operand) => {
            let dwords = [0, 1, 2, 3].map(|at| cx.read(inst, nth(operand, at), Format::B32));
            cx.b.vector(&dwords)
        }
        _ => {
            let raw = cx.src(inst, index);
            modifiers::select_part(&mut cx.b, inst, index, raw)
        }
    }
}

#[inline(always)]
fn store(cx: &mut Cx<'_>, inst: &Inst, result: Value) {
    if inst.info().dst == Format::B128 {
        for at in 0..4 {
            let dword = cx.b.extract(result, at.into());
            cx.write(nth(inst.dst, at), dword);
        }
        return;
    }
    let value = match modifiers::destination(inst) {
        (Select::Dword, _) => result,
        part => {
            let old = if part.1 == Unused::Preserve { cx.read(inst, inst.dst, Format::B32) } else { Value::UNDEF };
            modifiers::insert(&mut cx.b, old, result, part)
        }
    };
    cx.write(inst.dst, value);
}

/// A dword of a long operand. A constant has zeros above its first.
fn nth(operand: Operand, at: u8) -> Operand {
    match operand {
        Operand::Vgpr(number) => Operand::Vgpr(number.wrapping_add(at)),
        Operand::Sgpr(number) if operand != Operand::NULL => Operand::Sgpr(number + at),
        _ if at == 0 => operand,
        _ => Operand::NULL,
    }
}
