//! Which bits of a 32-bit result may be set. The high bits give a bound and the low ones an alignment.

use crate::{Function, Op, Ty, Value};

/// All bits up to the highest of `bound`.
fn up_to(bound: u64) -> u32 {
    u64::MAX.checked_shr(bound.leading_zeros()).unwrap_or(0) as u32
}

fn aligned(zeros: u32) -> u32 {
    u32::MAX.checked_shl(zeros).unwrap_or(0)
}

#[inline(always)]
pub(crate) fn may_set(f: &Function, op: Op, ty: Ty, args: &[Value]) -> u32 {
    if ty != Ty::B32 || args.len() > 3 {
        return u32::MAX;
    }
    let (x, y) = match *args {
        [] => (0, 0),
        [x] => (f.may_set(x), 0),
        [x, y, ..] => (f.may_set(x), f.may_set(y)),
    };
    let bits = |at: usize| [x, y][at];
    let wide = |at: usize| u64::from(bits(at));
    let constant = |at: usize| f.constant(args[at]).map(|count| count as u32);
    match op {
        Op::And => bits(0) & bits(1),
        Op::Or | Op::Xor | Op::UMax | Op::SMin | Op::SMax => bits(0) | bits(1),
        Op::Select => bits(1) | f.may_set(args[2]),
        Op::UMin => (bits(0) | bits(1)) & up_to(wide(0).min(wide(1))),
        Op::Add if bits(0) & bits(1) == 0 => bits(0) | bits(1),
        Op::Add => up_to(wide(0) + wide(1)) & aligned((bits(0) | bits(1)).trailing_zeros()),
        Op::Sub => aligned((bits(0) | bits(1)).trailing_zeros()),
        Op::Mul => up_to(wide(0) * wide(1)) & aligned(bits(0).trailing_zeros() + bits(1).trailing_zeros()),
        Op::UMulHigh => up_to((wide(0) * wide(1)) >> 32),
        Op::UDiv => up_to(wide(0)),
        Op::URem => up_to(wide(0).min(wide(1))),
        Op::Shl => constant(1).map_or(aligned(bits(0).trailing_zeros()), |count| bits(0).wrapping_shl(count)),
        Op::Shr => constant(1).map_or(up_to(wide(0)), |count| bits(0).wrapping_shr(count)),
        Op::UField => constant(2).map_or(u32::MAX, |count| !aligned(count)),
        Op::Halves => bits(0) & 0xffff | bits(1) << 16,
        Op::BitCount | Op::CountBelow => 63,
        Op::SubgroupBelow => 127,
        Op::LaneId => f.entry.wave - 1,
        Op::LocalIndex => up_to(u64::from(f.entry.wave_count() * f.entry.wave).saturating_sub(1)),
        Op::WaveIndex => up_to(u64::from(f.entry.wave_count()).saturating_sub(1)),
        Op::ReadFirst | Op::ReadLane | Op::Shuffle | Op::QuadPerm => bits(0),
        _ => u32::MAX,
    }
}
