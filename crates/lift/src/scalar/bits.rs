//! Bit operations on 32 or 64 bits. Vulkan counts and searches only 32 at a time.

use rdna_recomp_decoder::Format;
use rdna_recomp_ir::{Builder, Op, Ty, Value};

type Unary = fn(&mut Builder, Value) -> Value;

pub fn ty(format: Format) -> Ty {
    if format.bits() == 64 { Ty::B64 } else { Ty::B32 }
}

fn split(b: &mut Builder, x: Value) -> Option<[Value; 2]> {
    (b.ty(x) == Ty::B64).then(|| b.halves(x))
}

pub fn by_halves(b: &mut Builder, x: Value, each: Unary) -> Value {
    let Some(halves) = split(b, x) else { return each(b, x) };
    let [low, high] = halves.map(|half| each(b, half));
    b.pack(low, high)
}

pub fn of_inverse(b: &mut Builder, x: Value, then: Unary) -> Value {
    let inverse = b.not(x);
    then(b, inverse)
}

pub fn single(b: &mut Builder, ty: Ty, number: Value) -> Value {
    let one = b.constant_of(ty, 1);
    b.shl(one, number)
}

/// `count` ones from bit `offset`. Both are taken modulo the width.
pub fn ones(b: &mut Builder, ty: Ty, count: Value, offset: Value) -> Value {
    let next = single(b, ty, count);
    let low = b.sub(next, 1);
    b.shl(low, offset)
}

/// `count` bits from `offset`, which is taken modulo the width. A field may run past the top.
pub fn wide_field(b: &mut Builder, x: Value, offset: Value, count: Value, signed: bool) -> Value {
    let ty = b.ty(x);
    let (offset, width) = (b.and(offset, ty.bits() - 1), b.u32(ty.bits()));
    let room = b.sub(width, offset);
    let count = b.umin(count, room);
    if ty == Ty::B32 {
        return b.ternary(if signed { Op::SField } else { Op::UField }, x, offset, count);
    }
    let (above, unused) = (b.sub(room, count), b.sub(width, count));
    let at_top = b.shl(x, above);
    let field = b.binary(if signed { Op::Sar } else { Op::Shr }, at_top, unused);
    let has_bits = b.ne(count, 0);
    b.select(has_bits, field, 0)
}

pub fn reverse(b: &mut Builder, x: Value) -> Value {
    let Some(halves) = split(b, x) else { return b.unary(Op::BitReverse, x) };
    let [high, low] = halves.map(|half| b.unary(Op::BitReverse, half));
    b.pack(low, high)
}

pub fn count(b: &mut Builder, x: Value) -> Value {
    let Some(halves) = split(b, x) else { return b.unary(Op::BitCount, x) };
    let [low, high] = halves.map(|half| b.unary(Op::BitCount, half));
    b.add(low, high)
}

/// The result of a search of two dwords, each of which gives all ones if it finds nothing.
fn first_found(b: &mut Builder, near: Value, far: Value) -> Value {
    let far = b.or(far, 32);
    b.umin(near, far)
}

/// The number of the lowest set bit, or all ones.
pub fn first(b: &mut Builder, x: Value) -> Value {
    let Some(halves) = split(b, x) else { return b.unary(Op::FindLsb, x) };
    let [low, high] = halves.map(|half| b.unary(Op::FindLsb, half));
    first_found(b, low, high)
}

/// How many bits from the top are zero, or like the sign if `signed`. All ones if every bit is.
pub fn count_leading(b: &mut Builder, x: Value, signed: bool) -> Value {
    let Some([low, high]) = split(b, x) else {
        let highest = b.unary(if signed { Op::FindSMsb } else { Op::FindUMsb }, x);
        let (is_none, top) = (b.eq(highest, u32::MAX), b.u32(31));
        let from_top = b.sub(top, highest);
        return b.select(is_none, u32::MAX, from_top);
    };
    let sign = if signed { b.sar(high, 31) } else { Value::ZERO };
    let [near, far] = [high, low].map(|half| {
        let unlike = b.xor(half, sign);
        count_leading(b, unlike, false)
    });
    first_found(b, near, far)
}

/// For each step: ORs the value with itself shifted, and keeps the step's bits.
fn smear(b: &mut Builder, x: Value, shift: Op, steps: &[(u32, u32)]) -> Value {
    steps.iter().fold(x, |x, &(distance, keep)| {
        let moved = b.binary(shift, x, distance);
        let both = b.or(x, moved);
        b.and(both, keep)
    })
}

/// The lowest bit of each group of four, if any of the four is set.
fn any_in_quads(b: &mut Builder, x: Value) -> Value {
    smear(b, x, Op::Shr, &[(2, u32::MAX), (1, 0x1111_1111)])
}

pub fn whole_quads(b: &mut Builder, x: Value) -> Value {
    let any = any_in_quads(b, x);
    b.mul(any, 0xf)
}

/// One bit for each group of four.
pub fn quad_mask(b: &mut Builder, x: Value) -> Value {
    let Some(halves) = split(b, x) else {
        let any = any_in_quads(b, x);
        return smear(b, any, Op::Shr, &[(3, 0x0303_0303), (6, 0x000f_000f), (12, 0xff)]);
    };
    let [low, high] = halves.map(|half| quad_mask(b, half));
    let high = b.shl(high, 8);
    let both = b.or(low, high);
    b.pack(both, 0)
}

/// Each bit twice.
pub fn replicate(b: &mut Builder, x: Value) -> Value {
    let [low, high] = [0, 16].map(|offset| {
        let half = b.field(x, offset, 16);
        smear(
            b,
            half,
            Op::Shl,
            &[(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555), (1, u32::MAX)],
        )
    });
    b.pack(low, high)
}
