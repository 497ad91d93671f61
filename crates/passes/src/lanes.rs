//! Operations that depend on the lane's number alone, which every form lowers alike.

use rdna_recomp_ir::{Builder, Op, Ty, Value};

/// `LaneBit`, `CountBelow` or `WriteLane` for the lane with this number.
pub fn at_lane(b: &mut Builder, op: Op, args: &[Value], imm: u32, lane: Value) -> Value {
    match op {
        Op::LaneBit => bit(b, args[0], lane),
        Op::CountBelow => count_below(b, args[0], imm == 1, lane),
        _ => {
            let is_chosen = b.eq(lane, args[2]);
            b.select(is_chosen, args[1], args[0])
        }
    }
}

fn bit(b: &mut Builder, mask: Value, lane: Value) -> Value {
    // A run of ones from either end is a compare.
    if let Some(bits) = b.constant(mask) {
        let inverse = !bits & b.ty(mask).ones();
        if let Some(run) = [bits, inverse].into_iter().find(|run| run & run.wrapping_add(1) == 0) {
            let is_below = b.ult(lane, run.count_ones());
            return if run == bits { is_below } else { b.not(is_below) };
        }
    }
    let mut word = mask;
    if b.ty(mask) == Ty::B64 {
        let ([low, high], is_high) = (b.halves(mask), is_high(b, lane));
        word = b.select(is_high, high, low);
    }
    let own = b.u32(1);
    let own = b.shl(own, lane);
    b.test(word, own)
}

fn is_high(b: &mut Builder, lane: Value) -> Value {
    // A packed slot's lanes are a constant ORed with the invocation's number.
    match b.matches_constant(lane, Op::Or) {
        Some((_, first)) if first & 32 != 0 => Value::TRUE,
        _ => b.test(lane, 32),
    }
}

fn count_below(b: &mut Builder, bits: Value, of_high_half: bool, lane: Value) -> Value {
    let is_high = is_high(b, lane);
    let (own_half, whole) = if b.constant(bits) == Some(u32::MAX.into()) {
        (b.and(lane, 31), b.u32(32))
    } else {
        let all = b.u32(u32::MAX);
        let from_here = b.shl(all, lane);
        let below = b.and_not(bits, from_here);
        (b.unary(Op::BitCount, below), b.unary(Op::BitCount, bits))
    };
    if of_high_half { b.select(is_high, own_half, 0) } else { b.select(is_high, whole, own_half) }
}
