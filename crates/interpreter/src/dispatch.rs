//! Launches a dispatch's workgroups.

use std::array::from_fn;
use std::rc::Rc;

use rdna_recomp_decoder::{Generation, Target, sgpr};
use rdna_recomp_state::Stage;
use rdna_recomp_state::registers::{Registers, reg};

use crate::bits::ones;
use crate::journal::{Journal, Watch};
use crate::scheduler::Scheduler;
use crate::wave::Wave;
use crate::{Error, Memory, Report};

const MAX_THREADS: u64 = 1024;

/// What to run. The code lies in guest memory.
#[derive(Debug, Clone)]
pub struct Dispatch<'a> {
    pub target: Target,
    pub entry: u64,
    pub registers: &'a Registers,
    pub user_data: &'a [u32],
    /// The packet's counts, which may be of threads.
    pub groups: [u32; 3],
    /// How many instructions all waves together may run.
    pub step_budget: u64,
    /// Gives a group's last wave the first turn. A program whose result changes has a race.
    pub reverse_waves: bool,
}

impl<'a> Dispatch<'a> {
    /// A few minutes' work.
    pub const DEFAULT_STEP_BUDGET: u64 = 200_000_000;

    pub fn new(target: Target, entry: u64, registers: &'a Registers, user_data: &'a [u32], groups: [u32; 3]) -> Self {
        Self {
            target,
            entry,
            registers,
            user_data,
            groups,
            step_budget: Self::DEFAULT_STEP_BUDGET,
            reverse_waves: false,
        }
    }

    /// Runs every workgroup, x first.
    pub fn run(&self, memory: &mut Memory) -> Result<Report, Error> {
        if self.groups.contains(&0) {
            return Ok(Report::default());
        }
        let journal = memory.journal.clone();
        let mut scheduler = Scheduler::new(memory, self.target, self.step_budget, self.reverse_waves);
        let lds_size = self.registers.field(reg::COMPUTE_PGM_RSRC2::LDS_SIZE);
        let is_from_zero = self.registers.flag(reg::COMPUTE_DISPATCH_INITIATOR::FORCE_START_AT_000);
        let ids = |axis: u32| {
            let (count, full) = (self.groups[axis as usize], self.full_size()[axis as usize].max(1));
            let start = if is_from_zero { 0 } else { self.registers.get(reg::COMPUTE_START_X.at(axis)) };
            start..if self.counts_threads() { count.div_ceil(full) } else { count }
        };
        for z in ids(2) {
            for y in ids(1) {
                for x in ids(0) {
                    scheduler.run_group(&mut self.launch([x, y, z], &journal)?, lds_size)?;
                }
            }
        }
        Ok(scheduler.report)
    }

    fn counts_threads(&self) -> bool {
        self.registers.flag(reg::COMPUTE_DISPATCH_INITIATOR::USE_THREAD_DIMENSIONS)
    }

    fn full_size(&self) -> [u32; 3] {
        from_fn(|axis| self.registers.field(reg::COMPUTE_NUM_THREAD_X::NUM_THREAD_FULL.at(axis as u32)))
    }

    fn group_size(&self, id: [u32; 3]) -> [u32; 3] {
        let (full, last_is_partial) =
            (self.full_size(), self.registers.flag(reg::COMPUTE_DISPATCH_INITIATOR::PARTIAL_TG_EN));
        from_fn(|axis| match self.registers.field(reg::COMPUTE_NUM_THREAD_X::NUM_THREAD_PARTIAL.at(axis as u32)) {
            _ if self.counts_threads() => full[axis].min(self.groups[axis] - id[axis] * full[axis]),
            size @ 1.. if last_is_partial && id[axis] + 1 == self.groups[axis] => size,
            _ => full[axis],
        })
    }

    fn launch(&self, id: [u32; 3], journal: &Rc<Journal>) -> Result<Vec<Wave>, Error> {
        let size = self.group_size(id);
        let threads = match size.iter().map(|&count| u64::from(count)).product() {
            threads @ 1..=MAX_THREADS => threads as u32,
            threads => return Err(Error::WorkgroupSize(threads)),
        };
        let lanes = self.registers.wave_size(Stage::Cs);
        let count = threads.div_ceil(lanes);
        let launch_wave = |index: u32| {
            let mut wave = Wave::new(self.target.generation(), self.registers, Stage::Cs, self.entry, index);
            // With one place in the order for the whole group, no wave holds up another.
            if self.registers.flag(reg::COMPUTE_DISPATCH_INITIATOR::ORDERED_APPEND_MODE) {
                wave.released = u64::MAX;
            }
            let present = lanes.min(threads - index * lanes);
            wave.set_scalar(sgpr::EXEC_LO, 2, ones(present));
            for (number, value) in (0..).zip(self.initial_sgprs(id, index, count)) {
                wave.set_sgpr(number, value);
            }
            let is_gfx12 = wave.generation == Generation::Gfx12;
            let traps = [id[1] & 0xffff | id[2] << 16, index << 25 | 1 << 30, id[0]];
            for (number, value) in (u32::from(sgpr::TTMP0) + 7..).zip(traps).filter(|_| is_gfx12) {
                wave.set_sgpr(number, value);
            }
            let last_axis = self.registers.field(reg::COMPUTE_PGM_RSRC2::TIDIG_COMP_CNT);
            for lane in 0..present {
                let thread = index * lanes + lane;
                let local_id = [thread % size[0], thread / size[0] % size[1], thread / size[0] / size[1]];
                let ids = (0..=last_axis).zip(local_id);
                match is_gfx12 {
                    true => wave.set_vgpr(0, lane, ids.map(|(axis, value)| value << (10 * axis)).sum()),
                    false => ids.for_each(|(number, value)| wave.set_vgpr(number, lane, value)),
                }
                if journal.watch.is_some_and(|watch| watch == self.thread(id, local_id)) {
                    wave.watch(lane, journal);
                }
            }
            wave
        };
        Ok((0..count).map(launch_wave).collect())
    }

    fn thread(&self, group: [u32; 3], local_id: [u32; 3]) -> Watch {
        let full = self.full_size();
        Watch::Thread(from_fn(|axis| group[axis].wrapping_mul(full[axis]).wrapping_add(local_id[axis])))
    }

    fn initial_sgprs(&self, id: [u32; 3], wave: u32, waves: u32) -> impl Iterator<Item = u32> {
        use reg::COMPUTE_PGM_RSRC2::*;
        let user_data = self.user_data.iter().copied().chain(std::iter::repeat(0));
        let group_info = waves | wave << 6 | wave << 20 | u32::from(wave == 0) << 31;
        // Each wave has scratch of its own, so every offset can be 0.
        let system =
            [(TGID_X_EN, id[0]), (TGID_Y_EN, id[1]), (TGID_Z_EN, id[2]), (TG_SIZE_EN, group_info), (SCRATCH_EN, 0)];
        let is_gfx12 = self.target.generation() == Generation::Gfx12;
        let is_there = move |enable| self.registers.flag(enable) && (!is_gfx12 || enable == TG_SIZE_EN);
        let bits = if is_gfx12 { 0x3_ffff } else { u32::MAX };
        let enabled =
            system.into_iter().filter(move |&(enable, _)| is_there(enable)).map(move |(_, value)| value & bits);
        user_data.take(self.registers.field(USER_SGPR) as usize).chain(enabled)
    }
}
