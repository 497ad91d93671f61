//! GFX12's 8-bit floats and bfloat16, its dot products of them, and its matrix products.

use rdna_recomp_decoder::{Format, Inst, Modifiers, Opcode, Operand};

use super::Lane;
use super::integer::saturate;
use crate::bits::{bit, ones, signed};
use crate::machine::Outcome;
use crate::number::{Arithmetic, BF16, F16, F32, Float, Rounding};
use crate::wave::Wave;

const BF8: Float = Float { exponent_bits: 5, fraction_bits: 2 };
const FP8_NAN: u64 = 0x7f;

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Ieee(Float),
    /// Four exponent bits, three of fraction, and no infinity.
    Fp8,
    /// Its width, and whether it is signed.
    Integer(u32, bool),
}

impl Element {
    /// As its name ends in a mnemonic.
    fn named(name: &str, is_signed: bool) -> Option<Self> {
        Some(match name {
            "f16" => Self::Ieee(F16),
            "bf16" => Self::Ieee(BF16),
            "f32" => Self::Ieee(F32),
            "bf8" => Self::Ieee(BF8),
            "fp8" => Self::Fp8,
            "iu4" => Self::Integer(4, is_signed),
            "iu8" => Self::Integer(8, is_signed),
            "i32" => Self::Integer(32, true),
            _ => return None,
        })
    }

    fn bits(self) -> u32 {
        match self {
            Self::Ieee(float) => 1 + float.exponent_bits + float.fraction_bits,
            Self::Fp8 => 8,
            Self::Integer(bits, _) => bits,
        }
    }

    /// The number in part `index` of `word`.
    fn value(self, word: u64, index: u32) -> f64 {
        let bits = word >> (index * self.bits()) & ones(self.bits());
        match self {
            Self::Ieee(float) => float.value(bits),
            Self::Fp8 if bits & 0x7f == FP8_NAN => f64::NAN,
            Self::Fp8 => {
                let (exponent, fraction) = ((bits >> 3 & 15) as i32, (bits & 7) as f64 / 8.0);
                let size = if exponent == 0 { fraction / 64.0 } else { (1.0 + fraction) * 2f64.powi(exponent - 7) };
                if bit(bits, 7) { -size } else { size }
            }
            Self::Integer(width, true) => signed(bits, width) as f64,
            Self::Integer(..) => bits as f64,
        }
    }

    /// The nearest 8-bit float, found by trying them all. One step past the largest stands for an overflow.
    fn nearest(self, bits: u64, saturates: bool) -> u64 {
        let (size, sign) = (F32.value(bits).abs(), bits >> 31 << 7);
        let (end, beyond) = if self == Self::Fp8 { (FP8_NAN, 480.0) } else { (BF8.infinity(), 65536.0) };
        let distance = |code: u64| (if code == end { beyond } else { self.value(code, 0) } - size.min(beyond)).abs();
        let by_distance = |&x: &u64, &y: &u64| distance(x).total_cmp(&distance(y)).then((x % 2).cmp(&(y % 2)));
        let code = (0..=end).min_by(by_distance).unwrap_or(0);
        sign | if size.is_nan() { FP8_NAN } else { code.min(end - u64::from(saturates)) }
    }
}

/// The elements of the result and of the two factors, which the mnemonic spells out.
fn elements(inst: &Inst) -> Option<[Element; 3]> {
    let names = inst.opcode.mnemonic().split('_').filter(|name| Element::named(name, false).is_some());
    let names: Vec<_> = names.collect();
    let factor = |at: u32| Element::named(names.get(1 + at as usize).or(names.last())?, bit(inst.modifiers().neg, at));
    Some([Element::named(names.first()?, true)?, factor(0)?, factor(1)?])
}

/// `addend` plus the products of the parts of each pair of words, as the bits of a `result`.
fn dot([result, left, right]: [Element; 3], words: &[[u64; 2]], addend: f64, mode: u32, clamps: bool) -> u64 {
    let parts = |&[x, y]: &[u64; 2]| (0..32 / left.bits()).map(move |at| [left.value(x, at), right.value(y, at)]);
    let pairs = words.iter().flat_map(parts);
    let Element::Ieee(float) = result else {
        let exact = (addend + pairs.map(|[x, y]| x * y).sum::<f64>()) as i128;
        return if clamps { saturate(exact, 32, true) } else { exact as u64 };
    };
    let math = Arithmetic::new(F32, mode).rounding(Rounding::NearestEven);
    let bits = |value: f64| F32.encode(value, Rounding::NearestEven);
    let sum = pairs.fold(bits(addend), |sum, [x, y]| math.fma(bits(x), bits(y), sum));
    if float == F16 {
        Arithmetic::new(F16, mode).write(F32.value(sum))
    } else {
        float.encode(F32.value(sum), math.rounding)
    }
}

