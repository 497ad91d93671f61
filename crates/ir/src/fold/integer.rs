//! Integer identities. Many come from bit ranges: descriptor fields, 24-bit multiplies and addresses are
//! masked in ways that are mostly needless.

use crate::{Builder, Op, Ty, Value};

/// The bits that may be set in a value of either width.
#[inline]
fn may_set(b: &Builder, x: Value) -> u64 {
    match (b.ty(x), b.matches(x, Op::Pack)) {
        (Ty::B32, _) => b.may_set(x).into(),
        (_, Some([low, high])) => u64::from(b.may_set(low)) | u64::from(b.may_set(high)) << 32,
        (ty, None) => b.constant(x).unwrap_or(ty.ones()),
    }
}

fn with_constant(b: &mut Builder, op: Op, x: Value, bits: u64) -> Value {
    let constant = b.constant_of(b.ty(x), bits);
    b.binary(op, x, constant)
}

pub fn bitwise(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    let ty = b.ty(x);
    if x == y {
        return Some(if op == Op::Xor { b.constant_of(ty, 0) } else { x });
    }
    let bits = may_set(b, x);
    if op == Op::And && bits & may_set(b, y) == 0 {
        return Some(b.constant_of(ty, 0));
    }
    let Some(k) = b.constant(y) else { return if op == Op::Or { rejoined(b, x, y) } else { None } };
    match op {
        Op::And if bits & !k == 0 => return Some(x),
        Op::Or | Op::Xor if k == 0 => return Some(x),
        Op::Or if bits & !k == 0 => return Some(y),
        Op::Xor if k == ty.ones() => return Some(b.not(x)),
        _ => {}
    }
    if let Some((inner, first)) = b.matches_constant(x, op) {
        return Some(with_constant(b, op, inner, crate::evaluate(op, ty, ty, [first, k, 0])?));
    }
    without_other_fields(b, x, k).filter(|_| op == Op::And).map(|kept| b.and(kept, y))
}

/// Fields of one word, put together again.
fn rejoined(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    let ((word, p), (other, q)) = (b.matches_constant(x, Op::And)?, b.matches_constant(y, Op::And)?);
    (word == other).then(|| with_constant(b, Op::And, word, p | q))
}

/// The term that gives `wanted` bits to a word that was built from fields.
fn without_other_fields(b: &Builder, word: Value, wanted: u64) -> Option<Value> {
    let [p, q] = b.matches(word, Op::Or)?;
    let kept = [(p, q), (q, p)].into_iter().find(|&(_, other)| may_set(b, other) & wanted == 0)?.0;
    (b.op(kept) != Op::Or).then_some(kept)
}

pub fn arithmetic(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    let ty = b.ty(x);
    if op == Op::Sub && x == y {
        return Some(b.constant_of(ty, 0));
    }
    if op == Op::UMulHigh && (may_set(b, x) * may_set(b, y)) >> 32 == 0 {
        return Some(Value::ZERO);
    }
    let k = b.constant(y)?;
    match op {
        Op::Add | Op::Sub if k == 0 => Some(x),
        Op::Sub => Some(with_constant(b, Op::Add, x, k.wrapping_neg())),
        Op::Add => {
            b.matches_constant(x, Op::Add).map(|(inner, first)| with_constant(b, op, inner, first.wrapping_add(k)))
        }
        Op::Mul if k == 0 => Some(y),
        Op::Mul if k.is_power_of_two() => Some(b.shl(x, k.trailing_zeros())),
        Op::UDiv if k.is_power_of_two() => Some(b.shr(x, k.trailing_zeros())),
        Op::UDiv if may_set(b, x) < k => Some(Value::ZERO),
        Op::URem if k.is_power_of_two() => Some(with_constant(b, Op::And, x, k - 1)),
        Op::URem if may_set(b, x) < k => Some(x),
        _ => None,
    }
}

pub fn shift(b: &mut Builder, op: Op, x: Value, count: Value) -> Option<Value> {
    let ty = b.ty(x);
    let last = ty.bits() - 1;
    let bits = may_set(b, x);
    if bits == 0 {
        return Some(b.constant_of(ty, 0));
    }
    let Some(n) = b.constant(count).map(|n| n as u32) else {
        let (inner, mask) = b.matches_constant(count, Op::And)?;
        return (mask as u32 & last == last).then(|| b.binary(op, x, inner));
    };
    if n == 0 {
        return Some(x);
    }
    if n > last {
        return Some(b.binary(op, x, n & last));
    }
    if op == Op::Sar {
        return (bits >> last == 0).then(|| b.shr(x, n));
    }
    if crate::evaluate(op, ty, ty, [bits, n.into(), 0]) == Some(0) {
        return Some(b.constant_of(ty, 0));
    }
    if let Some((inner, first)) = b.matches_constant(x, op).filter(|&(_, first)| first as u32 + n <= last) {
        return Some(b.binary(op, inner, first as u32 + n));
    }
    if let Some((inner, _)) = b.matches_constant(x, Op::Shr).filter(|&(_, down)| op == Op::Shl && down == u64::from(n))
    {
        return Some(with_constant(b, Op::And, inner, u64::MAX << n & ty.ones()));
    }
    // An index that was scaled to bytes and back, with no bit lost on the way.
    let (inner, up) = b.matches_constant(x, Op::Shl).filter(|_| op == Op::Shr && ty == Ty::B32)?;
    let up = up as u32;
    (b.may_set(inner).leading_zeros() >= up).then(|| if up >= n { b.shl(inner, up - n) } else { b.shr(inner, n - up) })
}

