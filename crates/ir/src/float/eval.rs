//! What float operations compute.

use std::f64::consts::TAU;

use super::{Layout, encode_half};
use crate::{Op, Ty};

/// As [`crate::evaluate`]. Where an f32 denormal makes the result depend on the function's mode, there is none.
pub(crate) fn evaluate(op: Op, result: Ty, operand: Ty, bits: [u64; 3]) -> Option<u64> {
    let layout = Layout::of(operand);
    match op {
        Op::Half => Some(bits[0] >> (16 * (bits[2] & 1))),
        Op::Halves => Some(bits[0] | bits[1] << 16),
        Op::FNeg => Some(bits[0] ^ layout.sign()),
        Op::FAbs => Some(bits[0] & !layout.sign()),
        Op::FFromU => Some(Layout::of(result).encode((bits[0] as u32).into())),
        Op::FFromS => Some(Layout::of(result).encode((bits[0] as i32).into())),
        _ => {
            let numbers = bits.map(|bits| layout.decode(bits));
            if numbers.iter().any(|&number| is_f32_denormal(operand, number)) {
                return None;
            }
            to_integer(op, numbers).or_else(|| {
                let number = arithmetic(op, operand, numbers)?;
                (!is_f32_denormal(result, number)).then(|| Layout::of(result).encode(number))
            })
        }
    }
}

fn is_f32_denormal(ty: Ty, number: f64) -> bool {
    ty == Ty::B32 && number != 0.0 && number.abs() < f32::MIN_POSITIVE.into()
}

fn to_integer(op: Op, [x, y, _]: [f64; 3]) -> Option<u64> {
    Some(match op {
        Op::FEq => (x == y).into(),
        Op::FNe => x.partial_cmp(&y).is_some_and(|order| order.is_ne()).into(),
        Op::FLt => (x < y).into(),
        Op::FLe => (x <= y).into(),
        Op::FToU | Op::FToUInRange => (x as u32).into(),
        Op::FToS | Op::FToSInRange => (x as i32 as u32).into(),
        _ => return None,
    })
}

/// An f64 has over twice the digits of the narrower formats, so rounding its result again does no harm.
fn arithmetic(op: Op, ty: Ty, [x, y, z]: [f64; 3]) -> Option<f64> {
    Some(match op {
        Op::FAdd => x + y,
        Op::FSub => x - y,
        Op::FMul => x * y,
        Op::FDiv => x / y,
        Op::Fma if ty == Ty::B32 => {
            let fused = (x as f32).mul_add(y as f32, z as f32);
            fused.into()
        }
        Op::Fma => x.mul_add(y, z),
        Op::FMin => min(x, y),
        Op::FMax => max(x, y),
        Op::FClamp => min(max(x, y), z),
        Op::FFloor => x.floor(),
        Op::FCeil => x.ceil(),
        Op::FTrunc => x.trunc(),
        Op::FRound => x.round_ties_even(),
        Op::FFract => x - x.floor(),
        Op::FRcp => x.recip(),
        Op::FRsq => x.sqrt().recip(),
        Op::FSqrt => x.sqrt(),
        Op::FExp2 => x.exp2(),
        Op::FLog2 => x.log2(),
        Op::FSin if x == 0.0 => x,
        Op::FSin => sine(x - x.round()),
        Op::FCos => sine(0.25 - (x - x.round()).abs()),
        Op::FConvert => x,
        Op::FTruncToHalf if x.is_finite() => {
            let half = Layout::of(Ty::B16);
            half.decode(encode_half(x.clamp(-half.max_finite(), half.max_finite()), f64::trunc))
        }
        Op::FTruncToHalf => x,
        // The callers have dealt with these.
        Op::Half | Op::Halves | Op::FNeg | Op::FAbs | Op::FFromU | Op::FFromS => return None,
        Op::FEq | Op::FNe | Op::FLt | Op::FLe | Op::FToU | Op::FToS | Op::FToUInRange | Op::FToSInRange => return None,
        // Lowering makes or expands these, from arguments that it has folded already.
        Op::FSinRadians | Op::FCosRadians | Op::FPackHalves | Op::FUnpackHalf => return None,
        Op::CubeId | Op::CubeSc | Op::CubeTc | Op::CubeMa | not_float!() => return None,
    })
}

/// Of at most half a turn. Reflecting first makes the zeros exact.
fn sine(turns: f64) -> f64 {
    let reflected = if turns.abs() > 0.25 { 0.5f64.copysign(turns) - turns } else { turns };
    (reflected * TAU).sin()
}

pub(super) fn min(x: f64, y: f64) -> f64 {
    if x.is_nan() || (!y.is_nan() && y.total_cmp(&x).is_lt()) { y } else { x }
}

pub(super) fn max(x: f64, y: f64) -> f64 {
    -min(-x, -y)
}
