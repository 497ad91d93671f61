//! Vector operations on floats, and conversions.

use rdna_recomp_decoder::{Generation, Opcode};

use super::integer::saturate;
use super::{Lane, RESULT, Type};
use crate::bits::{bit, insert, signed};
use crate::format::{to_snorm, to_unorm};
use crate::number::{Arithmetic, Cube, F16, F32, Rounding, cos_turns, sin_turns};

impl Lane<'_> {
    pub(super) fn float_operation(&mut self) -> Option<u64> {
        use Opcode::*;
        let [a, b, c] = self.sources;
        let math = self.types[RESULT].math;
        let approximate = math.rounding(Rounding::NearestEven);
        // The f32 unit for these has no denormals.
        let transcendental = if math.float == F32 { approximate.flushing() } else { approximate };
        let unfused = |(a, b)| math.flushing().add(math.flushing().mul(a, b), c);
        let cube = || Cube::project([0, 1, 2].map(|index| self.float(index)));
        let minimum = |a, b| math.strictly(Arithmetic::min, a, b);
        let maximum = |a, b| math.strictly(Arithmetic::max, a, b);
        let is_gfx7 = self.wave.generation == Generation::Gfx7;
        let angle = |x: f64| if is_gfx7 && x.is_finite() && x.abs() > 256.0 { 0.0 } else { x };
        // An infinity becomes the largest number, or zero.
        let limited = |function: fn(f64) -> f64, to_zero: bool| match transcendental.map(a, function) {
            bits if math.float.magnitude(bits) != math.float.infinity() => bits,
            bits if to_zero => bits & math.float.sign(),
            bits => bits - 1,
        };
        Some(match self.inst.opcode {
            VAddF16 | VAddF32 | VAddF64 | VPkAddF16 => math.add(a, b),
            VSubF16 | VSubF32 => math.sub(a, b),
            VSubrevF16 | VSubrevF32 => math.sub(b, a),
            VMulF16 | VMulF32 | VMulF64 | VPkMulF16 => math.mul(a, b),
            VFmaF16 | VFmaF32 | VFmaF64 | VPkFmaF16 | VFmacF16 | VFmacF32 | VPkFmacF16 => math.fma(a, b, c),
            VFmamkF16 | VFmamkF32 | VFmaakF16 | VFmaakF32 => math.fma(a, b, c),
            VMadF32 | VMacF32 | VMadmkF32 | VMadakF32 => unfused((a, b)),
            VMadLegacyF32 | VMacLegacyF32 => unfused(math.flushing().legacy_factors(a, b)),
            VFmaLegacyF32 | VFmacLegacyF32 => {
                let (a, b) = math.legacy_factors(a, b);
                math.fma(a, b, c)
            }
            VMullitF32 if !(self.float(1) > f32::MIN.into() && self.float(2) > 0.0) => f32::MIN.to_bits().into(),
            VMulLegacyF32 | VMullitF32 => {
                let (a, b) = math.legacy_factors(a, b);
                math.mul(a, b)
            }
            VFmaMixF32 => math.fused(self.float(0), self.float(1), self.float(2), 0),
            VFmaMixloF16 | VFmaMixhiF16 => math.write(F32.value(Arithmetic::new(F32, self.wave.mode).fused(
                self.float(0),
                self.float(1),
                self.float(2),
                0,
            ))),
            VDot2F32F16 | VDot2cF32F16 => self.dot_product(math.flushing()),

            VMinF16 | VMinF32 | VMinF64 | VPkMinF16 => math.min(a, b),
            VMaxF16 | VMaxF32 | VMaxF64 | VPkMaxF16 => math.max(a, b),
            VMinLegacyF32 => {
                if self.float(0) < self.float(1) {
                    math.min(a, a)
                } else {
                    math.min(b, b)
                }
            }
            VMaxLegacyF32 => {
                if self.float(0) >= self.float(1) {
                    math.max(a, a)
                } else {
                    math.max(b, b)
                }
            }
            VMin3F16 | VMin3F32 => math.min(math.min(a, b), c),
            VMax3F16 | VMax3F32 => math.max(math.max(a, b), c),
            VMinmaxNumF16 | VMinmaxNumF32 => math.max(math.min(a, b), c),
            VMaxminNumF16 | VMaxminNumF32 => math.min(math.max(a, b), c),
            VMinimumF16 | VMinimumF32 | VMinimumF64 | VPkMinimumF16 => minimum(a, b),
            VMaximumF16 | VMaximumF32 | VMaximumF64 | VPkMaximumF16 => maximum(a, b),
            VMinimum3F16 | VMinimum3F32 => minimum(minimum(a, b), c),
            VMaximum3F16 | VMaximum3F32 => maximum(maximum(a, b), c),
            VMinimummaximumF16 | VMinimummaximumF32 => maximum(minimum(a, b), c),
            VMaximumminimumF16 | VMaximumminimumF32 => minimum(maximum(a, b), c),
            VMed3F16 | VMed3F32 => math.median(a, b, c),

            VTruncF16 | VTruncF32 | VTruncF64 => math.map(a, f64::trunc),
            VCeilF16 | VCeilF32 | VCeilF64 => math.map(a, f64::ceil),
            VFloorF16 | VFloorF32 | VFloorF64 => math.map(a, f64::floor),
            VRndneF16 | VRndneF32 | VRndneF64 => math.map(a, f64::round_ties_even),
            VFractF16 | VFractF32 | VFractF64 => math.fract(a),
            VLdexpF16 | VLdexpF32 | VLdexpF64 => math.ldexp(a, self.integer(1) as i32),
            VFrexpMantF16 | VFrexpMantF32 | VFrexpMantF64 => math.frexp(a).0,

            VRcpF16 | VRcpF32 | VRcpF64 | VRcpIflagF32 => transcendental.map(a, f64::recip),
            VRsqF16 | VRsqF32 | VRsqF64 => transcendental.map(a, |x| x.sqrt().recip()),
            VSqrtF16 | VSqrtF32 | VSqrtF64 => transcendental.map(a, f64::sqrt),
            VExpF16 | VExpF32 => {
                transcendental.map(a, |x| if x.is_finite() { x.exp2().min(f64::MAX) } else { x.exp2() })
            }
            VLogF16 | VLogF32 => transcendental.map(a, f64::log2),
            VSinF16 | VSinF32 => approximate.map(a, |x| sin_turns(angle(x))),
            VCosF16 | VCosF32 => approximate.map(a, |x| cos_turns(angle(x))),
            VRcpClampF32 | VRcpClampF64 | VRcpLegacyF32 => limited(f64::recip, self.inst.opcode == VRcpLegacyF32),
            VRsqClampF32 | VRsqClampF64 | VRsqLegacyF32 => {
                limited(|x| x.sqrt().recip(), self.inst.opcode == VRsqLegacyF32)
            }
            VLogClampF32 => limited(f64::log2, false),
            VTrigPreopF64 => math.trig_preop(a, b as u32),

            VDivScaleF32 | VDivScaleF64 => {
                let scaled;
                (scaled, self.mask_bit) = math.div_scale(a, b, c);
                scaled
            }
            VDivFmasF32 | VDivFmasF64 => math.div_fmas(a, b, c, bit(self.wave.vcc(), self.number)),
            VDivFixupF16 | VDivFixupF32 | VDivFixupF64 => math.div_fixup(a, b, c),

            VCubeidF32 => math.write(cube().face.into()),
            VCubescF32 => math.write(cube().s),
            VCubetcF32 => math.write(cube().t),
            VCubemaF32 => math.write(2.0 * cube().major),
            _ => return self.conversion(),
        })
    }

    fn dot_product(&self, math: Arithmetic) -> u64 {
        let halves = Arithmetic::new(F16, self.wave.mode);
        let [a, b, c] = self.sources;
        // A product of two halves is exact.
        let product = |start: u32| halves.read(a >> start & 0xffff) * halves.read(b >> start & 0xffff);
        math.sum([product(0), product(16), math.read(c)])
    }

    pub(super) fn conversion(&self) -> Option<u64> {
        use Opcode::*;
        let [a, b, c] = self.sources;
        let Type { bits, signed: is_signed, math } = self.types[RESULT];
        // Casts truncate, and turn NaN into 0.
        let to_integer = |value: f64| saturate(value as i128, bits, is_signed);
        let pair = |half: &dyn Fn(usize) -> u64| half(0) & 0xffff | (half(1) & 0xffff) << 16;
        let halves = Arithmetic::new(F16, self.wave.mode);
        Some(match self.inst.opcode {
            VCvtF16F32 | VCvtF32F16 | VCvtF32F64 | VCvtF64F32 => math.write(self.float(0)),
            VCvtF16I16 | VCvtF16U16 | VCvtF32I32 | VCvtF32U32 | VCvtF64I32 | VCvtF64U32 => {
                math.write(self.integer(0) as f64)
            }
            SCvtHiF32F16 => math.write(halves.read(a >> 16)),
            VCvtF32Ubyte0 => math.write((a as u8).into()),
            VCvtF32Ubyte1 => math.write(((a >> 8) as u8).into()),
            VCvtF32Ubyte2 => math.write(((a >> 16) as u8).into()),
            VCvtF32Ubyte3 => math.write(((a >> 24) as u8).into()),
            VCvtOffF32I4 => math.write(signed(a, 4) as f64 / 16.0),

            VCvtI16F16 | VCvtU16F16 | VCvtI32F32 | VCvtU32F32 | VCvtI32F64 | VCvtU32F64 => to_integer(self.float(0)),
            VCvtFlrI32F32 => to_integer(self.float(0).floor()),
            VCvtRpiI32F32 => to_integer((self.float(0) + 0.5).floor()),
            VFrexpExpI16F16 | VFrexpExpI32F32 | VFrexpExpI32F64 => self.types[0].math.frexp(a).1 as u64,
            VCvtNormI16F16 => to_snorm(self.float(0), 16) as u64,
            VCvtNormU16F16 => to_unorm(self.float(0), 16) as u64,

            VCvtPknormI16F16 | VCvtPknormI16F32 => pair(&|index| to_snorm(self.float(index), 16) as u64),
            VCvtPknormU16F16 | VCvtPknormU16F32 => pair(&|index| to_unorm(self.float(index), 16) as u64),
            VCvtPkI16F32 | VCvtPkU16F32 => pair(&|index| to_integer(self.float(index))),
            VCvtPkrtzF16F32 => pair(&|index| halves.rounding(Rounding::TowardZero).write(self.float(index))),
            VPackB32F16 => pair(&|index| halves.operand(self.sources[index] & 0xffff)),
            VCvtPkU8F32 => {
                let byte = math.rounding.to_integer(self.float(0)) as u8;
                insert(c as u32, 8 * (b as u32 & 3), 8, byte.into()).into()
            }
            _ => return self.small_operation(),
        })
    }
}
