//! What is left of the guest's wave and workgroup once nothing crosses lanes.

use rdna_recomp_abi::ApproximationKind;
use rdna_recomp_host::Feature;
use rdna_recomp_ir::op::ordered;
use rdna_recomp_ir::{BuiltIn, Op, Ty, Value};

use super::{Guest, Lowerer};

#[inline]
pub fn lower(cx: &mut Lowerer<'_>, Guest { op, ty, args, imm }: Guest<'_>) -> Option<Value> {
    let b = &mut cx.b;
    Some(match op {
        Op::GroupId | Op::GroupCount => {
            let vector = b.built_in(if op == Op::GroupId { BuiltIn::WorkgroupId } else { BuiltIn::NumWorkgroups });
            b.extract(vector, imm as usize)
        }
        Op::Any | Op::ReadFirst if b.entry.one_lane => args[0],
        Op::Ballot if b.entry.one_lane => {
            let one = b.constant_of(ty, 1);
            b.select(args[0], one, 0)
        }
        Op::Barrier => b.inst(Op::GroupBarrier, ty, &[], ordered::ALL),
        Op::WaveSync => b.inst(Op::GroupBarrier, ty, &[], imm),
        Op::Clock => clock(cx, imm),
        _ => return crate::lanes::in_slot(b, op, args, imm, 0),
    })
}

/// Uses whichever clock the host has.
fn clock(cx: &mut Lowerer<'_>, wanted: u32) -> Value {
    let clocks = [Feature::SubgroupClock, Feature::DeviceClock];
    cx.approximate(ApproximationKind::Clock);
    match [wanted, wanted ^ 1].into_iter().find(|&which| cx.context.host.has(clocks[which as usize])) {
        Some(which) => cx.b.inst(Op::Clock, Ty::B64, &[], which),
        None => cx.b.u64(0),
    }
}
