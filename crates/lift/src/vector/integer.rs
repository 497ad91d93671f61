//! Integer arithmetic and logic, in every width.

use rdna_recomp_decoder::{Format, Opcode};
use rdna_recomp_ir::{Arg, Builder, Op, Ty, Value};

use super::alu::Alu;
use crate::scalar::{count_leading, ones, wide_field};

impl Alu<'_> {
    #[inline]
    pub(super) fn integer(&mut self, opcode: Opcode, [x, y, z]: [Value; 3]) -> Option<Value> {
        use Opcode::*;
        let b = &mut *self.b;
        Some(match opcode {
            VMovB32 | VMovB16 | VCvtI32I16 | VCvtU32U16 => x,
            VCndmaskB32 | VCndmaskB16 => b.select(z, y, x),

            VAndB32 | VAndB16 => b.and(x, y),
            VOrB32 | VOrB16 => b.or(x, y),
            VXorB32 | VXorB16 => b.xor(x, y),
            VNotB32 | VNotB16 => b.not(x),
            VXnorB32 => chain(b, [Op::Xor, Op::Xor], [x, y], u32::MAX),
            VAndOrB32 => chain(b, [Op::And, Op::Or], [x, y], z),
            VOr3B32 => chain(b, [Op::Or, Op::Or], [x, y], z),
            VXor3B32 => chain(b, [Op::Xor, Op::Xor], [x, y], z),
            VXadU32 => chain(b, [Op::Xor, Op::Add], [x, y], z),
            VAdd3U32 => chain(b, [Op::Add, Op::Add], [x, y], z),
            VLshlAddU32 => chain(b, [Op::Shl, Op::Add], [x, y], z),
            VLshlOrB32 => chain(b, [Op::Shl, Op::Or], [x, y], z),
            VAddLshlU32 => chain(b, [Op::Add, Op::Shl], [x, y], z),

            VLshlrevB16 | VPkLshlrevB16 | VLshlrevB32 | VLshlrevB64 => self.shift(Op::Shl, y, x),
            VLshrrevB16 | VPkLshrrevB16 | VLshrrevB32 | VLshrrevB64 => self.shift(Op::Shr, y, x),
            VAshrrevI16 | VPkAshrrevI16 | VAshrrevI32 | VAshrrevI64 => self.shift(Op::Sar, y, x),
            VLshlB32 | VLshlB64 => self.shift(Op::Shl, x, y),
            VLshrB32 | VLshrB64 => self.shift(Op::Shr, x, y),
            VAshrI32 | VAshrI64 => self.shift(Op::Sar, x, y),
            VAlignbitB32 => funnel_shift(b, x, y, z),
            VAlignbyteB32 => {
                let bits = b.shl(z, 3);
                funnel_shift(b, x, y, bits)
            }

            VBfeU32 | VBfeI32 => {
                let count = b.and(z, 31);
                wide_field(b, x, y, count, opcode == VBfeI32)
            }
            VBfiB32 => bit_select(b, x, y, z),
            VBfmB32 => ones(b, Ty::B32, x, y),
            VBfrevB32 => b.unary(Op::BitReverse, x),
            VBcntU32B32 => {
                let count = b.unary(Op::BitCount, x);
                b.add(count, y)
            }
            VFfblB32 => b.unary(Op::FindLsb, x),
            VFfbhU32 | VFfbhI32 => count_leading(b, x, opcode == VFfbhI32),

            VAddNcU32 | VAddNcI32 | VAddNcU16 | VAddNcI16 | VPkAddU16 | VPkAddI16 => self.sum(Op::Add, x, y),
            VSubNcU32 | VSubNcI32 | VSubNcU16 | VSubNcI16 | VPkSubU16 | VPkSubI16 => self.sum(Op::Sub, x, y),
            VSubrevNcU32 => self.sum(Op::Sub, y, x),
            VAddCoU32 => self.carried(Op::Add, x, y, Value::FALSE),
            VSubCoU32 => self.carried(Op::Sub, x, y, Value::FALSE),
            VSubrevCoU32 => self.carried(Op::Sub, y, x, Value::FALSE),
            VAddCoCiU32 => self.carried(Op::Add, x, y, z),
            VSubCoCiU32 => self.carried(Op::Sub, x, y, z),
            VSubrevCoCiU32 => self.carried(Op::Sub, y, x, z),

            VMulLoU32 | VMulLoI32 => b.mul(x, y),
            VMulHiU32 | VMulHiI32 => self.high_product(x, y),
            VMulLoU16 | VPkMulLoU16 => self.products(&[[x, y]], Value::ZERO),
            VMadU16 | VMadI16 | VPkMadU16 | VPkMadI16 | VMadU32U16 | VMadI32I16 => self.products(&[[x, y]], z),
            VMulU32U24 | VMulI32I24 | VMadU32U24 | VMadI32I24 | VMulHiU32U24 | VMulHiI32I24 => {
                let [x, y] = [x, y].map(|factor| self.part(factor, 0, 24));
                match opcode {
                    VMulHiU32U24 | VMulHiI32I24 => self.high_product(x, y),
                    VMadU32U24 | VMadI32I24 => self.products(&[[x, y]], z),
                    _ => self.products(&[[x, y]], Value::ZERO),
                }
            }
            VMadU64U32 | VMadI64I32 => self.wide_mad(x, y, z),

            VMinU32 | VMinI32 | VMinU16 | VMinI16 | VPkMinU16 | VPkMinI16 => b.binary(order(self.format)[0], x, y),
            VMaxU32 | VMaxI32 | VMaxU16 | VMaxI16 | VPkMaxU16 | VPkMaxI16 => b.binary(order(self.format)[1], x, y),
            VMin3U32 | VMin3I32 | VMin3U16 | VMin3I16 => chain(b, [order(self.format)[0]; 2], [x, y], z),
            VMax3U32 | VMax3I32 | VMax3U16 | VMax3I16 => chain(b, [order(self.format)[1]; 2], [x, y], z),
            VMinmaxU32 | VMinmaxI32 => chain(b, order(self.format), [x, y], z),
            VMaxminU32 | VMaxminI32 => chain(b, [1, 0].map(|at| order(self.format)[at]), [x, y], z),
            VMed3U32 | VMed3I32 | VMed3U16 | VMed3I16 => median(b, order(self.format), [x, y, z]),
            _ => return None,
        })
    }

    /// A bit field, extended as the result's format says.
    pub(super) fn part(&mut self, x: Value, offset: u32, width: u32) -> Value {
        extend(self.b, x, (offset, width), self.format.is_signed())
    }

    /// The IR takes a count modulo 32 or 64, as the hardware does.
    fn shift(&mut self, op: Op, value: Value, count: Value) -> Value {
        if self.format.bits() != 16 {
            return self.b.binary(op, value, count);
        }
        let value = if op == Op::Shl { unextended(self.b, value) } else { value };
        let count = self.b.and(count, 15);
        self.b.binary(op, value, count)
    }

    /// `Add` or `Sub`.
    pub(super) fn sum(&mut self, op: Op, x: Value, y: Value) -> Value {
        let b = &mut *self.b;
        match (self.saturates, self.format.bits(), self.format.is_signed()) {
            (false, 16, _) => {
                let [x, y] = [x, y].map(|operand| unextended(b, operand));
                b.binary(op, x, y)
            }
            (false, ..) => b.binary(op, x, y),
            (true, 16, signed) => {
                let exact = b.binary(op, x, y);
                saturate(b, exact, 16, signed)
            }
            (true, _, false) if op == Op::Sub => chain(b, [Op::UMax, Op::Sub], [x, y], y),
            (true, _, false) => {
                let room = b.not(y);
                chain(b, [Op::UMin, Op::Add], [x, room], y)
            }
            (true, _, true) => {
                let wrapped = b.binary(op, x, y);
                let (fell, positive, negative) = (b.slt(wrapped, x), b.slt(Value::ZERO, y), b.slt(y, 0));
                let overflowed = b.xor(fell, if op == Op::Add { negative } else { positive });
                let limit = b.select(fell, i32::MAX as u32, i32::MIN as u32);
                b.select(overflowed, limit, wrapped)
            }
        }
    }

    fn carried(&mut self, op: Op, x: Value, y: Value, carry_in: Value) -> Value {
        let (result, carry) =
            if op == Op::Add { self.b.add_carry(x, y, carry_in) } else { self.b.sub_borrow(x, y, carry_in) };
        self.carry_out = Some(carry);
        let limit = if op == Op::Add { u32::MAX } else { 0 };
        if self.saturates { self.b.select(carry, limit, result) } else { result }
    }

    fn high_product(&mut self, x: Value, y: Value) -> Value {
        self.b.binary(if self.format.is_signed() { Op::SMulHigh } else { Op::UMulHigh }, x, y)
    }

    fn long_product(&mut self, x: Value, y: Value) -> Value {
        let (low, high) = (self.b.mul(x, y), self.high_product(x, y));
        self.b.pack(low, high)
    }

    /// `addend` plus the product of each pair. Factors have at most 24 bits.
    pub(super) fn products(&mut self, pairs: &[[Value; 2]], addend: Value) -> Value {
        let (signed, short) = (self.format.is_signed(), self.format.bits() == 16);
        if self.saturates && !short {
            let extension = if signed { self.b.sar(addend, 31) } else { Value::ZERO };
            let exact = pairs.iter().fold(self.b.pack(addend, extension), |sum, &[x, y]| {
                let product = self.long_product(x, y);
                self.b.add(sum, product)
            });
            return saturate_long(self.b, exact, signed);
        }
        let (b, wraps) = (&mut *self.b, short && !self.saturates);
        let read = |b: &mut Builder, x| if wraps { unextended(b, x) } else { x };
        let sum = pairs.iter().fold(read(b, addend), |sum, pair| {
            let pair = pair.map(|factor| read(b, factor));
            chain(b, [Op::Mul, Op::Add], pair, sum)
        });
        match (self.saturates, signed) {
            (false, _) => sum,
            (true, false) => b.umin(sum, 0xffff),
            (true, true) => saturate(b, sum, 16, true),
        }
    }

    /// The carry is bit 64 of the exact result.
    fn wide_mad(&mut self, x: Value, y: Value, addend: Value) -> Value {
        let product = self.long_product(x, y);
        let b = &mut *self.b;
        let sum = b.add(product, addend);
        let carry = b.ult(sum, addend);
        let (overflowed, limit, top_bit) = if self.format.is_signed() {
            let [product_negative, addend_negative, sum_negative] = [product, addend, sum].map(|term| b.slt(term, 0));
            let negative = chain(b, [Op::Xor, Op::Xor], [product_negative, addend_negative], carry);
            let [lowest, highest] = [i64::MIN, i64::MAX].map(|limit| b.u64(limit as u64));
            (b.xor(negative, sum_negative), b.select(negative, lowest, highest), negative)
        } else {
            (carry, b.u64(u64::MAX), carry)
        };
        self.carry_out = Some(top_bit);
        if self.saturates { b.select(overflowed, limit, sum) } else { sum }
    }
}

