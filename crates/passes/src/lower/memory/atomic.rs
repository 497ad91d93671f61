//! What atomics compute, and those that the host lacks as loops of compare and swap.

use rdna_recomp_ir::float::small::{Small, from_bfloat, to_bfloat};
use rdna_recomp_ir::float::{Layout, Rounding, soft};
use rdna_recomp_ir::memory::Update;
use rdna_recomp_ir::{Builder, BuiltIn, Model, Op, Value};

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
        Update::FAdd | Update::FAddFlushing | Update::FAddFlushingOperands | Update::FAddFlushingResult => {
            return float_sum(b, update, [old, first]);
        }
        Update::FMin | Update::FMinFlushing => return float_extreme(b, Op::FMin, update != Update::FMin, [old, first]),
        Update::FMax | Update::FMaxFlushing => return float_extreme(b, Op::FMax, update != Update::FMax, [old, first]),
        Update::PackedAddF16 | Update::PackedAddBf16 => return packed_sum(b, update, [old, first]),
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
        Update::ConditionalSub => (b.ule(first, old), b.sub(old, first), old),
        Update::Wrap => (b.ule(first, old), b.sub(old, first), b.add(old, second)),
        Update::FCompareSwap => (soft::compare(b, Op::FEq, old, second), first, old),
        Update::FCompareSwapFlushing => {
            let [old, first, second] = [old, first, second].map(|x| soft::flushed(b, x));
            (soft::compare(b, Op::FEq, old, second), first, old)
        }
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

fn float_extreme(b: &mut Builder, op: Op, flushes: bool, operands @ [old, new]: [Value; 2]) -> Value {
    let [p, q] = operands.map(|x| if flushes { soft::flushed(b, x) } else { x });
    let (replaces, ty) = (soft::wins(b, op, q, p), b.ty(old));
    let quiet_bit = b.constant_of(ty, Layout::of(ty).quiet_bit());
    [new, old].into_iter().fold(b.select(replaces, new, old), |chosen, x| {
        let (is_nan, is_quiet, quieted) = (soft::is_nan(b, x), b.test(x, quiet_bit), b.or(x, quiet_bit));
        let signals = b.and_not(is_nan, is_quiet);
        b.select(signals, quieted, chosen)
    })
}

/// The host adds, unless a denormal that it might flush has to be kept.
fn float_sum(b: &mut Builder, update: Update, operands: [Value; 2]) -> Value {
    let flushes_operands = matches!(update, Update::FAddFlushing | Update::FAddFlushingOperands);
    let [x, y] = operands.map(|x| if flushes_operands { soft::flushed(b, x) } else { x });
    let sum = if update == Update::FAddFlushing {
        b.fadd(x, y)
    } else {
        let [x_is_tiny, y_is_tiny] = [x, y].map(|term| soft::is_near_denormal(b, term));
        let is_tiny = b.or(x_is_tiny, y_is_tiny);
        b.if_else(is_tiny, |b, is_tiny| if is_tiny { soft::sum(b, x, y, Rounding::Nearest) } else { b.fadd(x, y) })
    };
    if matches!(update, Update::FAddFlushing | Update::FAddFlushingResult) { soft::flushed(b, sum) } else { sum }
}

/// An f32 has over twice the digits, so rounding its sum again is rounding once.
fn packed_sum(b: &mut Builder, update: Update, operands: [Value; 2]) -> Value {
    let [low, high] = [0, 1].map(|half| {
        if update == Update::PackedAddBf16 {
            let terms = operands.map(|word| from_bfloat(b, word, half));
            let sum = float_sum(b, Update::FAdd, terms);
            return to_bfloat(b, sum);
        }
        let [x, y] = operands.map(|word| Small::F16.decode(b, word, 16 * half));
        let sum = b.fadd(x, y);
        Small::F16.encode(b, sum, false)
    });
    let high = b.shl(high, 16);
    b.or(low, high)
}
