//! What atomics compute, and those that the host lacks as loops of compare and swap.

use rdna_recomp_ir::memory::Update;
use rdna_recomp_ir::{Builder, BuiltIn, Model, Op, Ty, Value};

/// What `update` stores over `old`, which is a `B32` or a `B64` as the operands are.
pub fn updated(b: &mut Builder, update: Update, old: Value, operands: &[Value]) -> Value {
    let (first, second) = (operands[0], operands[operands.len() - 1]);
    let zero = b.constant_of(b.ty(old), 0);
    let (replace, new, otherwise) = match update {
        Update::Swap => return first,
        Update::Add => return b.add(old, first),
        Update::Sub => return b.sub(old, first),
        Update::ReverseSub => return b.sub(first, old),
        Update::And => return b.and(old, first),
        Update::Or => return b.or(old, first),
        Update::Xor => return b.xor(old, first),
        Update::FAdd => return b.binary(Op::FAdd, old, first),
        Update::MaskOr => {
            let rest = b.and_not(old, first);
            return b.or(rest, second);
        }
        Update::CompareSwap => (b.eq(old, second), first, old),
        Update::SMin => (b.slt(first, old), first, old),
        Update::UMin => (b.ult(first, old), first, old),
        Update::SMax => (b.slt(old, first), first, old),
        Update::UMax => (b.ult(old, first), first, old),
        Update::ClampedSub => (b.ult(old, first), zero, b.sub(old, first)),
        Update::Inc => (b.ule(first, old), zero, b.add(old, 1)),
        Update::Dec => {
            // Zero wraps to the largest value, so one compare covers both cases.
            let less = b.sub(old, 1);
            (b.ule(first, less), first, less)
        }
        Update::Wrap => (b.ule(first, old), b.sub(old, first), b.add(old, second)),
        Update::FCompareSwap => (float_equal(b, old, second), first, old),
        Update::FMin => (float_replaces(b, first, old, [first, old]), first, old),
        Update::FMax => (float_replaces(b, first, old, [old, first]), first, old),
    };
    b.select(replace, new, otherwise)
}

/// Applies `update` through `swap(new, expected)`, starting from a guess at the old value. Gives the old value.
pub fn by_swapping(
    b: &mut Builder,
    update: Update,
    guess: Value,
    operands: &[Value],
    swap: impl FnOnce(&mut Builder, Value, Value) -> Value,
) -> Value {
    let attempt = b.begin_loop([guess]);
    let [expected] = attempt.values;
    let new = updated(b, update, expected, operands);
    let found = swap(b, new, expected);
    let mut again = b.ne(found, expected);
    // What a helper's atomic returns is undefined, so its loop might not end.
    if b.entry.model == Model::Fragment {
        let helper = b.built_in(BuiltIn::HelperInvocation);
        again = b.and_not(again, helper);
    }
    b.end_loop(attempt, [found], again);
    found
}

// Floats are compared as integers, which needs no f64 and keeps denormals on every host.

fn magnitude(b: &mut Builder, x: Value) -> Value {
    let mask = b.constant_of(b.ty(x), b.ty(x).ones() >> 1);
    b.and(x, mask)
}

fn is_nan(b: &mut Builder, x: Value) -> Value {
    let infinity = if b.ty(x) == Ty::B64 { f64::INFINITY.to_bits() } else { f32::INFINITY.to_bits().into() };
    let (infinity, size) = (b.constant_of(b.ty(x), infinity), magnitude(b, x));
    b.ult(infinity, size)
}

fn float_equal(b: &mut Builder, x: Value, y: Value) -> Value {
    let (same, nan, either) = (b.eq(x, y), is_nan(b, x), b.or(x, y));
    let size = magnitude(b, either);
    let (zeros, same_number) = (b.eq(size, 0), b.and_not(same, nan));
    b.or(zeros, same_number)
}

/// Whether `new` replaces `old` in a minimum or maximum: it is a number, and `old` is NaN or `order` ascends.
fn float_replaces(b: &mut Builder, new: Value, old: Value, order: [Value; 2]) -> Value {
    let [low, high] = order.map(|x| {
        let sign = b.sar(x, b.ty(x).bits() - 1);
        let flip = b.shr(sign, 1);
        b.xor(x, flip)
    });
    let (ascends, old_is_nan, new_is_nan) = (b.slt(low, high), is_nan(b, old), is_nan(b, new));
    let better = b.or(ascends, old_is_nan);
    b.and_not(better, new_is_nan)
}
