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
mod program;
mod scalar;
mod ssa;
pub mod stage;
mod variables;
mod vector;

use rdna_recomp_abi::{Approximation, Fault, GuestMemory};
use rdna_recomp_decoder::{Target, WaveSize};
use rdna_recomp_ir::Function;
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
    /// Whether the function depends on [`Source::pointers`].
    pub follows_pointers: bool,
    pub uses: Uses,
}

/// Indirect jumps that are found only through one another take a round each.
const MOST_ROUNDS: usize = 64;

/// Lifts the code that can be reached, again and again while that shows new targets of indirect jumps.
pub fn lift(source: &Source<'_>, stage: &mut dyn StageCode) -> Result<Lifted, Fault> {
    let _span = tracing::info_span!("lift").entered();
    let mut code = Code::new(source);
    let mut jumps = Jumps::default();
    let mut entry = stage.entry();
    entry.scratch_bytes = source.state.scratch_bytes;
    for _ in 0..MOST_ROUNDS {
        let program = Program::discover(&code, source, &mut jumps)?;
        let mut body = body::lift(&program, &code, source, entry.clone(), stage)?;
        if jumps.resolve(&mut body, &mut code, source)? {
            continue;
        }
        // Reading another lane needs the rest of the wave to be computed, even if it is not there.
        if entry.one_lane && lanes::reads_other_lanes(&body.function) {
            entry.one_lane = false;
            continue;
        }
        return Ok(Lifted {
            function: body.function,
            approximations: body.approximations,
            instructions: program.sites.len() as u32,
            follows_pointers: jumps.follows_pointers,
            uses: stage.uses(),
        });
    }
    Err(Fault::limit(format!("a chain of indirect jumps is longer than the limit of {MOST_ROUNDS}")))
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
