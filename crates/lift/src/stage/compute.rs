//! The compute stage.

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_ir::{Builder, Entry, Model, Op, Ty, Value};
use rdna_recomp_state::reg::{
    COMPUTE_DISPATCH_INITIATOR as INITIATOR, COMPUTE_NUM_THREAD_X, COMPUTE_NUM_THREAD_Y, COMPUTE_NUM_THREAD_Z,
    COMPUTE_PGM_RSRC2 as RSRC2,
};

use super::{StageCode, load_user_data};
use crate::Source;
use crate::cx::Cx;
use crate::variables::Var;

const MOST_LANES: u64 = 1024;
const LDS_GRANULE: u32 = 512;

pub struct Compute {
    entry: Entry,
    /// The size of the last group along each axis, where that is smaller.
    partial: [Option<u32>; 3],
}

impl Compute {
    pub fn new(source: &Source<'_>) -> Result<Self, Fault> {
        let fields = [
            (COMPUTE_NUM_THREAD_X::NUM_THREAD_FULL, COMPUTE_NUM_THREAD_X::NUM_THREAD_PARTIAL),
            (COMPUTE_NUM_THREAD_Y::NUM_THREAD_FULL, COMPUTE_NUM_THREAD_Y::NUM_THREAD_PARTIAL),
            (COMPUTE_NUM_THREAD_Z::NUM_THREAD_FULL, COMPUTE_NUM_THREAD_Z::NUM_THREAD_PARTIAL),
        ];
        let registers = source.registers;
        let lanes = fields.map(|(full, _)| registers.field(full).max(1));
        if lanes.iter().map(|&count| u64::from(count)).product::<u64>() > MOST_LANES {
            return Err(Fault::invalid(format!(
                "NUM_THREAD_FULL of COMPUTE_NUM_THREAD_X, _Y and _Z is {lanes:?}, but a group has at most {MOST_LANES} lanes"
            )));
        }
        let partial = fields.map(|(full, partial)| {
            let count = registers.field(partial);
            (registers.flag(INITIATOR::PARTIAL_TG_EN) && (1..registers.field(full)).contains(&count)).then_some(count)
        });
        let mut entry = Entry::new(Model::Compute, source.wave.lanes(), lanes);
        entry.lds_bytes = registers.field(RSRC2::LDS_SIZE) * LDS_GRANULE;
        Ok(Self { entry, partial })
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
        for (axis, size) in self.partial.into_iter().enumerate() {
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
        let registers = cx.source.registers;
        let mut next = load_user_data(cx, 0);
        let mut push = |cx: &mut Cx<'_>, value: Value| {
            cx.set_sgpr(next, value);
            next += 1;
        };
        for (axis, enable) in [RSRC2::TGID_X_EN, RSRC2::TGID_Y_EN, RSRC2::TGID_Z_EN].into_iter().enumerate() {
            if registers.flag(enable) {
                let id = cx.b.input(Op::GroupId, Ty::B32, axis as u32);
                push(cx, id);
            }
        }
        if registers.flag(RSRC2::TG_SIZE_EN) {
            let info = self.group_info(&mut cx.b);
            push(cx, info);
        }
        if registers.flag(RSRC2::SCRATCH_EN) {
            let offset = cx.b.input(Op::ScratchOffset, Ty::B32, 0);
            push(cx, offset);
        }
        for axis in 0..=registers.field(RSRC2::TIDIG_COMP_CNT).min(2) as usize {
            let id = self.local_id(&mut cx.b, axis);
            cx.set(Var::vgpr(axis as u8), id);
        }
        let launched = self.launched(cx);
        cx.set_exec(launched);
        Ok(())
    }
}
