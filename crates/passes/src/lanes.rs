//! A lane's place in its wave and workgroup, in every form, and the operations that depend on that alone.

use rdna_recomp_ir::graphics::Slot;
use rdna_recomp_ir::{Builder, BuiltIn, Model, Op, Packing, Ty, Value};

/// Lowers such an operation for the lane in one slot of this invocation, and gives `None` for others.
#[inline]
pub fn in_slot(b: &mut Builder, op: Op, args: &[Value], imm: u32, slot: u32) -> Option<Value> {
    Some(match op {
        Op::LaneId => lane_id(b, slot),
        Op::WaveIndex => wave_index(b),
        Op::LocalIndex => local_index(b, slot),
        Op::LocalId => local_id(b, imm as usize, slot),
        Op::Present => {
            let (count, entry) = (b.entry.lane_count(), &b.entry);
            let has_padding = entry.packing.is_some() || entry.invocations[0] > count;
            if !entry.model.has_workgroups() || !has_padding || count.is_multiple_of(entry.wave) {
                return Some(Value::TRUE);
            }
            let index = local_index(b, slot);
            b.ult(index, count)
        }
        Op::LaneBit | Op::CountBelow | Op::WriteLane => {
            let lane = lane_id(b, slot);
            match op {
                Op::LaneBit => slot_bit(b, args[0], slot).unwrap_or_else(|| bit(b, args[0], lane)),
                Op::CountBelow => count_below(b, args[0], imm == 1, lane),
                _ => {
                    let is_chosen = b.eq(lane, args[2]);
                    b.select(is_chosen, args[1], args[0])
                }
            }
        }
        _ => return None,
    })
}

fn bounded(b: &mut Builder, which: BuiltIn, count: u32) -> Value {
    if count <= 1 {
        return Value::ZERO;
    }
    let value = b.built_in(which);
    b.f.limit_bits(value, count.next_power_of_two() - 1);
    value
}

fn in_workgroup(b: &mut Builder) -> Value {
    bounded(b, BuiltIn::LocalInvocationIndex, b.entry.invocations.iter().product())
}

pub fn in_subgroup(b: &mut Builder, packing: Packing) -> Value {
    bounded(b, BuiltIn::SubgroupLocalInvocationId, packing.subgroup)
}

/// Outside workgroups, a wave is one quad or one vertex.
pub fn lane_id(b: &mut Builder, slot: u32) -> Value {
    let invocation = match (b.entry.model, b.entry.packing) {
        (Model::Fragment, _) => {
            let position = b.load_slot(Slot::FragCoord);
            let [x, y] = [0, 1].map(|axis| {
                let coordinate = b.extract(position, axis);
                let whole = b.inst(Op::FToUInRange, Ty::B32, &[coordinate], 0);
                b.and(whole, 1)
            });
            let row = b.shl(y, 1);
            b.or(row, x)
        }
        (model, _) if !model.has_workgroups() => Value::ZERO,
        (_, Some(packing)) => {
            let own = in_subgroup(b, packing);
            b.and(own, packing.width - 1)
        }
        (_, None) => {
            let index = in_workgroup(b);
            b.and(index, b.entry.wave - 1)
        }
    };
    b.or(invocation, slot * b.entry.packing.map_or(0, |packing| packing.width))
}

pub fn wave_index(b: &mut Builder) -> Value {
    match b.entry.packing {
        _ if !b.entry.model.has_workgroups() => Value::ZERO,
        None => {
            let index = in_workgroup(b);
            b.shr(index, b.entry.wave.trailing_zeros())
        }
        Some(Packing { width: 1, .. }) => in_workgroup(b),
        Some(packing @ Packing { width, subgroup }) => {
            let (outer, own) =
                (bounded(b, BuiltIn::SubgroupId, b.entry.invocations[0] / subgroup), in_subgroup(b, packing));
            let (first, inner) = (b.mul(outer, subgroup / width), b.shr(own, width.trailing_zeros()));
            b.or(first, inner)
        }
    }
}

fn local_index(b: &mut Builder, slot: u32) -> Value {
    if b.entry.packing.is_none() && b.entry.model.has_workgroups() {
        return in_workgroup(b);
    }
    let (wave, lane) = (wave_index(b), lane_id(b, slot));
    let first = b.mul(wave, b.entry.wave);
    b.or(first, lane)
}

fn local_id(b: &mut Builder, axis: usize, slot: u32) -> Value {
    let sizes = b.entry.lanes;
    if b.entry.packing.is_none() && b.entry.invocations == sizes {
        let ids = b.built_in(BuiltIn::LocalInvocationId);
        return b.extract(ids, axis);
    }
    let index = local_index(b, slot);
    let outer = b.binary(Op::UDiv, index, sizes[..axis].iter().product::<u32>());
    let is_last = sizes[axis + 1..].iter().all(|&size| size == 1);
    // Absent lanes may have any id that has no more bits than the others.
    if is_last { b.and(outer, sizes[axis].next_power_of_two() - 1) } else { b.binary(Op::URem, outer, sizes[axis]) }
}

/// The bit of a constant mask, where all lanes of the slot have the same.
fn slot_bit(b: &Builder, mask: Value, slot: u32) -> Option<Value> {
    let width = b.entry.packing?.width;
    let all = u64::MAX >> (64 - width);
    let bits = b.constant(mask)? >> (slot * width) & all;
    (bits == 0 || bits == all).then(|| Value::from_bool(bits != 0))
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
