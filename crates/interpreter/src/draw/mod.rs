//! Runs a draw: the guest's stages as waves, and a model of the fixed stages between them.
//!
//! ```text
//! assembly ─ [hull ─ tessellator] ─ vertices (VS or NGG) ─ clip ─ raster ─ pixels ─ frame
//! ```
//!
//! Primitives go through in the draw's order, a group at a time, so memory does not grow with the draw.

mod assembly;
mod attributes;
mod clip;
mod frame;
mod hull;
mod legacy;
mod pixels;
mod raster;
mod tessellator;
mod vertices;

pub use assembly::Topology;
pub use frame::{ColorTarget, DepthTarget, Frame};

use std::ops::Range;

use rdna_recomp_decoder::{Target, sgpr};
use rdna_recomp_state::Stage;
use rdna_recomp_state::registers::Registers;

use self::pixels::PendingQuads;
use self::vertices::{InputPrimitive, VertexInput};
use crate::scheduler::Scheduler;
use crate::wave::Wave;
use crate::{Error, Memory, Report};

/// Where a merged stage's user data starts.
const MERGED_USER_DATA: u32 = 8;

/// One stage's code, which lies in guest memory, and its user data.
#[derive(Debug, Clone, Copy)]
pub struct Program<'a> {
    pub stage: Stage,
    pub entry: u64,
    pub user_data: &'a [u32],
    /// What s[0:1] start with in a merged stage.
    pub user_data_address: u64,
    /// What s[6:7] start with in a merged stage: the address of its back half.
    pub back: u64,
}

/// What to draw.
#[derive(Debug, Clone)]
pub struct Draw<'a> {
    /// `None` accepts both instruction sets.
    pub target: Target,
    pub registers: &'a Registers,
    pub programs: &'a [Program<'a>],
    pub topology: Topology,
    /// The vertex numbers, in the draw's order. `None` restarts a strip or fan.
    pub vertices: &'a [Option<u32>],
    pub instances: Range<u32>,
    /// How many instructions all waves together may run.
    pub step_budget: u64,
    /// Gives a group's last wave the first turn.
    pub reverse_waves: bool,
}

/// A draw under way. Each stage adds its methods in its own file.
struct Pipeline<'a> {
    draw: &'a Draw<'a>,
    registers: &'a Registers,
    scheduler: Scheduler<'a>,
    frame: &'a mut Frame,
    pending: PendingQuads,
    /// How many vertices stream output has stored.
    streamed: u32,
}

impl Draw<'_> {
    /// Draws into `frame`.
    pub fn run(&self, memory: &mut Memory, frame: &mut Frame) -> Result<Report, Error> {
        let scheduler = Scheduler::new(memory, self.target, self.step_budget, self.reverse_waves);
        let mut pipeline = Pipeline {
            draw: self,
            registers: self.registers,
            scheduler,
            frame,
            pending: PendingQuads::default(),
            streamed: 0,
        };
        let assembled = assembly::primitives(self.topology, self.vertices, pipeline.last_vertex_provokes());
        for instance in self.instances.clone().take_while(|_| !assembled.is_empty()) {
            let primitives = (0..).zip(&assembled).map(|(id, numbers)| InputPrimitive {
                id,
                corners: numbers.iter().map(|&number| VertexInput::Drawn { number, instance }).collect(),
            });
            match (self.topology, pipeline.program(Stage::Hs)) {
                (Topology::Patches(_), Some(hull)) => pipeline.tessellate(hull, primitives)?,
                (Topology::Patches(_), None) | (_, Some(_)) => {
                    return Err(Error::State("patches need a hull shader, and a hull shader needs patches"));
                }
                _ => pipeline.shade_vertices(self.topology.shape(), primitives)?,
            }
        }
        pipeline.shade_pixels()?;
        Ok(pipeline.scheduler.report)
    }
}

impl<'a> Pipeline<'a> {
    fn program(&self, stage: Stage) -> Option<&'a Program<'a>> {
        self.draw.programs.iter().find(|program| program.stage == stage)
    }

    /// A wave with its user data, and then the `system` values in its next SGPRs. A merged stage has those from s2.
    fn launch(&self, program: &Program, index: u32, exec: u64, system: &[u32]) -> Wave {
        let mut wave = Wave::new(self.draw.target.generation(), self.registers, program.stage, program.entry, index);
        wave.set_scalar(sgpr::EXEC_LO, 2, exec);
        let count = self.registers.user_sgpr_count(program.stage);
        let (user_start, system_start) = match program.stage {
            Stage::Gs | Stage::Hs => {
                wave.set_scalar(0, 2, program.user_data_address);
                wave.set_scalar(6, 2, program.back);
                (MERGED_USER_DATA, 2)
            }
            _ => (0, count),
        };
        for index in 0..count {
            wave.set_sgpr(user_start + index, program.user_data.get(index as usize).copied().unwrap_or(0));
        }
        (system_start..).zip(system).for_each(|(number, &value)| wave.set_sgpr(number, value));
        wave
    }
}

/// A merged wave's s3: how many of its lanes the first and the second half have, its number, and the group's waves.
fn merged_wave_info(counts: [usize; 2], lanes: u32, index: u32, waves: u32) -> u32 {
    let [first, second] = counts.map(|count| (count as u32).saturating_sub(index * lanes).min(lanes));
    first | second << 8 | index << 24 | waves << 28
}

/// Gives thread `thread` of a group `values` in its VGPRs from `first` on.
fn set_inputs(waves: &mut [Wave], thread: usize, first: u32, values: &[u32]) {
    let lanes = waves[0].lanes as usize;
    for (number, &value) in (first..).zip(values) {
        waves[thread / lanes].set_vgpr(number, (thread % lanes) as u32, value);
    }
}
