//! What happens to a source on its way in, and to a result on its way out: SDWA, `op_sel`, `abs` and `neg`,
//! denormal modes, `omod` and `clamp`. No opcode deals with any of these itself, but for integer saturation.

use rdna_recomp_decoder::{
    Condition, Extension, Format, Generation, Inst, Modifiers, Opcode, OutputModifier, Select, Unused,
};
use rdna_recomp_ir::{Builder, Ty, Value};

use super::alu::{Alu, float_ty};
use super::bytes::join_words;
use super::integer::{extend, unextended};

/// The bit of `op_sel` that puts the result in the high half.
const RESULT: usize = 3;

fn is_set(mask: u8, index: usize) -> bool {
    mask >> index & 1 != 0
}

/// The format of each half of a packed one.
pub(super) fn element(format: Format) -> Format {
    match format {
        Format::F16x2 => Format::F16,
        Format::Bf16x2 => Format::Bf16,
        Format::I16x2 => Format::I16,
        Format::U16x2 => Format::U16,
        _ => format,
    }
}

/// How one source, or one half of a packed source, is read.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    format: Format,
    high: bool,
    abs: bool,
    neg: bool,
    /// The opcode looks at the bits, or moves them: a denormal must stay what it is.
    bitwise: bool,
}

impl Reading {
    pub fn whole(inst: &Inst, index: usize) -> Self {
        use Opcode::*;
        let modifiers = inst.modifiers();
        let is_move =
            matches!(inst.opcode, VMovB32 | VCndmaskB32 | VMovreldB32 | VMovrelsB32 | VMovrelsdB32 | VMovrelsd2B32);
        let sees_denormals = matches!(inst.opcode, VDivFmasF32 | VDivFmasF64)
            || (index == 0 && matches!(inst.opcode, VDivFixupF16 | VDivFixupF32 | VDivFixupF64))
            || inst.info().condition() == Some(Condition::Class);
        let format = match inst.opcode {
            VAlignbitB32 | VAlignbyteB32 if index == 2 && modifiers.op_sel != 0 => Format::B16,
            SCvtHiF32F16 => Format::F16,
            _ if is_move => Format::F32,
            _ => inst.source_format(index),
        };
        if element(format) != format {
            // Its halves are read one by one.
            return Self { format, high: false, abs: false, neg: false, bitwise: true };
        }
        Self {
            format,
            high: (inst.info().has_op_sel && is_set(modifiers.op_sel, index)) || inst.opcode == SCvtHiF32F16,
            // For a source that has no high half, the field of `neg_hi` is that of `abs`.
            abs: is_set(modifiers.abs | modifiers.neg_hi, index),
            neg: is_set(modifiers.neg, index),
            bitwise: is_move || sees_denormals,
        }
    }

    /// For the low (0) or high (1) half of a packed operation.
    pub fn half(inst: &Inst, index: usize, which: usize) -> Self {
        let Modifiers { op_sel, op_sel_hi, neg, neg_hi, abs, .. } = inst.modifiers();
        let (high, neg) = match which {
            0 => (inst.info().is_packed_math && is_set(op_sel, index), neg),
            _ if inst.info().is_packed_math => (is_set(op_sel_hi, index), neg_hi),
            _ => (true, neg),
        };
        let format = element(inst.source_format(index));
        Self { format, high, abs: is_set(abs, index), neg: is_set(neg, index), bitwise: false }
    }
}

/// The part of a register that SDWA or a byte selector names.
pub(super) fn select_part(b: &mut Builder, inst: &Inst, index: usize, raw: Value) -> Value {
    match inst.extension() {
        Extension::Sdwa(sdwa) if index < 2 => extend(b, raw, sdwa.src_sel[index].offset_and_width(), sdwa.sext[index]),
        _ if matches!(inst.opcode, Opcode::VCvtF32Fp8 | Opcode::VCvtF32Bf8) => {
            // The two bits that choose the byte are in reverse order.
            b.shr(raw, 8 * u32::from(inst.modifiers().op_sel.reverse_bits() >> 6))
        }
        _ => raw,
    }
}

/// `abs` and `neg`, which change the top bit of an integer as they do a float's.
fn with_sign_bit(b: &mut Builder, word: Value, sign: u32, abs: bool, neg: bool) -> Value {
    match (abs, neg) {
        (true, true) => b.or(word, sign),
        (true, false) => b.and(word, !sign),
        (false, true) => b.xor(word, sign),
        (false, false) => word,
    }
}