impl Lane<'_> {
    pub(super) fn small_operation(&self) -> Option<u64> {
        use Opcode::*;
        let [a, b, c] = self.sources;
        let byte = if self.info.mnemonic.contains("fp8") { Element::Fp8 } else { Element::Ieee(BF8) };
        let widened = |index| F32.encode(byte.value(a, index), Rounding::NearestEven);
        Some(match self.inst.opcode {
            // The two bits that choose the byte are in reverse order.
            VCvtF32Fp8 | VCvtF32Bf8 => widened((self.modifiers.op_sel.reverse_bits() >> 6).into()),
            VCvtPkF32Fp8 | VCvtPkF32Bf8 => widened(0) | widened(1) << 32,
            VCvtPkFp8F32 | VCvtPkBf8F32 => {
                let [low, high] = [a, b].map(|bits| byte.nearest(bits, bit(self.wave.mode, 23)));
                low | high << 8
            }
            VDot4F32Fp8Fp8 | VDot4F32Fp8Bf8 | VDot4F32Bf8Fp8 | VDot4F32Bf8Bf8 | VDot2F32Bf16 | VDot2Bf16Bf16
            | VDot4I32Iu8 | VDot8I32Iu4 => {
                let elements = elements(self.inst)?;
                dot(elements, &[[a, b]], elements[0].value(c, 0), self.wave.mode, self.modifiers.clamp)
            }
            VDot2F16F16 => {
                let halves = Arithmetic::new(F16, self.wave.mode);
                let flushed = [a, b].map(|word| halves.operand(word & 0xffff) | halves.operand(word >> 16) << 16);
                dot(elements(self.inst)?, &[flushed], halves.read(c), self.wave.mode, false)
            }
            _ => return None,
        })
    }
}

impl Wave {
    /// D = A * B + C. Lane `16 * g + n` has part g of row n of A, and of column n of B.
    pub(super) fn multiply_matrices(&mut self, inst: &Inst) -> Outcome {
        let (info, Modifiers { neg, neg_hi, clamp, .. }) = (inst.info(), inst.modifiers());
        let dense = elements(inst).filter(|_| info.src[2].is_tile());
        let (Some(elements @ [result, factor, _]), Operand::Vgpr(first)) = (dense, inst.dst) else {
            return Err("its matrix is sparse");
        };
        let word = |index: usize, register: u32, lane: u32| match inst.src[index] {
            Operand::Vgpr(first) => u64::from(self.vgpr(u32::from(first) + register, lane)),
            constant => self.read(inst, constant, Format::B32),
        };
        let signs = |index: u32| match factor {
            Element::Ieee(F16 | BF16) => u64::from(bit(neg, index)) << 15 | u64::from(bit(neg_hi, index)) << 31,
            _ => 0,
        };
        let (groups, registers) = match info.src[0].is_tile() {
            true => (self.lanes / 16, info.src[0].bits() / self.lanes),
            false => (2, 1),
        };
        let (rows, per_register) = (256 / self.lanes, 32 / result.bits());
        let mut results = Vec::new();
        for (lane, step) in (0..self.lanes).flat_map(|lane| (0..rows).map(move |step| (lane, step))) {
            let (row, column) = ([0, 8, 4, 12][lane as usize / 16] + step, lane % 16);
            let places = (0..groups).flat_map(|group| (0..registers).map(move |register| (16 * group, register)));
            let pair = |(start, at)| [word(0, at, start + row) ^ signs(0), word(1, at, start + column) ^ signs(1)];
            let mut addend = match (inst.src[2], result) {
                (Operand::Vgpr(_), _) => result.value(word(2, step / per_register, lane), step % per_register),
                (constant, Element::Ieee(F16)) => result.value(self.read(inst, constant, Format::F16), 0),
                (constant, Element::Ieee(BF16)) => result.value(self.read(inst, constant, Format::Bf16), 0),
                _ => result.value(word(2, 0, lane), 0),
            };
            if matches!(result, Element::Ieee(_)) {
                addend = if bit(neg_hi, 2) { addend.abs() } else { addend } * if bit(neg, 2) { -1.0 } else { 1.0 };
            }
            // Its 16-bit results keep denormals, and round to the nearest.
            let mode = self.mode & 0x30 | 0xc0;
            results.push((lane, step, dot(elements, &places.map(pair).collect::<Vec<_>>(), addend, mode, clamp)));
        }
        for (lane, step, bits) in results {
            let place = (step % per_register * result.bits(), result.bits());
            self.set_vgpr_field(u32::from(first) + step / per_register, lane, place, bits as u32);
        }
        Ok(())
    }
}
