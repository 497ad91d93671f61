//! What only looks wave-wide.

use crate::{Builder, Op, Value};

const QUAD_IDENTITY: u32 = 0b11_10_01_00;

/// Logic on ballots is the ballot of the logic, which lets the integers die.
pub fn of_ballots(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    let bit = |value: Value| b.matches(value, Op::Ballot).map(|[bit]| bit);
    let inverse = |value: Value| b.matches(value, Op::Not).and_then(|[mask]| bit(mask));
    let result = match (bit(x), bit(y)) {
        (Some(p), Some(q)) => b.binary(op, p, q),
        (Some(p), None) if op == Op::And => inverse(y).map(|q| b.and_not(p, q))?,
        (None, Some(q)) if op == Op::And => inverse(x).map(|p| b.and_not(q, p))?,
        _ => return None,
    };
    Some(b.ballot(result))
}

#[inline]
pub fn counts_lanes(b: &Builder, x: Value) -> bool {
    matches!(b.op(x), Op::LaneId | Op::CountBelow)
}

/// Compilers count the lanes below to find a lane's number, and add the wave's to find its place in the group.
pub fn position(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    let counts_all = |value: Value, half: u32| {
        b.matches(value, Op::CountBelow).is_some_and(|[bits]| b.constant(bits) == Some(u32::MAX.into()))
            && b[value].imm() == half
    };
    let is_first_lane = |value: Value| {
        b.matches_constant(value, Op::Shl)
            .is_some_and(|(wave, count)| b.op(wave) == Op::WaveIndex && 1 << (count % 32) == b.entry.wave)
    };
    let whole = [(x, y), (y, x)].into_iter().find_map(|(p, q)| match b.op(q) {
        Op::LaneId => is_first_lane(p).then_some(Op::LocalIndex),
        _ => (op == Op::Add && counts_all(p, 0) && counts_all(q, 1)).then_some(Op::LaneId),
    })?;
    Some(b.input(whole, crate::Ty::B32, 0))
}

pub fn mask(b: &mut Builder, op: Op, args: &[Value], imm: u32) -> Option<Value> {
    let (one_lane, ty) = (b.entry.one_lane, b.entry.mask_ty());
    match (op, args) {
        (Op::Present, _) if one_lane => Some(Value::TRUE),
        (Op::LaneId | Op::CountBelow, _) if one_lane => Some(Value::ZERO),
        (Op::CountBelow, &[bits]) if bits == Value::ZERO || 32 * imm >= b.entry.wave => Some(Value::ZERO),
        (Op::CountBelow, &[bits]) if b.entry.wave == 32 && b.constant(bits) == Some(u32::MAX.into()) => {
            Some(b.lane_id())
        }
        (Op::LaneBit, &[mask]) => match (b.constant(mask), b.matches(mask, Op::Ballot)) {
            (_, Some([bit])) => Some(bit),
            (Some(bits), _) if one_lane || bits == 0 || bits == ty.ones() => Some(Value::from_bool(bits & 1 != 0)),
            _ => None,
        },
        (Op::Ballot, &[bit]) => {
            bit.as_bool().map(|set| b.constant_of(ty, u64::from(set) * if one_lane { 1 } else { ty.ones() }))
        }
        (Op::Any | Op::QuadAny, &[bit]) if one_lane || b[bit].uniform => Some(bit),
        (Op::Any, &[bit]) if b.op(bit) == Op::Present || is_covered(b, bit) => Some(Value::TRUE),
        (Op::QuadAny, &[bit]) if matches!(b.op(bit), Op::Present | Op::QuadAny) => Some(bit),
        (Op::QuadAny, &[bit]) if is_covered(b, bit) => Some(b.present()),
        _ => None,
    }
}

/// The hardware launches only quads with a covered pixel.
fn is_covered(b: &Builder, bit: Value) -> bool {
    let is_real = |value: Value| b.matches(value, Op::Not).is_some_and(|[helper]| b.op(helper) == Op::Helper);
    b.matches(bit, Op::And).is_some_and(|[x, y]| b.op(x) == Op::Present && is_real(y))
}

pub fn read(b: &mut Builder, op: Op, args: &[Value], imm: u32) -> Option<Value> {
    let value = args[0];
    if b[value].uniform {
        return Some(value);
    }
    match (op, args) {
        (Op::ReadFirst, _) if b.entry.one_lane => Some(value),
        (Op::Shuffle, &[_, lane]) if b.op(lane) == Op::LaneId => Some(value),
        (Op::Shuffle, &[_, lane]) if b[lane].uniform && b.ty(value) == crate::Ty::B32 => {
            Some(b.binary(Op::ReadLane, value, lane))
        }
        (Op::QuadPerm, _) if imm == QUAD_IDENTITY => Some(value),
        // Pixels are launched in whole quads.
        (Op::QuadPerm, _) if b.entry.model == crate::Model::Fragment => {
            let [_, new, _] = b.matches(value, Op::Select).filter(|args| b.op(args[0]) == Op::Present)?;
            Some(b.inst(op, b.ty(value), &[new], imm))
        }
        _ => None,
    }
}
