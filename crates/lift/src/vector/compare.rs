//! Compares and class tests.

use rdna_recomp_decoder::{Condition, Format};
use rdna_recomp_ir::float::Layout;
use rdna_recomp_ir::{Builder, Op, Ty, Value};

/// Whether `condition` holds in this lane, for sources of `format`.
pub(super) fn compare(b: &mut Builder, condition: Condition, format: Format, x: Value, y: Value) -> Value {
    use Condition::*;
    if !format.is_float() {
        return crate::scalar::compare(b, condition, format.is_signed(), x, y);
    }
    let holds = match condition {
        Never | Always => Value::FALSE,
        Eq | NotEq => b.feq(x, y),
        Ne | NotNe => b.binary(Op::FNe, x, y),
        Lt | NotLt => b.flt(x, y),
        Le | NotLe => b.fle(x, y),
        Gt | NotGt => b.flt(y, x),
        Ge | NotGe => b.fle(y, x),
        Ordered | Unordered => are_ordered(b, x, y),
        Class => is_in_classes(b, x, y),
    };
    let negated = matches!(condition, Always | NotEq | NotNe | NotLt | NotLe | NotGt | NotGe | Unordered);
    if negated { b.not(holds) } else { holds }
}

pub(super) fn are_ordered(b: &mut Builder, x: Value, y: Value) -> Value {
    let [x, y] = [x, y].map(|operand| b.feq(operand, operand));
    b.and(x, y)
}

/// For each class, in the order of their magnitudes' bits, its bit in a mask when positive and when negative:
/// zero, denormal, normal, infinity, signalling NaN, quiet NaN.
const CLASS_BITS: [[u32; 2]; 6] = [[6, 5], [7, 4], [8, 3], [9, 2], [0, 0], [1, 1]];

pub(super) fn is_signalling(b: &mut Builder, x: Value) -> Value {
    is_in_known_classes(b, x, 1)
}

fn is_in_classes(b: &mut Builder, x: Value, mask: Value) -> Value {
    if let Some(mask) = b.constant(mask) {
        return is_in_known_classes(b, x, mask as u32);
    }
    let class = (0..9).fold(b.u32(1 << 9), |class, bit| {
        let is_this = is_in_known_classes(b, x, 1 << bit);
        b.select(is_this, 1 << bit, class)
    });
    b.test(mask, class)
}

/// Reads bits, since a compare may take a denormal for zero. Neighbouring classes share one range test.
fn is_in_known_classes(b: &mut Builder, x: Value, mask: u32) -> Value {
    let layout = Layout::of(b.ty(x));
    let top = |bits: u64| (bits >> (layout.fraction_bits / 32 * 32)) as u32;
    let (sign, infinity) = (top(layout.sign()), top(layout.infinity()));
    let starts =
        [0, 1, top(layout.fraction_mask() + 1), infinity, infinity + 1, infinity | top(layout.quiet_bit()), sign];
    let mut bits = b.top_word(x);
    if b.ty(x) == Ty::B64 {
        let low = b.low(x);
        let sticky = b.umin(low, 1);
        bits = b.or(bits, sticky);
    }
    let magnitude = b.and(bits, sign - 1);
    let wanted = CLASS_BITS.map(|signs| signs.map(|bit| mask >> bit & 1 != 0));
    let (mut found, mut first) = (Value::FALSE, 0);
    for run in wanted.chunk_by(|p, q| p == q) {
        let (start, end) = (starts[first], starts[first + run.len()]);
        first += run.len();
        let (tested, base) = match run[0] {
            [true, true] => (magnitude, start),
            [true, false] => (bits, start),
            [false, true] => (bits, start | sign),
            [false, false] => continue,
        };
        let inside = if end - start == 1 {
            b.eq(tested, base)
        } else {
            let position = b.sub(tested, base);
            b.ult(position, end - start)
        };
        found = b.or(found, inside);
    }
    found
}
