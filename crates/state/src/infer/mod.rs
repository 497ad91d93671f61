//! Fills in the state that a bare shader file lacks, from what its code does.
//!
//! One walk over the reachable code gathers the evidence. A field that was given is never changed, and each guess
//! that the code does not settle becomes an [`Assumption`].

mod compute;
mod group;
mod paths;
mod pixel;
mod reads;
mod scan;
mod vertex;

use rdna_recomp_decoder::{Export, Generation, Target};

use crate::registers::{Field, Register, reg};
use crate::{Assumption, Registers, Stage};

pub use group::sees_its_group;
use scan::UsageScan;

/// The most instructions that one shader may have, counting a routine once for each call.
pub const MOST_INSTRUCTIONS: usize = 1 << 21;

/// Round to nearest even, with f32 denormals flushed and the others kept.
const USUAL_FLOAT_MODE: u32 = 0xc0;
/// What is assumed of a shader that indexes its scratch memory or LDS at run time.
const USUAL_SCRATCH_BYTES: u32 = 1024;
const USUAL_LDS_BYTES: u32 = 32 << 10;
const LDS_GRANULE: u32 = 512;
const MOST_USER_SGPRS: u32 = 32;

/// The code to look at.
#[derive(Debug, Clone, Copy)]
pub struct Code<'a> {
    pub bytes: &'a [u8],
    /// The byte offset of the first instruction.
    pub entry: u32,
    /// The back half of a fused shader, or nothing.
    pub back: &'a [u8],
    pub target: Target,
    /// The work budget. Lifting refuses more instructions than this, so no more are looked at.
    pub budget: u32,
}

/// Completes `registers` for this code, and returns its stage and what was guessed.
pub fn infer(
    code: &Code,
    stage: Option<Stage>,
    wave_size: Option<u32>,
    registers: &mut Registers,
) -> (Stage, Vec<Assumption>) {
    let is_complete = |&stage: &Stage| {
        code.target != Target::Rdna2 && registers.essential(stage).all(|register| registers.open_bits(register) == 0)
    };
    let wave_size = wave_size.or((code.target.generation() == Generation::Gfx7).then_some(64));
    let (stage, mut assumptions) = match stage.filter(is_complete) {
        Some(stage) => (stage, Vec::new()),
        None => complete(&UsageScan::new(code), code.target, stage, wave_size, registers),
    };
    if let Some(size) = wave_size {
        registers.set_field(stage.wave32_field(), (size == 32).into());
    }
    if stage == Stage::Ps {
        assumptions.extend(pixel::assumed_targets(registers));
    }
    (stage, assumptions)
}

fn complete(
    scan: &UsageScan,
    target: Target,
    stage: Option<Stage>,
    wave_size: Option<u32>,
    registers: &mut Registers,
) -> (Stage, Vec<Assumption>) {
    let mut state = State { given: registers.clone(), registers, scan, target, assumptions: Vec::new() };
    if scan.is_ambiguous {
        state.assume("the console's legacy multiply-add, which rounds its product", "--target gfx1030");
    }
    let stage = stage.unwrap_or_else(|| state.stage());
    let wave_size = state.wave_size(stage, wave_size);
    state.modes(stage, wave_size);
    match stage {
        Stage::Cs => compute::complete(&mut state, wave_size),
        Stage::Ps => pixel::complete(&mut state),
        Stage::Vs | Stage::Gs | Stage::Hs => vertex::complete(&mut state, stage),
    }
    (stage, state.assumptions)
}

/// The registers as they are being completed.
struct State<'a> {
    scan: &'a UsageScan,
    target: Target,
    given: Registers,
    registers: &'a mut Registers,
    assumptions: Vec<Assumption>,
}

