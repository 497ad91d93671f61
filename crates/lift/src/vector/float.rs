//! Float arithmetic, in every width.

use rdna_recomp_decoder::{Generation, Opcode};
use rdna_recomp_ir::float::{Layout, Rounding};
use rdna_recomp_ir::{Op, Ty, Value};

use super::alu::{Alu, float_ty};

impl Alu<'_> {
    #[inline]
    pub(super) fn float(&mut self, opcode: Opcode, [x, y, z]: [Value; 3]) -> Option<Value> {
        use Opcode::*;
        Some(match opcode {
            VAddF16 | VPkAddF16 | VAddF32 | VAddF64 => self.add(x, y),
            VSubF16 | VSubF32 => self.sub(x, y),
            VSubrevF16 | VSubrevF32 => self.sub(y, x),
            VMulF16 | VPkMulF16 | VMulF32 | VMulF64 => self.mul(x, y),
            VFmaF16 | VFmacF16 | VFmamkF16 | VFmaakF16 | VPkFmaF16 | VPkFmacF16 => self.fma(x, y, z),
            VFmaF32 | VFmacF32 | VFmamkF32 | VFmaakF32 | VFmaF64 => self.fma(x, y, z),
            VFmaMixF32 | VFmaMixloF16 | VFmaMixhiF16 => {
                let [x, y, z] = [x, y, z].map(|operand| self.b.convert(operand, Ty::B32));
                let fused = self.fma(x, y, z);
                self.narrow(fused, float_ty(self.format))
            }
            VMadF32 | VMacF32 | VMadmkF32 | VMadakF32 => self.mad([x, y, z], Self::mul),
            VDot2F32F16 | VDot2cF32F16 => self.dot2(x, y, z),

            VMulLegacyF32 => self.legacy_product(x, y),
            VMadLegacyF32 | VMacLegacyF32 => self.mad([x, y, z], Self::legacy_product),
            VFmaLegacyF32 | VFmacLegacyF32 => {
                let zero = self.either_is_zero(x, y);
                let [x, y] = [x, y].map(|factor| self.b.select(zero, 0, factor));
                self.fma(x, y, z)
            }
            VMullitF32 => {
                let lowest = f64::from(f32::MIN);
                let (ordinary, lit) = (self.b.fgt(y, lowest), self.b.fgt(z, 0.0));
                let (usable, product) = (self.b.and(ordinary, lit), self.legacy_product(x, y));
                self.b.select(usable, product, lowest)
            }

            VMinF16 | VPkMinF16 | VMinF32 | VMinF64 => self.extreme(Op::FMin, x, y),
            VMaxF16 | VPkMaxF16 | VMaxF32 | VMaxF64 => self.extreme(Op::FMax, x, y),
            VMinLegacyF32 | VMaxLegacyF32 => {
                let first_wins = if opcode == VMinLegacyF32 { self.b.flt(x, y) } else { self.b.fge(x, y) };
                let chosen = self.b.select(first_wins, x, y);
                // A move would not flush.
                self.b.fmax(chosen, chosen)
            }
            VMin3F16 | VMin3F32 => self.extreme_of_three([Op::FMin; 2], [x, y, z]),
            VMax3F16 | VMax3F32 => self.extreme_of_three([Op::FMax; 2], [x, y, z]),
            VMinmaxNumF16 | VMinmaxNumF32 => self.extreme_of_three([Op::FMin, Op::FMax], [x, y, z]),
            VMaxminNumF16 | VMaxminNumF32 => self.extreme_of_three([Op::FMax, Op::FMin], [x, y, z]),
            VMinimumF16 | VPkMinimumF16 | VMinimumF32 | VMinimumF64 => self.strict_extreme(&[Op::FMin], &[x, y]),
            VMaximumF16 | VPkMaximumF16 | VMaximumF32 | VMaximumF64 => self.strict_extreme(&[Op::FMax], &[x, y]),
            VMinimum3F16 | VMinimum3F32 => self.strict_extreme(&[Op::FMin; 2], &[x, y, z]),
            VMaximum3F16 | VMaximum3F32 => self.strict_extreme(&[Op::FMax; 2], &[x, y, z]),
            VMinimummaximumF16 | VMinimummaximumF32 => self.strict_extreme(&[Op::FMin, Op::FMax], &[x, y, z]),
            VMaximumminimumF16 | VMaximumminimumF32 => self.strict_extreme(&[Op::FMax, Op::FMin], &[x, y, z]),
            VMed3F16 | VMed3F32 => self.median([x, y, z]),

            VFloorF16 | VFloorF32 | VFloorF64 => self.b.floor(x),
            VCeilF16 | VCeilF32 | VCeilF64 => self.b.unary(Op::FCeil, x),
            VTruncF16 | VTruncF32 | VTruncF64 => self.b.trunc(x),
            VRndneF16 | VRndneF32 | VRndneF64 => self.b.round(x),
            VFractF16 | VFractF32 | VFractF64 => self.fraction(x),

            VRcpF16 | VRcpF32 | VRcpIflagF32 | VRcpF64 => self.transcendental(Op::FRcp, x),
            VRsqF16 | VRsqF32 | VRsqF64 => self.transcendental(Op::FRsq, x),
            VSqrtF16 | VSqrtF32 | VSqrtF64 => self.transcendental(Op::FSqrt, x),
            VExpF16 | VExpF32 => self.transcendental(Op::FExp2, x),
            VLogF16 | VLogF32 => self.transcendental(Op::FLog2, x),
            VSinF16 | VSinF32 | VCosF16 | VCosF32 => {
                let angle = self.angle(x);
                self.transcendental(if matches!(opcode, VSinF16 | VSinF32) { Op::FSin } else { Op::FCos }, angle)
            }
            VRcpClampF32 | VRcpClampF64 => self.without_infinity(Op::FRcp, x, Layout::of(self.b.ty(x)).max_finite()),
            VRsqClampF32 | VRsqClampF64 => self.without_infinity(Op::FRsq, x, Layout::of(self.b.ty(x)).max_finite()),
            VLogClampF32 => self.without_infinity(Op::FLog2, x, f32::MAX.into()),
            VRcpLegacyF32 => self.without_infinity(Op::FRcp, x, 0.0),
            VRsqLegacyF32 => self.without_infinity(Op::FRsq, x, 0.0),

            VCubeidF32 => self.b.ternary(Op::CubeId, x, y, z),
            VCubescF32 => self.b.ternary(Op::CubeSc, x, y, z),
            VCubetcF32 => self.b.ternary(Op::CubeTc, x, y, z),
            VCubemaF32 => self.twice_major_axis([x, y, z]),

            VLdexpF16 | VLdexpF32 | VLdexpF64 => self.ldexp(x, y),
            VFrexpMantF16 | VFrexpMantF32 | VFrexpMantF64 => self.through_f32(x, |alu, x| alu.frexp(x).0),
            VFrexpExpI16F16 => {
                let wide = self.widen(x);
                self.frexp(wide).1
            }
            VFrexpExpI32F32 | VFrexpExpI32F64 => self.frexp(x).1,
            VTrigPreopF64 => self.two_over_pi(x, y),

            VDivScaleF32 | VDivScaleF64 => self.scale_for_division(x, y, z),
            VDivFixupF16 | VDivFixupF32 | VDivFixupF64 => self.fix_quotient(x, y, z),
            _ => return None,
        })
    }

    /// Rounds the product, and flushes denormals in every mode.
    fn mad(&mut self, operands: [Value; 3], multiply: fn(&mut Self, Value, Value) -> Value) -> Value {
        let [x, y, z] = operands.map(|operand| self.always_flush(operand));
        let product = multiply(self, x, y);
        let product = self.always_flush(product);
        let sum = self.add(product, z);
        self.always_flush(sum)
    }

    fn twice_major_axis(&mut self, [x, y, z]: [Value; 3]) -> Value {
        let doubled = self.b.ternary(Op::CubeMa, x, y, z);
        if self.rounds_plainly(Ty::B32) {
            return doubled;
        }
        let [doubled_is_infinite, x, y, z] = [doubled, x, y, z].map(|number| {
            let size = self.b.fabs(number);
            self.b.feq(size, f64::INFINITY)
        });
        let overflowed = [x, y, z].into_iter().fold(doubled_is_infinite, |so_far, part| self.b.and_not(so_far, part));
        let negative = self.b.slt(doubled, 0);
        let limit = self.overflow(Ty::B32, negative);
        let limit = self.b.with_sign_of(limit, doubled);
        self.b.select(overflowed, limit, doubled)
    }

    /// Rounds once. Products of f16 are exact in f32, and the errors of the two sums give what the last sum lacks.
    fn dot2(&mut self, x: Value, y: Value, addend: Value) -> Value {
        let [low, high] = [0, 1].map(|which| {
            let [x, y] = [x, y].map(|word| {
                let half = self.b.half(word, which);
                self.widen(half)
            });
            self.b.fmul(x, y)
        });
        let addend = self.always_flush(addend);
        let (products, first_error) = self.b.two_sum(low, high);
        let (mut sum, second_error) = self.b.two_sum(products, addend);
        let error = self.b.rounded_sum(first_error, second_error, Rounding::Odd);
        let corrected = self.add(sum, error);
        if !self.rounds_plainly(Ty::B32) {
            let products = self.add(low, high);
            sum = self.add(products, addend);
        }
        // The errors are NaN beside an infinity, and would lose the sign of a zero.
        let is_ordinary = self.b.binary(Op::FNe, corrected, 0.0);
        self.b.select(is_ordinary, corrected, sum)
    }

    fn either_is_zero(&mut self, x: Value, y: Value) -> Value {
        let b = &mut *self.b;
        let is_nonzero = |x| b.float_constant(x).is_some_and(|number| number.abs() >= f32::MIN_POSITIVE.into());
        let smaller = match (is_nonzero(x), is_nonzero(y)) {
            (true, _) => y,
            (_, true) => x,
            _ => {
                let [x, y] = [x, y].map(|factor| b.fabs(factor));
                b.fmin(x, y)
            }
        };
        b.feq(smaller, 0.0)
    }

    /// Direct3D 9's rule: zero times anything is +0.
    fn legacy_product(&mut self, x: Value, y: Value) -> Value {
        let (zero, product) = (self.either_is_zero(x, y), self.mul(x, y));
        self.b.select(zero, 0, product)
    }

    /// In IEEE mode a signalling NaN does not give way.
    fn extreme(&mut self, op: Op, x: Value, y: Value) -> Value {
        let result = self.b.binary(op, x, y);
        if !self.mode.ieee() || x == y {
            return result;
        }
        let signals = self.any_signals(&[x, y]);
        let quiet = self.b.not(signals);
        self.b.fselect(quiet, result, f64::NAN)
    }

    fn any_signals(&mut self, operands: &[Value]) -> Value {
        operands.iter().fold(Value::FALSE, |any, &x| {
            let signals = if self.b.is_canonical(x) { Value::FALSE } else { super::compare::is_signalling(self.b, x) };
            self.b.or(any, signals)
        })
    }

    fn extreme_of_three(&mut self, ops: [Op; 2], [x, y, z]: [Value; 3]) -> Value {
        let first = self.extreme(ops[0], x, y);
        self.extreme(ops[1], first, z)
    }

    /// IEEE 754's `minimum` and `maximum`, one after another: any NaN wins.
    fn strict_extreme(&mut self, ops: &[Op], operands: &[Value]) -> Value {
        let b = &mut *self.b;
        let result = ops.iter().zip(&operands[1..]).fold(operands[0], |so_far, (&op, &x)| b.binary(op, so_far, x));
        let are_numbers = operands.iter().fold(Value::TRUE, |all, &x| {
            let is_number = b.feq(x, x);
            b.and(all, is_number)
        });
        b.fselect(are_numbers, result, f64::NAN)
    }

    /// GFX7's `_clamp` and `_legacy` forms give `limit`, with the same sign, in place of an infinity.
    fn without_infinity(&mut self, op: Op, x: Value, limit: f64) -> Value {
        let result = self.transcendental(op, x);
        let (size, limit) = (self.b.fabs(result), self.b.float(self.b.ty(result), limit));
        let (is_infinite, limit) = (self.b.feq(size, f64::INFINITY), self.b.with_sign_of(limit, result));
        self.b.select(is_infinite, limit, result)
    }

    /// GFX7 takes an angle of over 256 turns for zero.
    fn angle(&mut self, x: Value) -> Value {
        if self.generation != Generation::Gfx7 || self.b.float_range(x).magnitude() <= 256.0 {
            return x;
        }
        let size = self.b.fabs(x);
        let (is_large, is_finite) = (self.b.fgt(size, 256.0), self.b.flt(size, f64::INFINITY));
        let is_outside = self.b.and(is_large, is_finite);
        self.b.select(is_outside, 0, x)
    }

    /// The larger of what is left once the first operand that equals the largest is gone. With a NaN, the minimum.
    fn median(&mut self, operands @ [x, y, z]: [Value; 3]) -> Value {
        let (median, has_nan) = if let Some(clamped) = self.median_as_clamp(operands) {
            (clamped, if self.mode.ieee() { self.any_signals(&operands) } else { return clamped })
        } else {
            let b = &mut *self.b;
            let first = b.fmax(x, y);
            let largest = b.fmax(first, z);
            let [x_goes, y_goes] = [x, y].map(|operand| b.feq(operand, largest));
            let (stays, z_stays) = (b.fselect(x_goes, y, x), b.or(x_goes, y_goes));
            let other = b.fselect(z_stays, z, y);
            let (ordered, z_is_nan) = (super::compare::are_ordered(b, x, y), b.is_nan(z));
            let numbers = b.and_not(ordered, z_is_nan);
            (b.fmax(stays, other), b.not(numbers))
        };
        let minimum = self.extreme_of_three([Op::FMin; 2], operands);
        self.b.fselect(has_nan, minimum, median)
    }

    /// Where two operands are constants. One must be positive, since a tie between zeros goes by their places.
    fn median_as_clamp(&mut self, mut operands: [Value; 3]) -> Option<Value> {
        let b = &mut *self.b;
        let number = |x: Value| b.float_constant(x).filter(|number| !number.is_nan() && b.is_canonical(x));
        operands.sort_by_key(|&x| number(x).is_none());
        let [x, y, z] = operands;
        (number(x)?.max(number(y)?) > 0.0).then(|| {
            let (low, high) = (b.fmin(x, y), b.fmax(x, y));
            let raised = b.fmax(z, low);
            b.fmin(raised, high)
        })
    }

    /// Stays below 1 even where a small negative number would round up to it.
    fn fraction(&mut self, x: Value) -> Value {
        let ty = self.b.ty(x);
        let fraction = if self.mode.rounding(ty) == Rounding::Nearest {
            self.b.unary(Op::FFract, x)
        } else {
            let whole = self.b.floor(x);
            self.sub(x, whole)
        };
        if self.b.float_range(x).low >= 0.0 {
            return fraction;
        }
        let below_one = self.b.constant_of(ty, Layout::of(ty).encode(1.0) - 1);
        let rounded_up = self.b.fge(fraction, 1.0);
        self.b.fselect(rounded_up, below_one, fraction)
    }

    /// The f32 forms flush denormals in every mode, but for sine and cosine. The f16 forms are more precise
    /// than Vulkan's, so they use f32.
    fn transcendental(&mut self, op: Op, x: Value) -> Value {
        if self.b.ty(x) != Ty::B32 || matches!(op, Op::FSin | Op::FCos) {
            let mut nearest = Alu { b: self.b, mode: self.mode.rounding_to_nearest(), ..*self };
            return nearest.through_f32(x, |alu, mut x| {
                if op == Op::FExp2 && alu.mode.saturates_f16() {
                    // Only a finite result saturates, so it must not overflow f32.
                    let (finite, limited) = (alu.b.is_finite(x), alu.b.fmin(x, 32.0));
                    x = alu.b.select(finite, limited, x);
                }
                alu.b.unary(op, x)
            });
        }
        let x = if op == Op::FExp2 { x } else { self.always_flush(x) };
        let result = self.b.unary(op, x);
        let may_underflow = match op {
            Op::FRcp => {
                self.b.entry.floats.flush_f32 || self.b.float_range(x).magnitude() > 1.0 / f64::from(f32::MIN_POSITIVE)
            }
            _ => op == Op::FExp2,
        };
        if may_underflow { self.always_flush(result) } else { result }
    }
}
