//! Conversions between floats, integers and normalized integers.

use rdna_recomp_decoder::Opcode;
use rdna_recomp_ir::float::{Rounding, soft};
use rdna_recomp_ir::{Op, Ty, Value};

use super::alu::{Alu, float_ty};
use super::bytes::join_words;
use super::integer::{bit_select, saturate};

impl Alu<'_> {
    pub(super) fn conversion(&mut self, opcode: Opcode, [x, y, z]: [Value; 3]) -> Option<Value> {
        use Opcode::*;
        Some(match opcode {
            VCvtF32F16 | SCvtHiF32F16 | VCvtF64F32 => self.widen(x),
            VCvtF16F32 | VCvtF32F64 => self.narrow(x, float_ty(self.format)),
            VCvtPkrtzF16F32 => {
                let [low, high] = [x, y].map(|x| self.truncate_to_half(x));
                self.b.join_halves(low, high)
            }
            VPackB32F16 => self.b.join_halves(x, y),

            VCvtF16U16 | VCvtF32U32 | VCvtF64U32 => self.float_of(Op::FFromU, x),
            VCvtF16I16 | VCvtF32I32 | VCvtF64I32 => self.float_of(Op::FFromS, x),
            VCvtF32Ubyte0 => self.float_of_byte(x, 0),
            VCvtF32Ubyte1 => self.float_of_byte(x, 1),
            VCvtF32Ubyte2 => self.float_of_byte(x, 2),
            VCvtF32Ubyte3 => self.float_of_byte(x, 3),
            VCvtOffF32I4 => {
                let sixteenths = self.b.signed_field(x, 0, 4);
                let sixteenths = self.b.unary(Op::FFromS, sixteenths);
                self.b.fmul(sixteenths, 1.0 / 16.0)
            }

            VCvtU32F32 | VCvtU32F64 => self.b.inst(Op::FToU, Ty::B32, &[x], 0),
            VCvtI32F32 | VCvtI32F64 => self.b.inst(Op::FToS, Ty::B32, &[x], 0),
            VCvtU16F16 => self.small_integer(x, 0.0, u16::MAX.into()),
            VCvtI16F16 => self.small_integer(x, i16::MIN.into(), i16::MAX.into()),
            VCvtFlrI32F32 => {
                let floor = self.b.floor(x);
                self.b.unary(Op::FToS, floor)
            }
            VCvtRpiI32F32 => {
                // `x + 0.5` could round up to a whole number.
                let b = &mut *self.b;
                let floor = b.floor(x);
                let (fraction, above) = (b.fsub(x, floor), b.fadd(floor, 1.0));
                let rounds_up = b.fge(fraction, 0.5);
                let nearest = b.select(rounds_up, above, floor);
                b.unary(Op::FToS, nearest)
            }
            VCvtPkU8F32 => {
                let whole = self.b.unary(whole_number(self.mode.rounding(Ty::B32)), x);
                let (byte, all) = (self.small_integer(whole, 0.0, u8::MAX.into()), self.b.u32(0xff));
                let offset = self.b.shl(y, 3);
                let [byte, mask] = [byte, all].map(|bits| self.b.shl(bits, offset));
                bit_select(self.b, mask, byte, z)
            }

            VCvtNormU16F16 | VCvtNormI16F16 => self.normalized(x),
            VCvtPknormU16F16 | VCvtPknormI16F16 | VCvtPknormU16F32 | VCvtPknormI16F32 => {
                self.both([x, y], Self::normalized)
            }
            VCvtPkU16F32 => self.both([x, y], |alu, x| alu.small_integer(x, 0.0, u16::MAX.into())),
            VCvtPkI16F32 => self.both([x, y], |alu, x| alu.small_integer(x, i16::MIN.into(), i16::MAX.into())),
            VCvtPkU16U32 => self.both([x, y], |alu, x| alu.b.umin(x, 0xffff)),
            VCvtPkI16I32 => self.both([x, y], |alu, x| saturate(alu.b, x, 16, true)),
            _ => return None,
        })
    }

    fn both(&mut self, sources: [Value; 2], convert: fn(&mut Self, Value) -> Value) -> Value {
        let [low, high] = sources.map(|x| convert(self, x));
        join_words(self.b, low, high)
    }

    /// An f32 holds any 16-bit integer, and an f64 any other.
    fn float_of(&mut self, op: Op, integer: Value) -> Value {
        let (to, rounding) = (float_ty(self.format), self.mode.rounding(Ty::B32));
        if to == Ty::B32 && rounding != Rounding::Nearest {
            return soft::from_integer(self.b, integer, op == Op::FFromS, to, rounding);
        }
        let float = self.b.inst(op, if to == Ty::B16 { Ty::B32 } else { to }, &[integer], 0);
        self.narrow(float, to)
    }

    fn float_of_byte(&mut self, word: Value, index: u32) -> Value {
        let byte = self.b.field(word, 8 * index, 8);
        self.b.unary(Op::FFromU, byte)
    }

    /// An f32 from `low` to `high`, and 0 for NaN.
    fn limited(&mut self, x: Value, low: f64, high: f64) -> Value {
        let x = self.b.convert(x, Ty::B32);
        let clamped = self.b.fclamp(x, low, high);
        if low == 0.0 {
            return clamped;
        }
        let is_nan = self.b.is_nan(x);
        self.b.select(is_nan, 0.0, clamped)
    }

    fn small_integer(&mut self, x: Value, low: f64, high: f64) -> Value {
        let limited = self.limited(x, low, high);
        self.b.unary(Op::FToSInRange, limited)
    }

    /// To 16 bits, rounded once: a sum this large has no fraction, and the integer in its low bits.
    fn normalized(&mut self, x: Value) -> Value {
        const ROUNDER: f64 = (3 << 22) as f64;
        let (low, scale) = if self.format.is_signed() { (-1.0, 32767.0) } else { (0.0, 65535.0) };
        let limited = self.limited(x, low, 1.0);
        self.b.fma(limited, scale, ROUNDER)
    }
}

fn whole_number(rounding: Rounding) -> Op {
    match rounding {
        Rounding::Up => Op::FCeil,
        Rounding::Down => Op::FFloor,
        Rounding::Zero => Op::FTrunc,
        Rounding::Nearest | Rounding::Odd => Op::FRound,
    }
}