pub fn field(b: &mut Builder, op: Op, x: Value, offset: Value, count: Value) -> Option<Value> {
    let (offset, count) = (b.constant(offset)? as u32, b.constant(count)? as u32);
    if count == 0 || offset.saturating_add(count) > 32 {
        return Some(Value::ZERO);
    }
    let (bits, mask) = (b.may_set(x) >> offset, u32::MAX >> (32 - count));
    match op {
        Op::SField if bits >> (count - 1) & 1 == 0 => Some(b.field(x, offset, count)),
        Op::SField if offset + count == 32 => Some(b.sar(x, offset)),
        Op::UField if bits & mask == 0 => Some(Value::ZERO),
        Op::UField if bits & !mask == 0 => Some(b.shr(x, offset)),
        Op::UField if offset == 0 => Some(b.and(x, mask)),
        Op::UField => without_other_fields(b, x, (mask << offset).into()).map(|kept| b.field(kept, offset, count)),
        _ => None,
    }
}

pub fn extreme(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    if x == y {
        return Some(x);
    }
    let k = b.constant(y)?;
    match op {
        Op::UMin if k == 0 => Some(y),
        Op::UMax if k == 0 => Some(x),
        Op::UMin if may_set(b, x) <= k => Some(x),
        Op::UMax if may_set(b, x) <= k => Some(y),
        _ if k <= WHOLE_FLOATS => clamped_conversion(b, op, x, k as u32),
        _ => None,
    }
}

/// An f32 holds every whole number up to this.
const WHOLE_FLOATS: u64 = 1 << 24;

/// A clamp is better before a conversion than after it, since the host's conversion then needs no guard.
fn clamped_conversion(b: &mut Builder, op: Op, mut x: Value, k: u32) -> Option<Value> {
    let mut most = (op != Op::SMax).then_some(k);
    if let Some((inner, k)) =
        b.matches_constant(x, Op::SMin).filter(|&(_, k)| op == Op::SMax && (1..=WHOLE_FLOATS).contains(&k))
    {
        (x, most) = (inner, Some(k as u32));
    }
    let (conversion, &[float]) = (b.op(x), b.args(x)) else { return None };
    match (op, conversion) {
        _ if b.ty(float) != Ty::B32 || most == Some(0) => return None,
        (Op::UMin, Op::FToU) => {}
        (Op::SMax, Op::FToS) if k == 0 => {}
        (Op::SMin, Op::FToS) if b.float_range(float).within(-0.0, f64::INFINITY) => {}
        _ => return None,
    }
    // A NaN gives way to the zero, which is what converting it gives.
    let clamped = match most {
        Some(most) => b.fclamp(float, 0.0, most.into()),
        None => b.fmax(float, 0.0),
    };
    let integer = b.inst(conversion, Ty::B32, &[clamped], 0);
    b.f.limit_bits(integer, u32::MAX >> most.map_or(1, u32::leading_zeros));
    Some(integer)
}

pub fn compare(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    let ty = b.ty(x);
    if x == y {
        return Some(Value::from_bool(matches!(op, Op::Eq | Op::ULe | Op::SLe)));
    }
    if op == Op::ULt
        && b.ty(x) == Ty::B32
        && b.matches(x, Op::Add).is_some_and(|[p, q]| {
            // The carry of a sum that cannot wrap.
            (p == y || q == y) && b.may_set(p).checked_add(b.may_set(q)).is_some()
        })
    {
        return Some(Value::FALSE);
    }
    if let Some(k) = b.constant(x) {
        return match op {
            Op::ULt if may_set(b, y) <= k => Some(Value::FALSE),
            Op::ULe if may_set(b, y) < k => Some(Value::FALSE),
            Op::ULe if k == 0 => Some(Value::TRUE),
            _ => None,
        };
    }
    let k = b.constant(y)?;
    // Shaders park a condition in a register, and compare it later.
    if let Some([condition, set, clear]) = b.matches(x, Op::Select)
        && let (Some(set), Some(clear)) = (b.constant(set), b.constant(clear))
    {
        let [set, clear] = [set, clear].map(|bits| crate::evaluate(op, Ty::Bool, ty, [bits, k, 0]) == Some(1));
        return Some(b.select(condition, Value::from_bool(set), Value::from_bool(clear)));
    }
    let bits = may_set(b, x);
    match op {
        Op::Eq | Op::Ne if k & !bits != 0 => Some(Value::from_bool(op == Op::Ne)),
        Op::Eq | Op::Ne if k == 0 => {
            let [bit] = b.matches(x, Op::Ballot)?;
            let any = b.unary(Op::Any, bit);
            Some(if op == Op::Eq { b.not(any) } else { any })
        }
        Op::ULt if k == 0 => Some(Value::FALSE),
        Op::ULt if bits < k => Some(Value::TRUE),
        Op::ULe if bits <= k => Some(Value::TRUE),
        _ => None,
    }
}
