//! What pure operations compute. Constant folding and the descriptor plan both run this.

use crate::{Op, Ty};

/// The result of `op`, or `None` if it is not a function of scalar arguments.
///
/// `operand` is the type of the first argument. An immediate takes the third argument's place.
#[inline]
pub fn evaluate(op: Op, result: Ty, operand: Ty, [x, y, z]: [u64; 3]) -> Option<u64> {
    let unused = 64 - operand.bits();
    let signed = |bits: u64| (bits << unused) as i64 >> unused;
    let count = y as u32 & (operand.bits() - 1);
    let highest = |bits: u64| 63u64.wrapping_sub(bits.leading_zeros().into());
    let bits = match op {
        Op::Select => [z, y][(x & 1) as usize],
        Op::Pack => x | y << 32,
        Op::Low => x,
        Op::High => x >> 32,
        Op::And => x & y,
        Op::Or => x | y,
        Op::Xor => x ^ y,
        Op::Not => !x,
        Op::Add => x.wrapping_add(y),
        Op::Sub => x.wrapping_sub(y),
        Op::Mul => x.wrapping_mul(y),
        Op::Shl => x << count,
        Op::Shr => x >> count,
        Op::Sar => (signed(x) >> count) as u64,
        Op::Eq => (x == y).into(),
        Op::Ne => (x != y).into(),
        Op::ULt => (x < y).into(),
        Op::ULe => (x <= y).into(),
        Op::SLt => (signed(x) < signed(y)).into(),
        Op::SLe => (signed(x) <= signed(y)).into(),
        Op::UMulHigh => x.wrapping_mul(y) >> 32,
        Op::SMulHigh => (signed(x).wrapping_mul(signed(y)) >> 32) as u64,
        Op::UDiv => x.checked_div(y).unwrap_or(0),
        Op::URem => x.checked_rem(y).unwrap_or(0),
        Op::UMin => x.min(y),
        Op::UMax => x.max(y),
        Op::SMin => signed(x).min(signed(y)) as u64,
        Op::SMax => signed(x).max(signed(y)) as u64,
        Op::SAbs => signed(x).unsigned_abs(),
        Op::UField | Op::SField if z == 0 || y + z > 32 => 0,
        Op::UField => x << (64 - y - z) >> (64 - z),
        Op::SField => ((x << (64 - y - z)) as i64 >> (64 - z)) as u64,
        Op::BitCount => x.count_ones().into(),
        Op::BitReverse => x.reverse_bits() >> 32,
        Op::FindLsb => highest(x & x.wrapping_neg()),
        Op::FindUMsb => highest(x),
        Op::FindSMsb => highest((signed(x) ^ signed(x) >> 63) as u64),
        _ if op.is_float() => crate::float::evaluate(op, result, operand, [x, y, z])?,
        _ => return None,
    };
    Some(bits & result.ones())
}
