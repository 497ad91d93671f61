//! The compute stage.

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_ir::{Builder, Entry, Model, Op, Ty, Value};
use rdna_recomp_state::stages::ComputeState;

use super::{StageCode, load_user_data};
use crate::Source;
use crate::cx::Cx;
use crate::variables::Var;

pub struct Compute {
    entry: Entry,
    state: ComputeState,
}

impl Compute {
    pub fn new(source: &Source<'_>, state: ComputeState) -> Self {
        let mut entry = Entry::new(Model::Compute, source.wave.lanes(), state.lanes);
        entry.lds_bytes = state.lds_bytes;
        Self { entry, state }
    }

    fn local_id(&self, b: &mut Builder, axis: usize) -> Value {
        let size = self.entry.lanes[axis];
        if size == 1 {
            return Value::ZERO;
        }
        let id = b.input(Op::LocalId, Ty::B32, axis as u32);
        b.f.limit_bits(id, size.next_power_of_two() - 1);
        id
    }

    /// The SGPR of `TG_SIZE_EN`.
    fn group_info(&self, b: &mut Builder) -> Value {
        let count = self.entry.wave_count();
        let index = if count == 1 { Value::ZERO } else { b.input(Op::WaveIndex, Ty::B32, 0) };
        let (is_first, placed, again) = (b.eq(index, 0), b.shl(index, 6), b.shl(index, 20));
        let rest = b.select(is_first, 1 << 31 | count, count);
        let rest = b.or(again, rest);
        b.or(placed, rest)
    }

    fn launched(&self, cx: &mut Cx<'_>) -> Value {
        let mut launched =
            if self.entry.lane_count().is_multiple_of(self.entry.wave) { Value::TRUE } else { cx.b.present() };
        for (axis, size) in self.state.partial.into_iter().enumerate() {
            let Some(size) = size else { continue };
            let [group, groups] = [Op::GroupId, Op::GroupCount].map(|op| cx.b.input(op, Ty::B32, axis as u32));
            let (next, id) = (cx.b.add(group, 1), self.local_id(&mut cx.b, axis));
            let (is_full, is_inside) = (cx.b.ne(next, groups), cx.b.ult(id, size));
            let runs = cx.b.or(is_full, is_inside);
            launched = cx.b.and(launched, runs);
            cx.approximate(ApproximationKind::PartialGroup);
        }
        launched
    }
}

impl StageCode for Compute {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        let mut next = load_user_data(cx, 0);
        let mut push = |cx: &mut Cx<'_>, value: Value| {
            cx.set_sgpr(next, value);
            next += 1;
        };
        for (axis, is_enabled) in self.state.group_ids.into_iter().enumerate() {
            if is_enabled {
                let id = cx.b.input(Op::GroupId, Ty::B32, axis as u32);
                push(cx, id);
            }
        }
        if self.state.group_info {
            let info = self.group_info(&mut cx.b);
            push(cx, info);
        }
        if cx.source.state.has_scratch {
            let offset = cx.b.input(Op::ScratchOffset, Ty::B32, 0);
            push(cx, offset);
        }
        for axis in 0..usize::from(self.state.local_ids) {
            let id = self.local_id(&mut cx.b, axis);
            cx.set(Var::vgpr(axis as u8), id);
        }
        let launched = self.launched(cx);
        cx.set_exec(launched);
        Ok(())
    }
}
