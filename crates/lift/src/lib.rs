//! What each instruction means, and what each stage starts and ends with: machine code to IR.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod body;
mod cx;
mod image;
mod lanes;
mod masks;
mod memory;
mod merges;
mod probe;
mod program;
mod scalar;
mod ssa;
pub mod stage;
mod variables;
mod vector;

use rdna_recomp_abi::interface::ClipSpace;
use rdna_recomp_abi::{Approximation, Fault, GuestMemory, Probe};
use rdna_recomp_decoder::{Target, WaveSize};
use rdna_recomp_ir::Function;
use rdna_recomp_runtime::plan::Callees;
use rdna_recomp_state::stages::{StageState, Uses};

use crate::program::{Code, Jumps, Program};
use crate::stage::StageCode;

/// A shader's code and state.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub code: &'a [u8],
    /// The back half of a fused shader. Its offsets follow on from the end of `code`.
    pub back: &'a [u8],
    pub entry: u32,
    pub target: Target,
    pub wave: WaveSize,
    pub state: &'a StageState,
    pub pointers: Pointers<'a>,
    /// The most values that the function may have.
    pub budget: u32,
    pub probe: Option<&'a Probe>,
}

/// The state of some draw, which is read only to find code that the shader reaches by pointer.
#[derive(Clone, Copy)]
pub struct Pointers<'a> {
    pub user_data: &'a [u32],
    /// Of the code, and of the back half.
    pub code_addresses: [u64; 2],
    pub user_data_address: u64,
    pub memory: &'a dyn GuestMemory,
}

#[derive(Debug)]
pub struct Lifted {
    pub function: Function,
    pub approximations: Vec<Approximation>,
    /// How many instructions can be reached.
    pub instructions: u32,
    /// All that the function owes to [`Source::pointers`].
    pub callees: Option<Box<Callees>>,
    pub uses: Uses,
    pub clip_space: ClipSpace,
}

/// A shader that needs more rounds probably has many switches in a row, each of which would take one.
const PATIENT_ROUNDS: usize = 4;

pub fn lift(source: &Source<'_>, stage: &mut dyn StageCode) -> Result<Lifted, Fault> {
    let _span = tracing::info_span!("lift").entered();
    let mut jumps = Jumps::new(true);
    match in_rounds(source, stage, &mut jumps, true) {
        Err(_) if jumps.was_bold() => in_rounds(source, stage, &mut Jumps::new(false), false),
        outcome => outcome,
    }
}

/// Lifts the code that can be reached, again and again while that shows new targets of indirect jumps.
fn in_rounds(
    source: &Source<'_>,
    stage: &mut dyn StageCode,
    jumps: &mut Jumps,
    is_bold: bool,
) -> Result<Lifted, Fault> {
    let mut code = Code::new(source);
    let mut entry = stage.entry();
    entry.scratch_bytes = source.state.scratch_bytes;
    // The work budget ends it.
    let mut rounds = 0;
    loop {
        jumps.looks_ahead = is_bold && rounds >= PATIENT_ROUNDS;
        rounds += 1;
        let program = Program::discover(&code, source, jumps, stage)?;
        let body = body::lift(&program, &code, source, entry.clone(), stage)?;
        if jumps.resolve(&body, &mut code, source)? {
            continue;
        }
        body.ending?;
        // Reading another lane needs the rest of the wave to be computed, even if it is not there.
        if entry.one_lane && lanes::reads_other_lanes(&body.function) {
            entry.one_lane = false;
            continue;
        }
        return Ok(Lifted {
            function: body.function,
            approximations: body.approximations,
            instructions: program.sites.len() as u32,
            callees: jumps.callees(&program, &code),
            uses: stage.uses(),
            clip_space: ClipSpace::default(),
        });
    }
}

impl<'a> From<&Source<'a>> for rdna_recomp_state::infer::Code<'a> {
    fn from(source: &Source<'a>) -> Self {
        Self {
            bytes: source.code,
            entry: source.entry,
            back: source.back,
            target: source.target,
            budget: source.budget,
        }
    }
}
