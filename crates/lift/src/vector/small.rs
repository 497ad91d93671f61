//! GFX12's arithmetic on 8-bit floats and bfloat16, and its dot products of them.

use rdna_recomp_decoder::{Format, Opcode};
use rdna_recomp_ir::float::small::{Small, from_bfloat, to_bfloat};
use rdna_recomp_ir::{Builder, Ty, Value};
use smallvec::SmallVec;

use super::alu::Alu;
use super::integer::extend;

/// What the parts of a dword are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    F16,
    Bf16,
    Byte(Small),
    /// Of this many bits, and whether it is signed.
    Integer(u32, bool),
}

pub(super) const FP8: Element = Element::Byte(Small::FP8);
pub(super) const BF8: Element = Element::Byte(Small::BF8);

impl Element {
    /// Each part of `word`, as an f32 or a 32-bit integer.
    pub fn parts(self, b: &mut Builder, word: Value) -> SmallVec<[Value; 8]> {
        let bits = match self {
            Self::F16 | Self::Bf16 => 16,
            Self::Byte(_) => 8,
            Self::Integer(bits, _) => bits,
        };
        let part = |at: u32| match self {
            Self::F16 => {
                let half = b.half(word, at);
                b.convert(half, Ty::B32)
            }
            Self::Bf16 => from_bfloat(b, word, at),
            Self::Byte(small) => small.decode(b, word, 8 * at),
            Self::Integer(bits, signed) => extend(b, word, (bits * at, bits), signed),
        };
        (0..32 / bits).map(part).collect()
    }
}

impl Alu<'_> {
    pub(super) fn small(&mut self, opcode: Opcode, [x, y, z]: [Value; 3]) -> Option<Value> {
        use Opcode::*;
        let format = if matches!(opcode, VCvtF32Fp8 | VCvtPkF32Fp8 | VCvtPkFp8F32) { Small::FP8 } else { Small::BF8 };
        Some(match opcode {
            VCvtF32Fp8 | VCvtF32Bf8 => format.decode(self.b, x, 0),
            VCvtPkF32Fp8 | VCvtPkF32Bf8 => {
                let [low, high] = [0, 8].map(|offset| format.decode(self.b, x, offset));
                self.b.pack(low, high)
            }
            VCvtPkFp8F32 | VCvtPkBf8F32 => {
                let [low, high] = [x, y].map(|x| format.encode(self.b, x, self.mode.saturates_f16()));
                let high = self.b.shl(high, 8);
                self.b.or(low, high)
            }
            VDot4F32Fp8Fp8 => self.float_dot([FP8, FP8], [x, y], z),
            VDot4F32Fp8Bf8 => self.float_dot([FP8, BF8], [x, y], z),
            VDot4F32Bf8Fp8 => self.float_dot([BF8, FP8], [x, y], z),
            VDot4F32Bf8Bf8 => self.float_dot([BF8, BF8], [x, y], z),
            VDot2F32Bf16 => self.float_dot([Element::Bf16; 2], [x, y], z),
            VDot2Bf16Bf16 => {
                let addend = from_bfloat(self.b, z, 0);
                let sum = self.float_dot([Element::Bf16; 2], [x, y], addend);
                to_bfloat(self.b, sum)
            }
            VDot2F16F16 => {
                let addend = self.widen(z);
                let sum = self.float_dot([Element::F16; 2], [x, y], addend);
                self.narrow(sum, Ty::B16)
            }
            _ => return None,
        })
    }

    /// Adds the products in turn, in f32 and to the nearest.
    pub(super) fn float_dot(&mut self, elements: [Element; 2], words: [Value; 2], addend: Value) -> Value {
        let [left, right] = [0, 1].map(|at| elements[at].parts(self.b, words[at]));
        left.into_iter().zip(right).fold(addend, |sum, (x, y)| {
            let [x, y, sum] = [x, y, sum].map(|operand| self.flush_input(operand));
            let sum = self.b.fma(x, y, sum);
            self.flush_output(sum)
        })
    }

    /// A signed sum of the products of parts that may each be signed or not.
    pub(super) fn integer_dot(&mut self, elements: [Element; 2], words: &[[Value; 2]], addend: Value) -> Value {
        debug_assert_eq!(self.format, Format::I32);
        let mut pairs = Vec::new();
        for words in words {
            let [left, right] = [0, 1].map(|at| elements[at].parts(self.b, words[at]));
            pairs.extend(left.into_iter().zip(right).map(<[Value; 2]>::from));
        }
        self.products(&pairs, addend)
    }
}
