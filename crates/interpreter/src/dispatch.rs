//! Launches workgroups, one after another, and takes turns among the waves of each.

use std::array::from_fn;

use rdna_recomp_abi::registers::{Registers, reg};
use rdna_recomp_abi::stage::Stage;
use rdna_recomp_decoder::{Target, sgpr};

use crate::bits::ones;
use crate::machine::{Flow, Machine};
use crate::memory::Share;
use crate::wave::Wave;
use crate::{Error, Memory};

const MAX_THREADS: u64 = 1024;
const GDS_BYTES: usize = 1 << 16;
const LDS_GRANULE: usize = 512;
/// A wave that polls memory must let the others run.
const STEPS_PER_TURN: u32 = 1 << 16;

/// What to run. The code lies in guest memory.
#[derive(Debug, Clone)]
pub struct Dispatch<'a> {
    /// `None` accepts both instruction sets.
    pub target: Option<Target>,
    pub entry: u64,
    pub registers: &'a Registers,
    pub user_data: &'a [u32],
    pub groups: [u32; 3],
    /// How many instructions all waves together may run.
    pub step_budget: u64,
    /// Gives a group's last wave the first turn. A program whose result changes has a race.
    pub reverse_waves: bool,
}

/// What happened in a dispatch that ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Report {
    /// Instructions run, over all waves.
    pub steps: u64,
    /// The address of the first instruction that read a register or LDS byte that nothing had
    /// written. It read zero, where the hardware reads whatever was left there.
    pub undefined_read: Option<u64>,
}

impl<'a> Dispatch<'a> {
    /// A few minutes' work.
    pub const DEFAULT_STEP_BUDGET: u64 = 200_000_000;

    pub fn new(
        target: Option<Target>,
        entry: u64,
        registers: &'a Registers,
        user_data: &'a [u32],
        groups: [u32; 3],
    ) -> Self {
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
        let mut report = Report::default();
        if self.groups.contains(&0) {
            return Ok(report);
        }
        let mut gds = Share::zeroed(GDS_BYTES);
        for z in 0..self.groups[2] {
            for y in 0..self.groups[1] {
                for x in 0..self.groups[0] {
                    self.run_group([x, y, z], memory, &mut gds, &mut report)?;
                }
            }
        }
        Ok(report)
    }

    fn run_group(&self, id: [u32; 3], memory: &mut Memory, gds: &mut Share, report: &mut Report) -> Result<(), Error> {
        let mut lds = Share::undefined(self.registers.field(reg::COMPUTE_PGM_RSRC2::LDS_SIZE) as usize * LDS_GRANULE);
        let mut waves: Vec<_> = self.launch(id)?.into_iter().map(|wave| (wave, Flow::Next)).collect();
        if self.reverse_waves {
            waves.reverse();
        }
        while !waves.is_empty() {
            for (wave, flow) in waves.iter_mut().filter(|(_, flow)| *flow == Flow::Next) {
                *flow = self.take_turn(Machine { wave, memory, lds: &mut lds, gds }, report)?;
            }
            // A barrier waits only for the waves that are still alive.
            waves.retain(|(_, flow)| *flow != Flow::End);
            if waves.iter().all(|(_, flow)| *flow == Flow::Barrier) {
                waves.iter_mut().for_each(|(_, flow)| *flow = Flow::Next);
            }
        }
        Ok(())
    }

    fn take_turn(&self, mut machine: Machine<'_>, report: &mut Report) -> Result<Flow, Error> {
        for _ in 0..STEPS_PER_TURN {
            if report.steps >= self.step_budget {
                return Err(Error::OutOfSteps(self.step_budget));
            }
            report.steps += 1;
            let address = machine.wave.pc;
            let flow = machine.step(self.target)?;
            if machine.wave.read_undefined.take() | machine.lds.read_undefined.take() {
                report.undefined_read.get_or_insert(address);
            }
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    fn group_size(&self, id: [u32; 3]) -> [u32; 3] {
        use reg::{COMPUTE_NUM_THREAD_X as X, COMPUTE_NUM_THREAD_Y as Y, COMPUTE_NUM_THREAD_Z as Z};
        let full = [X::NUM_THREAD_FULL, Y::NUM_THREAD_FULL, Z::NUM_THREAD_FULL];
        let partial = [X::NUM_THREAD_PARTIAL, Y::NUM_THREAD_PARTIAL, Z::NUM_THREAD_PARTIAL];
        let last_is_partial = self.registers.flag(reg::COMPUTE_DISPATCH_INITIATOR::PARTIAL_TG_EN);
        from_fn(|axis| match self.registers.field(partial[axis]) {
            size @ 1.. if last_is_partial && id[axis] + 1 == self.groups[axis] => size,
            _ => self.registers.field(full[axis]),
        })
    }

    fn launch(&self, id: [u32; 3]) -> Result<Vec<Wave>, Error> {
        let size = self.group_size(id);
        let threads = match size.iter().map(|&count| u64::from(count)).product() {
            threads @ 1..=MAX_THREADS => threads as u32,
            threads => return Err(Error::WorkgroupSize(threads)),
        };
        let lanes = self.registers.wave_size(Stage::Cs);
        let count = threads.div_ceil(lanes);
        let launch_wave = |index: u32| {
            let mut wave = Wave::new(self.registers, self.entry, index);
            let present = lanes.min(threads - index * lanes);
            wave.set_scalar(sgpr::EXEC_LO, 2, ones(present));
            for (number, value) in (0..).zip(self.initial_sgprs(id, index, count)) {
                wave.set_sgpr(number, value);
            }
            let last_axis = self.registers.field(reg::COMPUTE_PGM_RSRC2::TIDIG_COMP_CNT);
            for lane in 0..present {
                let thread = index * lanes + lane;
                let local_id = [thread % size[0], thread / size[0] % size[1], thread / size[0] / size[1]];
                (0..=last_axis).zip(local_id).for_each(|(number, value)| wave.set_vgpr(number, lane, value));
            }
            wave
        };
        Ok((0..count).map(launch_wave).collect())
    }

    fn initial_sgprs(&self, id: [u32; 3], wave: u32, waves: u32) -> impl Iterator<Item = u32> {
        use reg::COMPUTE_PGM_RSRC2::*;
        let user_data = self.user_data.iter().copied().chain(std::iter::repeat(0));
        let group_info = waves | wave << 6 | wave << 20 | u32::from(wave == 0) << 31;
        // Each wave has scratch of its own, so every offset can be 0.
        let system =
            [(TGID_X_EN, id[0]), (TGID_Y_EN, id[1]), (TGID_Z_EN, id[2]), (TG_SIZE_EN, group_info), (SCRATCH_EN, 0)];
        let enabled = system.into_iter().filter(|&(enable, _)| self.registers.flag(enable)).map(|(_, value)| value);
        user_data.take(self.registers.field(USER_SGPR) as usize).chain(enabled)
    }
}