impl State<'_> {
    fn lacks(&self, field: Field) -> bool {
        field.extract(self.given.open_bits(field.register)) != 0
    }

    fn lacks_part_of(&self, register: Register) -> bool {
        self.given.open_bits(register) != 0
    }

    /// Sets a field, unless it was given.
    fn fill(&mut self, field: Field, value: impl Into<u32>) {
        if self.lacks(field) {
            self.registers.set_field(field, value.into().min(field.max()));
        }
    }

    /// As [`State::fill`], for a guess.
    fn guess(&mut self, field: Field, value: u32, text: impl FnOnce() -> String) {
        if self.lacks(field) {
            self.fill(field, value);
            self.assume(text(), format!("--reg {field}=N"));
        }
    }

    fn assume(&mut self, text: impl Into<String>, flag: impl Into<String>) {
        self.assumptions.push(Assumption::new(text, flag));
    }

    fn stage(&mut self) -> Stage {
        let scan = self.scan;
        let mut described = Stage::ALL.into_iter().filter(|stage| self.given.is_set(stage.user_sgpr_field().register));
        if let (Some(only), None) = (described.next(), described.next()) {
            return only;
        }
        if scan.attributes != 0 || (Export::MRT0..=Export::NULL).any(|target| scan.exports(target) != 0) {
            Stage::Ps
        } else if scan.exports(Export::PRIM) != 0 || scan.allocates {
            Stage::Gs
        } else if scan.exports(Export::POS0) != 0 {
            Stage::Vs
        } else if scan.jumps_to_back_half && scan.live_vgprs >> 3 != 0 {
            self.assume("the front half of a geometry stage, since it ends by jumping through s[6:7]", "--stage hs");
            Stage::Gs
        } else if scan.unpacks_wave_info && scan.uses_lds() && scan.live_vgprs >> 3 != 0 {
            self.assume("a hull shader, since it takes its lanes from s3 and exports nothing", "--stage cs");
            Stage::Hs
        } else {
            Stage::Cs
        }
    }

    fn wave_size(&mut self, stage: Stage, given: Option<u32>) -> u32 {
        let field = stage.wave32_field();
        let size = match given.or((!self.lacks(field)).then(|| self.given.wave_size(stage))) {
            Some(size) => size,
            // Wave64 code may handle a mask's halves apart, and ACO's wave32 code writes `exec_hi` for no reason.
            None => {
                let (narrow, wide) = (self.scan.looks_32, self.scan.looks_64);
                let (size, other) = if narrow > wide { (32, 64) } else { (64, 32) };
                if narrow + wide == 0 {
                    self.assume("64 lanes a wave, since the code does not show its masks' width", "--wave 32");
                } else if narrow != 0 && wide != 0 {
                    let text = format!("{size} lanes a wave: {narrow} uses of masks suggest 32, and {wide} suggest 64");
                    self.assume(text, format!("--wave {other}"));
                }
                size
            }
        };
        self.registers.set_field(field, (size == 32).into());
        size
    }

    /// What every stage has: float modes, shared VGPRs and scratch memory.
    fn modes(&mut self, stage: Stage, wave_size: u32) {
        self.guess(stage.float_mode_field(), USUAL_FLOAT_MODE, || {
            "the usual float modes: round to nearest, f32 denormals flushed, clamps that turn NaN into 0".into()
        });
        self.fill(stage.dx10_clamp_field(), true);

        let shared = self.scan.first_shared_vgpr.filter(|_| wave_size == 64 && self.lacks(stage.vgprs_field()));
        let granule = 256 / wave_size;
        let private = shared.map_or(256, u32::from);
        self.fill(stage.vgprs_field(), (private / granule).saturating_sub(1));
        if let Some(first) = shared {
            let field = stage.shared_vgprs_field();
            self.guess(field, 1, || format!("8 VGPRs from v{first} are shared by the wave's halves"));
        }

        let Some(reach) = self.scan.scratch else { return };
        let bytes = reach.bytes(USUAL_SCRATCH_BYTES);
        self.fill(stage.scratch_enable_field(), true);
        self.guess(
            stage.scratch_size_field(),
            (bytes * wave_size).div_ceil(crate::stages::scratch_granule(self.target)),
            || format!("{bytes} bytes of scratch memory a lane"),
        );
    }

    fn lds(&mut self, field: Field) {
        if let Some(reach) = self.scan.lds {
            let granule = if field == reg::SPI_SHADER_PGM_RSRC2_PS::EXTRA_LDS_SIZE { 2 } else { 1 } * LDS_GRANULE;
            let bytes = reach.bytes(USUAL_LDS_BYTES).next_multiple_of(granule);
            self.guess(field, bytes / granule, || format!("{bytes} bytes of LDS"));
        }
    }

    /// The code of neither stage shows what is drawn with it.
    fn triangles(&mut self, flag: &str) {
        let types = [reg::VGT_PRIMITIVE_TYPE, reg::VGT_GS_OUT_PRIM_TYPE];
        if !types.into_iter().any(|register| self.given.is_set(register)) {
            self.assume("triangles are drawn, and flat values come from their first vertex", flag);
        }
    }

    fn user_sgprs(&mut self, stage: Stage, count: u32) {
        let count = if self.lacks(stage.user_sgpr_field()) { count } else { 0 };
        self.fill(stage.user_sgpr_field(), count % MOST_USER_SGPRS);
        if let Some(high) = stage.user_sgpr_msb_field() {
            self.fill(high, count / MOST_USER_SGPRS);
        }
    }
}