/// `second(first(x, y), z)`
#[inline]
pub(super) fn chain(b: &mut Builder, [first, second]: [Op; 2], [x, y]: [Value; 2], z: impl Arg) -> Value {
    let partial = b.binary(first, x, y);
    b.binary(second, partial, z)
}

/// The minimum and maximum of a format.
fn order(format: Format) -> [Op; 2] {
    if format.is_signed() { [Op::SMin, Op::SMax] } else { [Op::UMin, Op::UMax] }
}

/// Constants are paired first: two of them fold to a clamp.
fn median(b: &mut Builder, [min, max]: [Op; 2], mut operands: [Value; 3]) -> Value {
    operands.sort_by_key(|&operand| b.constant(operand).is_none());
    let [x, y, z] = operands;
    let (low, high) = (b.binary(min, x, y), b.binary(max, x, y));
    chain(b, [max, min], [z, low], high)
}

/// A bit field, given by its offset and width.
pub(super) fn extend(b: &mut Builder, x: Value, (offset, width): (u32, u32), signed: bool) -> Value {
    // The unsigned form first, since its folding sees through words that were put together from parts.
    let field = b.field(x, offset, width);
    match b.op(field) {
        _ if !signed || width == 32 => field,
        Op::UField | Op::Shr => b.signed_field(x, offset, width),
        _ => {
            let low = if width == 16 { unextended(b, field) } else { x };
            b.signed_field(low, if width == 16 { 0 } else { offset }, width)
        }
    }
}

