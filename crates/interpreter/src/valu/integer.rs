//! Vector operations on integers and bits.

use rdna_recomp_decoder::{Opcode, Operand};

use super::{Lane, RESULT, Type};
use crate::bits::{bit, first_from_bottom, first_from_top, first_unlike_sign, ones, signed};

impl Lane<'_> {
    pub(super) fn integer_operation(&mut self) -> Option<u64> {
        let Some(exact) = self.unbounded_result() else { return self.bit_operation() };
        let Type { bits, signed, .. } = self.types[RESULT];
        self.mask_bit = exact >> bits & 1 != 0;
        Some(if self.modifiers.clamp { saturate(exact, bits, signed) } else { exact as u64 })
    }

    /// The operations that `clamp` makes saturate, before they are cut to their width.
    fn unbounded_result(&self) -> Option<i128> {
        use Opcode::*;
        let [a, b, _] = self.sources;
        let [x, y, z] = [self.integer(0), self.integer(1), self.integer(2)];
        let is_signed = self.types[RESULT].signed;
        let part = |value: u64, start: u32, width: u32| -> i128 {
            if is_signed { signed(value >> start, width).into() } else { (value >> start & ones(width)).into() }
        };
        let dot =
            |width: u32| (0..32 / width).map(|i| part(a, i * width, width) * part(b, i * width, width)).sum::<i128>();
        Some(match self.inst.opcode {
            VAddNcU32 | VAddNcI32 | VAddNcU16 | VAddNcI16 | VPkAddU16 | VPkAddI16 | VAddCoU32 | VAddCoCiU32 => {
                x + y + z
            }
            VSubNcU32 | VSubNcI32 | VSubNcU16 | VSubNcI16 | VPkSubU16 | VPkSubI16 | VSubCoU32 | VSubCoCiU32 => {
                x - y - z
            }
            VSubrevNcU32 | VSubrevCoU32 | VSubrevCoCiU32 => y - x - z,
            VMulLoU16 | VPkMulLoU16 | VMadU16 | VMadI16 | VPkMadU16 | VPkMadI16 => x * y + z,
            VMadU32U16 | VMadI32I16 | VMadU64U32 | VMadI64I32 => x * y + z,
            VMulU32U24 | VMulI32I24 | VMadU32U24 | VMadI32I24 => part(a, 0, 24) * part(b, 0, 24) + z,
            VMulHiU32U24 | VMulHiI32I24 => (part(a, 0, 24) * part(b, 0, 24)) >> 32,
            VMulHiU32 | VMulHiI32 => (x * y) >> 32,
            VDot2I32I16 | VDot2U32U16 => dot(16) + z,
            VDot4I32I8 | VDot4cI32I8 | VDot4U32U8 => dot(8) + z,
            VDot8I32I4 | VDot8U32U4 => dot(4) + z,
            VSadU8 => differences(a, b, 8, false) + z,
            VMsadU8 => differences(a, b, 8, true) + z,
            VSadHiU8 => (differences(a, b, 8, false) << 16) + z,
            VSadU16 => differences(a, b, 16, false) + z,
            VSadU32 => differences(a, b, 32, false) + z,
            VMinU32 | VMinI32 | VMinU16 | VMinI16 | VPkMinU16 | VPkMinI16 => x.min(y),
            VMaxU32 | VMaxI32 | VMaxU16 | VMaxI16 | VPkMaxU16 | VPkMaxI16 => x.max(y),
            VMin3U32 | VMin3I32 | VMin3U16 | VMin3I16 => x.min(y).min(z),
            VMax3U32 | VMax3I32 | VMax3U16 | VMax3I16 => x.max(y).max(z),
            VMinmaxU32 | VMinmaxI32 => x.min(y).max(z),
            VMaxminU32 | VMaxminI32 => x.max(y).min(z),
            VCvtI32I16 | VCvtU32U16 => x,
            VMed3U32 | VMed3I32 | VMed3U16 | VMed3I16 => z.clamp(x.min(y), x.max(y)),
            _ => return None,
        })
    }

    fn bit_operation(&self) -> Option<u64> {
        use Opcode::*;
        let [a, b, c] = self.sources;
        let count = a as u32 & self.types[RESULT].bits.wrapping_sub(1);
        let each_byte = |byte: &dyn Fn(u32) -> u64| (0..4).map(|index| (byte(8 * index) & 0xff) << (8 * index)).sum();
        let pack = |low: i128, high: i128, width: u32, is_signed: bool| {
            saturate(low, width, is_signed) & ones(width) | saturate(high, width, is_signed) << width
        };
        Some(match self.inst.opcode {
            VMovB32 | VMovreldB32 | VMovrelsB32 | VMovrelsdB32 | VMovrelsd2B32 | VPermlane16B32 | VPermlanex16B32 => a,
            VMovB16 | VPermlane16VarB32 | VPermlanex16VarB32 | VPermlane64B32 => a,
            VCndmaskB32 | VCndmaskB16 => self.sources[usize::from(c != 0)],
            VNotB32 | VNotB16 => !a,
            VAndB32 | VAndB16 => a & b,
            VOrB32 | VOrB16 | VOr3B32 => a | b | c,
            VXorB32 | VXorB16 | VXor3B32 => a ^ b ^ c,
            VXnorB32 => !(a ^ b),
            VAndOrB32 => a & b | c,
            VLshlrevB16 | VLshlrevB32 | VLshlrevB64 | VPkLshlrevB16 => b << count,
            VLshrrevB16 | VLshrrevB32 | VLshrrevB64 | VPkLshrrevB16 => b >> count,
            VAshrrevI16 | VAshrrevI32 | VAshrrevI64 | VPkAshrrevI16 => (self.integer(1) >> count) as u64,
            VLshlB32 | VLshlB64 => a << (b as u32 % self.types[RESULT].bits),
            VLshrB32 | VLshrB64 | VAshrI32 | VAshrI64 => {
                (self.integer(0) >> (b as u32 % self.types[RESULT].bits)) as u64
            }
            VLshlOrB32 => a << (b & 31) | c,
            VLshlAddU32 => (a << (b & 31)) + c,
            VAddLshlU32 => (a + b) << (c & 31),
            VXadU32 => (a ^ b) + c,
            VAdd3U32 => a + b + c,
            VMulLoU32 | VMulLoI32 => a * b,

            VBfeU32 => a >> (b & 31) & ones(c as u32 & 31),
            VBfeI32 => signed((self.integer(0) >> (b & 31)) as u64, c as u32 & 31) as u64,
            VBfiB32 => a & b | !a & c,
            VBfmB32 => ones(count) << (b & 31),
            VAlignbitB32 => (a << 32 | b) >> (c & 31),
            VAlignbyteB32 => (a << 32 | b) >> (8 * (c & 3)),
            VPermB32 => each_byte(&|start| permuted_byte(a << 32 | b, (c >> start) as u8)),
            VLerpU8 => each_byte(&|start| ((a >> start & 0xff) + (b >> start & 0xff) + (c >> start & 1)) >> 1),
            VBfrevB32 => a.reverse_bits() >> 32,
            VFfbhU32 => first_from_top(a, 32),
            VFfbhI32 => first_unlike_sign(a, 32),
            VFfblB32 => first_from_bottom(a, 32),
            VBcntU32B32 => u64::from(a.count_ones()) + b,
            VMbcntLoU32B32 => u64::from((a & ones(self.number)).count_ones()) + b,
            VMbcntHiU32B32 => u64::from((a << 32 & ones(self.number)).count_ones()) + b,

            VCvtPkU16U32 => pack(self.integer(0), self.integer(1), 16, false),
            VCvtPkI16I32 => pack(self.integer(0), self.integer(1), 16, true),
            VSatPkU8I16 => pack(signed(a, 16).into(), signed(a >> 16, 16).into(), 8, false),
            VQsadPkU16U8 | VMqsadPkU16U8 => self.sums_of_differences(c.into(), 16) as u64,
            _ => return None,
        })
    }

    /// `v_mqsad_u32_u8`, the only operation on 128 bits.
    pub(super) fn wide_sums_of_differences(&self) -> u128 {
        let sums = match self.inst.src[2] {
            Operand::Vgpr(first) => self.wave.vector(first, 4, self.number),
            _ => self.sources[2].into(),
        };
        self.sums_of_differences(sums, 32)
    }

    /// Compares four windows of the first source with the second, and adds to four `width`-bit sums.
    fn sums_of_differences(&self, sums: u128, width: u32) -> u128 {
        let masked = self.inst.opcode != Opcode::VQsadPkU16U8;
        let window = |index: u32| {
            let before = (sums >> (index * width)) as u64 & ones(width);
            let exact = differences(self.sources[0] >> (8 * index), self.sources[1], 8, masked) + i128::from(before);
            let sum = if self.modifiers.clamp { saturate(exact, width, false) } else { exact as u64 };
            u128::from(sum & ones(width)) << (index * width)
        };
        (0..4).map(window).sum()
    }
}

pub(super) fn saturate(exact: i128, width: u32, is_signed: bool) -> u64 {
    let lowest = if is_signed { -(1 << (width - 1)) } else { 0 };
    exact.clamp(lowest, lowest + i128::from(ones(width))) as u64
}

/// The sum of absolute differences of `width`-bit parts. `masked` leaves out those where the reference is 0.
fn differences(value: u64, reference: u64, width: u32, masked: bool) -> i128 {
    let parts = (0..32 / width).map(|index| [value, reference].map(|word| word >> (index * width) & ones(width)));
    parts.filter(|&[_, reference]| !masked || reference != 0).map(|[a, b]| i128::from(a.abs_diff(b))).sum()
}

fn permuted_byte(bytes: u64, selector: u8) -> u64 {
    match u32::from(selector) {
        index @ 0..8 => bytes >> (8 * index),
        index @ 8..12 => 0xff * u64::from(bit(bytes, 16 * (index - 8) + 15)),
        12 => 0,
        _ => 0xff,
    }
}