impl Alu<'_> {
    pub(super) fn source(&mut self, raw: Value, reading: Reading) -> Value {
        let Reading { format, high, abs, neg, bitwise } = reading;
        let mut x = match format {
            Format::F16 => self.b.half(raw, high.into()),
            Format::F32 | Format::F64 => raw,
            _ if format.bits() == 16 => {
                let offset = 16 * u32::from(high);
                let signed = with_sign_bit(self.b, raw, 1 << (offset + 15), abs, neg);
                return extend(self.b, signed, (offset, 16), format.is_signed());
            }
            _ if !(abs || neg) || format.bits() > 64 => return raw,
            _ => return self.b.map_top_word(raw, |b, top| with_sign_bit(b, top, 1 << 31, abs, neg)),
        };
        if !bitwise {
            x = self.flush_input(x);
        }
        let b = &mut *self.b;
        if !(abs || neg) {
            return x;
        }
        // The host's negation may flush, and is cheaper: most hosts have it as a modifier too.
        if bitwise && !b.is_canonical(x) {
            let sign = 1 << ((b.ty(x).bits() - 1) % 32);
            return b.map_top_word(x, |b, top| with_sign_bit(b, top, sign, abs, neg));
        }
        if abs {
            x = b.fabs(x);
        }
        if neg { b.fneg(x) } else { x }
    }

    /// Applies the denormal mode, `omod` and `clamp` to a float result. A pair of f16 has no `omod`.
    #[inline]
    pub(super) fn finish(&mut self, result: Value, inst: &Inst) -> Value {
        use Opcode::*;
        if !matches!(self.format, Format::F16 | Format::F32 | Format::F64) {
            return result;
        }
        let Modifiers { omod, clamp, .. } = inst.modifiers();
        let clamp = clamp && inst.opcode != VDot2F32F16;
        let flushes = !matches!(inst.opcode, VPackB32F16 | VDivFixupF16 | VDivFixupF32 | VDivFixupF64);
        if self.b.ty(result) == float_ty(self.format) {
            return self.finish_element(result, flushes, omod, clamp);
        }
        let halves = [0, 1].map(|which| {
            let half = self.b.half(result, which);
            self.finish_element(half, flushes, OutputModifier::None, clamp)
        });
        join(self.b, halves)
    }

    #[inline]
    fn finish_element(&mut self, result: Value, flushes: bool, omod: OutputModifier, clamp: bool) -> Value {
        let scales = omod != OutputModifier::None && self.mode.scales(self.b.ty(result));
        let mut x = if flushes && !scales { self.flush_output(result) } else { result };
        if scales {
            x = self.always_flush(x);
            x = self.scaled(x, omod);
        }
        if !clamp {
            return x;
        }
        let clamped = self.b.fclamp(x, 0.0, 1.0);
        if self.mode.clamps_nan() {
            return clamped;
        }
        let is_number = self.b.feq(x, x);
        self.b.fselect(is_number, clamped, x)
    }

    /// `omod` makes -0 into +0, as adding +0 does. A result that underflows keeps its sign.
    fn scaled(&mut self, x: Value, omod: OutputModifier) -> Value {
        let factor = match omod {
            OutputModifier::Mul4 => 4.0,
            OutputModifier::Div2 => 0.5,
            _ => 2.0,
        };
        let ty = self.b.ty(x);
        let product = if !self.b.float_range(x).admits(-0.0) {
            self.mul(x, factor)
        } else if self.rounds_plainly(ty) {
            self.b.fma(x, factor, 0.0)
        } else {
            let x = self.b.fadd(x, 0.0);
            self.mul(x, factor)
        };
        self.always_flush(product)
    }
}

/// Two 16-bit results as one register.
pub(super) fn join(b: &mut Builder, [low, high]: [Value; 2]) -> Value {
    if b.ty(low) == Ty::B16 {
        return b.join_halves(low, high);
    }
    let high = unextended(b, high);
    join_words(b, low, high)
}

/// The part of its register that a result goes to, and what becomes of the rest.
pub(super) fn destination(inst: &Inst) -> (Select, Unused) {
    let info = inst.info();
    let is_short = info.dst.bits() == 16 && (inst.opcode, info.generation) != (Opcode::VSatPkU8I16, Generation::Gfx10);
    let high = info.has_op_sel && is_set(inst.modifiers().op_sel, RESULT);
    match inst.extension() {
        Extension::Sdwa(sdwa) if sdwa.dst_sel == Select::Dword && is_short => (Select::Word0, Unused::Pad),
        Extension::Sdwa(sdwa) if sdwa.dst_sel != Select::Dword => (sdwa.dst_sel, sdwa.dst_unused),
        _ if !is_short => (Select::Dword, Unused::Pad),
        _ if info.clears_high => (Select::Word0, Unused::Pad),
        _ if high || inst.opcode == Opcode::VFmaMixhiF16 => (Select::Word1, Unused::Preserve),
        _ => (Select::Word0, Unused::Preserve),
    }
}

/// The register, once `result` is in its `part`. Only [`Unused::Preserve`] reads `old`.
pub(super) fn insert(b: &mut Builder, old: Value, result: Value, (part, unused): (Select, Unused)) -> Value {
    let (offset, width) = part.offset_and_width();
    let mut bits = result;
    if b.ty(result) == Ty::B16 {
        if width == 16 && unused != Unused::SignExtend {
            let other = b.half(if unused == Unused::Pad { Value::ZERO } else { old }, u32::from(offset == 0));
            return join(b, if offset == 0 { [result, other] } else { [other, result] });
        }
        bits = b.top_word(result);
    }
    let field = if offset + width == 32 { bits } else { extend(b, bits, (0, width), unused == Unused::SignExtend) };
    let placed = b.shl(field, offset);
    if unused != Unused::Preserve {
        return placed;
    }
    let kept = b.and(old, !(u32::MAX >> (32 - width) << offset));
    b.or(kept, placed)
}