/// Something with the same low 16 bits, for operations that carry only upward.
pub(super) fn unextended(b: &mut Builder, x: Value) -> Value {
    match (b.op(x), b.args(x)) {
        (Op::And, &[inner, mask]) if b.constant(mask) == Some(0xffff) => inner,
        (Op::SField, &[inner, Value::ZERO, width]) if b.constant(width) == Some(16) => inner,
        _ => x,
    }
}

/// A signed `B32`, limited to what `width` bits hold.
pub(super) fn saturate(b: &mut Builder, x: Value, width: u32, signed: bool) -> Value {
    let (low, high) = if signed { (-1 << (width - 1), (1 << (width - 1)) - 1) } else { (0i32, (1 << width) - 1) };
    let raised = b.smax(x, low as u32);
    b.smin(raised, high as u32)
}

/// A `B64`, limited to what a `B32` holds.
fn saturate_long(b: &mut Builder, x: Value, signed: bool) -> Value {
    debug_assert_eq!(b.ty(x), Ty::B64);
    let [low, high] = b.halves(x);
    let (extension, limit) = if signed {
        let sign = b.sar(high, 31);
        (b.sar(low, 31), b.xor(sign, i32::MAX as u32))
    } else {
        (Value::ZERO, b.u32(u32::MAX))
    };
    let fits = b.eq(high, extension);
    b.select(fits, low, limit)
}

/// The bits of `set` where `mask` has ones, and of `clear` elsewhere.
pub(super) fn bit_select(b: &mut Builder, mask: Value, set: Value, clear: Value) -> Value {
    let kept = b.and_not(clear, mask);
    chain(b, [Op::And, Op::Or], [set, mask], kept)
}

/// The low dword of `high:low`, shifted right by a count that is taken modulo 32.
pub(super) fn funnel_shift(b: &mut Builder, high: Value, low: Value, count: Value) -> Value {
    // Two steps, because one could not shift by 32.
    let (doubled, rest) = (b.shl(high, 1), b.not(count));
    let (upper, lower) = (b.shl(doubled, rest), b.shr(low, count));
    b.or(upper, lower)
}
