//! Selects, and taking apart what was just put together.

use crate::{Builder, Op, Ty, Value};

pub fn select(b: &mut Builder, condition: Value, x: Value, y: Value) -> Option<Value> {
    if let Some(known) = condition.as_bool() {
        return Some(if known { x } else { y });
    }
    if x == y || b.op(y) == Op::Undef {
        return Some(x);
    }
    if b.op(x) == Op::Undef {
        return Some(y);
    }
    if let Some([inverse]) = b.matches(condition, Op::Not) {
        return Some(b.select(inverse, y, x));
    }
    if let Some([_, _, inner]) = b.matches(y, Op::Select).filter(|args| args[0] == condition) {
        return Some(b.select(condition, x, inner));
    }
    if let Some([_, inner, _]) = b.matches(x, Op::Select).filter(|args| args[0] == condition) {
        return Some(b.select(condition, inner, y));
    }
    match (x.as_bool(), y.as_bool()) {
        (Some(true), _) => Some(b.or(condition, y)),
        (Some(false), _) => Some(b.and_not(y, condition)),
        (_, Some(false)) => Some(b.and(condition, x)),
        _ => None,
    }
}

pub fn pack(b: &mut Builder, low: Value, high: Value) -> Option<Value> {
    if low == Value::UNDEF && high == Value::UNDEF {
        return Some(b.undef(Ty::B64));
    }
    let [whole] = b.matches(low, Op::Low)?;
    (b.matches(high, Op::High)? == [whole]).then_some(whole)
}

pub fn half(b: &mut Builder, op: Op, x: Value) -> Option<Value> {
    if b.op(x) == Op::Undef {
        return Some(Value::UNDEF);
    }
    // LLVM multiplies and adds dwords with `v_mad_u64_u32`, and leaves junk in the addend's high half.
    if op == Op::Low
        && let Some(terms) = b.matches::<2>(x, Op::Add)
        && terms.iter().all(|&term| matches!(b.op(term), Op::Pack | Op::Const))
    {
        let [first, second] = terms.map(|term| b.low(term));
        return Some(b.add(first, second));
    }
    b.matches::<2>(x, Op::Pack).map(|halves| halves[usize::from(op == Op::High)])
}

/// All components of a vector, in order, are that vector: a load that is stored again.
pub fn vector(b: &Builder, ty: Ty, parts: &[Value]) -> Option<Value> {
    let [whole] = b.matches(parts[0], Op::Extract)?;
    let is_own =
        |(at, &part): (usize, &Value)| b.matches(part, Op::Extract) == Some([whole]) && b[part].imm() as usize == at;
    (b.ty(whole) == ty && parts.iter().enumerate().all(is_own)).then_some(whole)
}

pub fn extract(b: &Builder, x: Value, component: u32) -> Option<Value> {
    match b.op(x) {
        Op::Vector => b.args(x).get(component as usize).copied(),
        Op::Undef => Some(Value::UNDEF),
        _ => None,
    }
}
