//! A lane's place in its wave and workgroup, where one invocation is one lane and nothing crosses lanes.
//!
//! In the other forms, packing has already replaced these.

use rdna_recomp_abi::{ApproximationKind, Feature};
use rdna_recomp_ir::op::ordered;
use rdna_recomp_ir::{BuiltIn, Op, Ty, Value};

use super::{Guest, Lowerer};

#[inline]
pub fn lower(cx: &mut Lowerer<'_>, Guest { op, ty, args, imm }: Guest<'_>) -> Option<Value> {
    let b = &mut cx.b;
    let wave = b.entry.wave;
    Some(match op {
        Op::GroupId | Op::GroupCount | Op::LocalId => {
            let vector = b.built_in(match op {
                Op::GroupId => BuiltIn::WorkgroupId,
                Op::GroupCount => BuiltIn::NumWorkgroups,
                _ => BuiltIn::LocalInvocationId,
            });
            b.extract(vector, imm as usize)
        }
        Op::LocalIndex => {
            let index = b.built_in(BuiltIn::LocalInvocationIndex);
            b.f.limit_bits(index, b.entry.invocations.iter().product::<u32>().next_power_of_two() - 1);
            index
        }
        Op::LaneId | Op::WaveIndex if !b.entry.model.has_workgroups() => Value::ZERO,
        Op::LaneId | Op::WaveIndex => {
            let index = cx.build(Op::LocalIndex, ty, &[], 0);
            cx.b.binary(if op == Op::LaneId { Op::URem } else { Op::UDiv }, index, wave)
        }
        Op::Present => Value::TRUE,
        Op::LaneBit | Op::CountBelow | Op::WriteLane => {
            let lane = cx.build(Op::LaneId, Ty::B32, &[], 0);
            crate::lanes::at_lane(&mut cx.b, op, args, imm, lane)
        }
        Op::Any | Op::ReadFirst if b.entry.one_lane => args[0],
        Op::Ballot if b.entry.one_lane => {
            let one = b.constant_of(ty, 1);
            b.select(args[0], one, 0)
        }
        Op::Barrier => b.inst(Op::GroupBarrier, ty, &[], ordered::ALL),
        Op::WaveSync => b.inst(Op::GroupBarrier, ty, &[], imm),
        Op::Clock => clock(cx, imm),
        _ => return None,
    })
}

/// Uses whichever clock the host has.
fn clock(cx: &mut Lowerer<'_>, wanted: u32) -> Value {
    let clocks = [Feature::SubgroupClock, Feature::DeviceClock];
    cx.approximate(ApproximationKind::Clock);
    match [wanted, wanted ^ 1].into_iter().find(|&which| cx.setting.host.has(clocks[which as usize])) {
        Some(which) => cx.b.inst(Op::Clock, Ty::B64, &[], which),
        None => cx.b.u64(0),
    }
}
