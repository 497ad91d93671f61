//! Float identities, which hold for signed zeros, infinities and NaN too.

use crate::{Builder, Op, Ty, Value};

pub fn sign(b: &mut Builder, op: Op, x: Value) -> Option<Value> {
    match (op, b.op(x)) {
        (Op::FNeg, Op::FNeg) => Some(b.args(x)[0]),
        (Op::FAbs, Op::FNeg | Op::FAbs) => Some(b.fabs(b.args(x)[0])),
        _ => None,
    }
}

/// Compilers flush denormals and quieten NaN with `x * 1` and `max(x, x)`, often needlessly.
pub fn product(b: &Builder, x: Value, y: Value) -> Option<Value> {
    (b.op(y) == Op::Const && b.float_constant(y)? == 1.0 && b.is_canonical(x)).then_some(x)
}

pub fn extreme(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    if x == y {
        return b.is_canonical(x).then_some(x);
    }
    let high = b.float_constant(y).filter(|_| op == Op::FMin)?;
    let [inner, low] = b.matches(x, Op::FMax)?;
    (b.float_constant(low)? < high).then(|| b.ternary(Op::FClamp, inner, low, y))
}

pub fn clamp(b: &mut Builder, x: Value, low: Value, high: Value) -> Option<Value> {
    if let Some([inner, _]) = b.matches(x, Op::FMax).filter(|&[_, floor]| floor == low) {
        return Some(b.ternary(Op::FClamp, inner, low, high));
    }
    (b.is_canonical(x) && b.float_range(x).within(b.float_constant(low)?, b.float_constant(high)?)).then_some(x)
}

pub fn to_whole(b: &Builder, x: Value) -> Option<Value> {
    matches!(b.op(x), Op::FFloor | Op::FCeil | Op::FTrunc | Op::FRound | Op::FFromU | Op::FFromS).then_some(x)
}

/// The conversion truncates by itself.
pub fn to_integer(b: &mut Builder, op: Op, x: Value) -> Option<Value> {
    let [inner] = b.matches(x, Op::FTrunc)?;
    Some(b.inst(op, Ty::B32, &[inner], 0))
}

/// Converting back undoes a conversion that was exact. Colours are packed to f16 only to be exported.
pub fn conversion(b: &Builder, to: Ty, x: Value) -> Option<Value> {
    let [inner] = b.matches(x, Op::FConvert)?;
    (b.ty(inner) == to && (to == Ty::B16 || b.op(inner) == Op::FTruncToHalf)).then_some(inner)
}

pub fn half(b: &mut Builder, word: Value, which: u32) -> Option<Value> {
    let wanted = 0xffff << (16 * which);
    if b.may_set(word) & wanted == 0 {
        return Some(b.constant_of(Ty::B16, 0));
    }
    match (b.op(word), b.args(word)) {
        (Op::Undef, _) => Some(b.undef(Ty::B16)),
        (Op::Halves, halves) => Some(halves[which as usize]),
        (Op::Or, &[p, q]) => {
            let (kept, _) = [(p, q), (q, p)].into_iter().find(|&(_, other)| b.may_set(other) & wanted == 0)?;
            (b.op(kept) != Op::Or).then(|| b.half(kept, which))
        }
        (Op::And, &[p, mask]) if b.constant(mask)? as u32 & wanted == wanted => Some(b.half(p, which)),
        (Op::Shr, &[p, count]) if which == 0 && b.constant(count)? == 16 => Some(b.half(p, 1)),
        (Op::Shl, &[p, count]) if which == 1 && b.constant(count)? == 16 => Some(b.half(p, 0)),
        _ => None,
    }
}

pub fn halves(b: &mut Builder, low: Value, high: Value) -> Option<Value> {
    if [low, high].iter().any(|&half| b.op(half) == Op::Undef) {
        let [low, high] =
            [low, high].map(|half| if b.op(half) == Op::Undef { b.constant_of(Ty::B16, 0) } else { half });
        return Some(b.join_halves(low, high));
    }
    let [word] = b.matches(low, Op::Half)?;
    let which = b[low].imm();
    if b.constant(high) == Some(0) {
        return (b.op(word) != Op::Halves).then(|| b.field(word, 16 * which, 16));
    }
    (which == 0 && b.matches(high, Op::Half) == Some([word]) && b[high].imm() == 1).then_some(word)
}
