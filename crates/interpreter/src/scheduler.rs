//! Runs groups of waves, one group after another, and takes turns among the waves of each.

use rdna_recomp_decoder::Target;

use crate::machine::{Flow, Machine};
use crate::memory::Share;
use crate::wave::Wave;
use crate::{Error, Memory};

const GDS_BYTES: usize = 1 << 16;
const LDS_GRANULE: usize = 512;
/// A wave that polls memory must let the others run.
const STEPS_PER_TURN: u32 = 1 << 16;

/// What happened in a dispatch or draw that ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Report {
    /// Instructions run, over all waves.
    pub steps: u64,
    /// The address of the first instruction that read a register or LDS byte that nothing had
    /// written. It read zero, where the hardware reads whatever was left there.
    pub undefined_read: Option<u64>,
    /// The address of the first instruction that reached for guest memory that is not there, and of that memory.
    pub unreadable: Option<(u64, u64)>,
    /// How many primitives were dropped because a position was NaN, infinite or all zeros.
    pub unusable_primitives: u64,
    /// How many pixels were covered, each once for each primitive.
    pub covered_pixels: u64,
}

/// What outlives a group.
pub(crate) struct Scheduler<'a> {
    pub memory: &'a mut Memory,
    pub report: Report,
    target: Target,
    step_budget: u64,
    reverse_waves: bool,
    gds: Share,
}

impl<'a> Scheduler<'a> {
    pub fn new(memory: &'a mut Memory, target: Target, step_budget: u64, reverse_waves: bool) -> Self {
        Self { memory, report: Report::default(), target, step_budget, reverse_waves, gds: Share::zeroed(GDS_BYTES) }
    }

    /// Runs waves that share barriers and `lds_size` granules of LDS, until all have ended.
    pub fn run_group(&mut self, waves: &mut [Wave], lds_size: u32) -> Result<(), Error> {
        self.run_in_turn(&mut [waves], lds_size)
    }

    /// Runs groups one after another, each with the LDS that the last one left.
    pub fn run_in_turn(&mut self, groups: &mut [&mut [Wave]], lds_size: u32) -> Result<(), Error> {
        let mut lds = Share::undefined(lds_size as usize * LDS_GRANULE);
        groups.iter_mut().try_for_each(|waves| self.run_with(waves, &mut lds))
    }

    fn run_with(&mut self, waves: &mut [Wave], lds: &mut Share) -> Result<(), Error> {
        let mut alive: Vec<_> = waves.iter_mut().map(|wave| (wave, Flow::Next)).collect();
        if self.reverse_waves {
            alive.reverse();
        }
        while !alive.is_empty() {
            for at in 0..alive.len() {
                let own = alive[at].0.index;
                let earlier = alive.iter().filter(|(wave, flow)| wave.index < own && *flow != Flow::End);
                let held = earlier.fold(0, |held, (wave, _)| held | !wave.released);
                if let (wave, flow @ (Flow::Next | Flow::Wait)) = &mut alive[at] {
                    wave.awaited = held;
                    *flow = self.take_turn(wave, lds)?;
                }
            }
            // A barrier waits only for the waves that are still alive.
            alive.retain(|(_, flow)| *flow != Flow::End);
            if alive.iter().all(|(_, flow)| *flow == Flow::Barrier) {
                alive.iter_mut().for_each(|(_, flow)| *flow = Flow::Next);
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, wave: &mut Wave, lds: &mut Share) -> Result<Flow, Error> {
        let mut machine = Machine { wave, memory: self.memory, lds, gds: &mut self.gds };
        for _ in 0..STEPS_PER_TURN {
            if self.report.steps >= self.step_budget {
                return Err(Error::OutOfSteps(self.step_budget));
            }
            self.report.steps += 1;
            let address = machine.wave.pc;
            let flow = machine.step(self.target)?;
            if machine.wave.read_undefined.take() | machine.lds.read_undefined.take() {
                self.report.undefined_read.get_or_insert(address);
            }
            if let Some(missing) = machine.memory.journal.unreadable.take() {
                self.report.unreadable.get_or_insert((address, missing));
            }
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }
}
