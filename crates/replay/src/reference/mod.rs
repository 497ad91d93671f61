//! Runs a capture on the CPU interpreter, and compares a device's outputs with that.

mod draw;

use std::rc::Rc;

use rdna_recomp::Stage;
use rdna_recomp_interpreter::journal::Journal;
use rdna_recomp_interpreter::{Dispatch, Level, Memory};

pub use rdna_recomp_interpreter::Report;

use crate::capture::{Region, Work};
use crate::{Capture, Error, Outputs, Result};

/// How the interpreter runs a capture.
#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    /// How many instructions all waves together may run.
    pub step_budget: u64,
    /// The waves of a group take turns last first.
    pub reverse_waves: bool,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { step_budget: Dispatch::DEFAULT_STEP_BUDGET, reverse_waves: false }
    }
}

/// Every region and target as the interpreter leaves it.
pub fn run(capture: &Capture) -> Result<Outputs> {
    run_with(capture, Schedule::default()).map(|(outputs, _)| outputs)
}

/// Like [`run`], with a choice of schedule and the interpreter's report.
pub fn run_with(capture: &Capture, schedule: Schedule) -> Result<(Outputs, Report)> {
    run_observed(capture, schedule, Rc::default())
}

/// Like [`run_with`], and fills `journal`.
pub fn run_observed(capture: &Capture, schedule: Schedule, journal: Rc<Journal>) -> Result<(Outputs, Report)> {
    let mut memory = guest_memory(capture);
    memory.keep_journal(journal);
    let (targets, report) = match &capture.work {
        Work::Dispatch(groups) => (Outputs::default(), dispatch(capture, *groups, schedule, &mut memory)?),
        Work::Draw(draw) => draw::run(capture, draw, schedule, &mut memory)?,
    };
    let after = |region: &Region| {
        let bytes = memory.bytes(region.address).iter().copied().take(region.bytes.len());
        (region.name.clone(), bytes.collect())
    };
    Ok((Outputs { data: capture.memory.iter().map(after).chain(targets.data).collect(), ..targets }, report))
}

fn guest_memory(capture: &Capture) -> Memory {
    let mut memory = Memory::new();
    for (address, code) in capture.mapped().skip(capture.memory.len()) {
        memory.map(address, code.to_vec());
    }
    for region in capture.memory.iter().filter(|region| !region.bytes.is_empty()) {
        let levels = capture.images.iter().filter(|image| image.memory == region.name).flat_map(|image| &image.levels);
        let levels = levels.map(|level| Level {
            offset: level.offset,
            row_pitch: level.row_pitch,
            slice_pitch: level.slice_pitch,
        });
        memory.map_image(region.address, region.bytes.clone(), levels.collect());
    }
    memory
}

fn dispatch(capture: &Capture, groups: [u32; 3], schedule: Schedule, memory: &mut Memory) -> Result<Report> {
    let shader = capture.shader(Stage::Cs).ok_or_else(|| Error::invalid("a dispatch needs a `cs`"))?;
    let entry = shader.address + u64::from(shader.entry);
    let dispatch = Dispatch {
        step_budget: schedule.step_budget,
        reverse_waves: schedule.reverse_waves,
        ..Dispatch::new(capture.target, entry, &capture.registers, &shader.user_data, groups)
    };
    Ok(dispatch.run(memory)?)
}

/// Describes where two runs of one capture first differ.
pub fn first_difference(device: &Outputs, reference: &Outputs) -> Option<String> {
    const SHOWN: usize = 16;
    reference.data.iter().find_map(|(name, expected)| {
        let Some(got) = device.get(name) else { return Some(format!("the device left no `{name}`")) };
        let mut differing = (0..expected.len()).filter(|&at| got.get(at) != expected.get(at));
        let first = differing.next()?;
        let start = first / 4 * 4;
        let show =
            |bytes: &[u8]| bytes.iter().skip(start).take(SHOWN).map(|byte| format!(" {byte:02x}")).collect::<String>();
        let (count, size) = (differing.count() + 1, expected.len());
        Some(format!(
            "`{name}` differs in {count} of {size} bytes, first at byte {first:#x}\n  \
             device      from {start:#x}:{}\n  interpreter from {start:#x}:{}",
            show(got),
            show(expected)
        ))
    })
}
