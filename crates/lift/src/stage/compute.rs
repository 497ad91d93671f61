//! The compute stage.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Generation, sgpr};
use rdna_recomp_ir::{Builder, Entry, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract;
use rdna_recomp_runtime::launch::emit::read;
use rdna_recomp_state::reg;
use rdna_recomp_state::stages::ComputeState;

use super::{StageCode, load_user_data, register};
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

    /// The size of this workgroup along each axis where it may be cut short.
    fn cut_sizes(&self, b: &mut Builder) -> [Option<Value>; 3] {
        std::array::from_fn(|axis| {
            let (full, group) = (self.entry.lanes[axis], b.input(Op::GroupId, Ty::B32, axis as u32));
            if self.state.counts_threads && full > 1 {
                let threads = read(b, contract::CONSTANTS, contract::THREADS + axis as u32);
                let before = b.mul(group, full);
                let left = b.sub(threads, before);
                return Some(b.umin(left, full));
            }
            let size = self.state.partial[axis]?;
            let (next, groups) = (b.add(group, 1), b.input(Op::GroupCount, Ty::B32, axis as u32));
            let is_last = b.eq(next, groups);
            Some(b.select(is_last, size, full))
        })
    }

    fn is_ever_cut(&self) -> bool {
        self.state.counts_threads || self.state.partial != [None; 3]
    }

    /// The threads of a cut group fill its waves without gaps, x first.
    fn local_id(&self, b: &mut Builder, axis: usize, cut: [Option<Value>; 3]) -> Value {
        let lanes = self.entry.lanes;
        if lanes[axis] == 1 {
            return Value::ZERO;
        }
        let last_axis = lanes.iter().rposition(|&size| size > 1).unwrap_or(0);
        let id = if cut[..last_axis].iter().all(Option::is_none) {
            b.input(Op::LocalId, Ty::B32, axis as u32)
        } else {
            let sizes: [Value; 3] = std::array::from_fn(|axis| cut[axis].unwrap_or_else(|| b.u32(lanes[axis])));
            let index = b.input(Op::LocalIndex, Ty::B32, 0);
            let outer = sizes[..axis].iter().fold(index, |index, &size| b.binary(Op::UDiv, index, size));
            b.binary(Op::URem, outer, sizes[axis])
        };
        b.f.limit_bits(id, lanes[axis].next_power_of_two() - 1);
        id
    }

    /// The SGPR of `TG_SIZE_EN`.
    fn group_info(&self, b: &mut Builder, index: Value, threads: Value) -> Value {
        let rounded = b.add(threads, self.entry.wave - 1);
        let count = b.shr(rounded, self.entry.wave.trailing_zeros());
        let (is_first, placed, again, first) =
            (b.eq(index, 0), b.shl(index, 6), b.shl(index, 20), b.or(count, 1 << 31));
        let rest = b.select(is_first, first, count);
        let rest = b.or(again, rest);
        b.or(placed, rest)
    }

    /// Sets the SGPRs from `next`, and the VGPRs.
    fn load_ids(&self, cx: &mut Cx<'_>, mut next: u8, cut: [Option<Value>; 3], [wave, threads]: [Value; 2]) {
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
            let info = self.group_info(&mut cx.b, wave, threads);
            push(cx, info);
        }
        if cx.source.state.has_scratch {
            let offset = cx.b.input(Op::ScratchOffset, Ty::B32, 0);
            push(cx, offset);
        }
        for axis in 0..usize::from(self.state.local_ids) {
            let id = self.local_id(&mut cx.b, axis, cut);
            cx.set(Var::vgpr(axis as u8), id);
        }
    }

    /// GFX12 has the group's id and the wave's in trap registers, and the lane's in ten bits an axis.
    fn load_packed_ids(&self, cx: &mut Cx<'_>, next: u8, cut: [Option<Value>; 3], [wave, threads]: [Value; 2]) {
        const HAS_Y_AND_Z: u32 = 1 << 30;
        let b = &mut cx.b;
        let [x, y, z] = [0, 1, 2].map(|axis| b.input(Op::GroupId, Ty::B32, axis));
        let (y, z, placed) = (b.and(y, 0xffff), b.shl(z, 16), b.shl(wave, 25));
        let traps = [b.or(y, z), b.or(placed, HAS_Y_AND_Z), x];
        let packed = (0..self.state.local_ids).fold(Value::ZERO, |packed, axis| {
            let id = self.local_id(b, axis.into(), cut);
            let placed = b.shl(id, 10 * u32::from(axis));
            b.or(packed, placed)
        });
        if self.state.group_info {
            let info = self.group_info(b, wave, threads);
            let info = b.and(info, 0x3_ffff);
            cx.set_sgpr(next, info);
        }
        (sgpr::TTMP0 + 7..).zip(traps).for_each(|(number, value)| cx.set_sgpr(number, value));
        cx.set(Var::vgpr(0), packed);
    }

    /// The dispatch's counts are where the groups end, so the host also launches those before `COMPUTE_START_*`.
    fn is_before_start(&self, b: &mut Builder) -> Value {
        (0..3).filter(|&axis| self.state.starts_later[axis as usize]).fold(Value::FALSE, |any, axis| {
            let (group, start) = (b.input(Op::GroupId, Ty::B32, axis), register(b, reg::COMPUTE_START_X.at(axis)));
            let is_before = b.ult(group, start);
            b.or(any, is_before)
        })
    }
}

impl StageCode for Compute {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn has_spare_waves(&self) -> bool {
        self.state.starts_later.contains(&true) || (self.is_ever_cut() && self.entry.wave_count() > 1)
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        let b = &mut cx.b;
        let cut = if self.is_ever_cut() { self.cut_sizes(b) } else { [None; 3] };
        let threads = cut.into_iter().zip(self.entry.lanes).fold(b.u32(1), |product, (cut, full)| match cut {
            Some(size) => b.mul(product, size),
            None => b.mul(product, full),
        });
        let wave = if self.entry.wave_count() == 1 { Value::ZERO } else { b.input(Op::WaveIndex, Ty::B32, 0) };
        let next = load_user_data(cx, 0);
        match cx.generation() {
            Generation::Gfx7 | Generation::Gfx10 => self.load_ids(cx, next, cut, [wave, threads]),
            Generation::Gfx12 => self.load_packed_ids(cx, next, cut, [wave, threads]),
        }
        let b = &mut cx.b;
        let mut launched =
            if self.entry.lane_count().is_multiple_of(self.entry.wave) { Value::TRUE } else { b.present() };
        let mut is_spare = self.is_before_start(b);
        if self.is_ever_cut() {
            let (index, first) = (b.input(Op::LocalIndex, Ty::B32, 0), b.mul(wave, self.entry.wave));
            let (is_inside, is_past) = (b.ult(index, threads), b.ule(threads, first));
            (launched, is_spare) = (b.and(launched, is_inside), b.or(is_spare, is_past));
        }
        cx.set(Var::SCC, is_spare);
        cx.set_exec(launched);
        Ok(())
    }
}
