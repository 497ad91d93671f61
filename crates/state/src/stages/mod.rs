//! A stage's registers, read once into typed state. Lifting and lowering see only this.
//!
//! The state is normalised: it holds nothing that cannot alter the shader's modules. So it serves as a key. Analysis
//! reads it with [`Uses::ALL`] and notes what the code uses; each draw reads it again with those [`Uses`], which takes
//! no allocation, and equal states give equal words.
//!
//! | Part | Read by | When it differs |
//! | --- | --- | --- |
//! | [`StageState`] | analysis | the shader is analysed again |
//! | [`LateState`] | compile | the analysis stands, and only the module is made again |
//! | registers that are [data](crate::Register::is_data) | resolve | only the parameter block differs |

mod compute;
mod legacy;
mod pixel;
mod tessellation;
mod vertex;

pub use compute::ComputeState;
pub use legacy::{ExportStage, LegacyGeometry, LegacyHull};
pub use pixel::{DepthBound, PixelState};
use rdna_recomp_abi::Fault;
use rdna_recomp_abi::interface::COLOR_TARGETS;
use rdna_recomp_decoder::{Generation, Target, VGPR_COUNT, WaveSize};
pub use tessellation::{Domain, HullState, Spacing, Tessellation, Tessellator};
pub use vertex::{GroupLimits, StreamOut, VertexState};

use crate::graphics::{TargetFormat, VertexLayout};
use crate::registers::Field;
use crate::{Registers, Stage, reg};

const LDS_GRANULE: u32 = 512;

/// The unit of a wave's scratch size in the registers, in bytes.
pub fn scratch_granule(target: Target) -> u32 {
    if target.generation() == Generation::Gfx12 { 256 } else { 1024 }
}

/// Which of the optional state a shader depends on. The rest is left out of its [`StageState`] and [`LateState`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Uses {
    /// A bit for each attribute that a pixel shader reads.
    pub attributes: u32,
    /// A bit for each colour export that it makes.
    pub colors: u8,
    /// Those of them whose format does not suit the code.
    pub misfits: u8,
    /// Whether generated stages may go before it, which must hand on all that a vertex has.
    pub bridge: bool,
    /// Whether a `vs` or `gs` runs in workgroups.
    pub groups: bool,
    /// Whether a pixel shader may be given early tests that the guest did not ask for.
    pub early_tests: bool,
}

impl Uses {
    /// For code that has not been looked at.
    pub const ALL: Uses =
        Uses { attributes: u32::MAX, colors: u8::MAX, misfits: u8::MAX, bridge: true, groups: true, early_tests: true };
}

/// All that analysis reads of a stage's registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct StageState {
    pub stage: Stage,
    pub wave: WaveSize,
    /// MODE at the start: rounding in bits 3:0, denormals in 7:4, then DX10_CLAMP and IEEE, and FP16_OVFL in bit 23.
    pub mode: u32,
    /// How many VGPRs the wave has, shared ones included.
    pub vgprs: u16,
    /// VGPRs from here up are the same in both halves of a wave64.
    pub first_shared_vgpr: u16,
    pub user_sgprs: u8,
    /// Those of them that the draw fills: see [`Registers::draw_user_data`].
    pub draw_user_data: [Option<u8>; 3],
    /// Whether the wave has scratch memory, and an SGPR with its offset.
    pub has_scratch: bool,
    /// Each lane's scratch memory.
    pub scratch_bytes: u32,
    pub kind: StageKind,
}

/// The state that only one kind of stage has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum StageKind {
    Compute(ComputeState),
    Pixel(PixelState),
    /// Of a `vs` or a `gs`.
    Vertex(VertexState),
    Hull(HullState),
}

impl StageState {
    /// A bit of `mode` that the register lacks. On GFX12, `omod` applies whatever the denormal mode is.
    pub const ALWAYS_SCALES: u32 = 1 << 21;

    /// `registers` must be complete: given, or inferred.
    ///
    /// # Errors
    /// They contradict each other, or ask for what cannot be translated, whatever the code is.
    pub fn read(stage: Stage, target: Target, registers: &Registers, uses: &Uses) -> Result<StageState, Fault> {
        let wave = if registers.wave_size(stage) == 32 { WaveSize::Wave32 } else { WaveSize::Wave64 };
        check_stage(stage, target, wave)?;
        let clamps = match target.generation() {
            Generation::Gfx12 => 1 << 8 | Self::ALWAYS_SCALES,
            _ => registers.field(stage.dx10_clamp_field()) << 8 | registers.field(stage.ieee_mode_field()) << 9,
        };
        let mode =
            registers.field(stage.float_mode_field()) | clamps | registers.field(stage.fp16_overflow_field()) << 23;
        let is_legacy = registers.is_legacy(stage);
        let (vgprs, first_shared_vgpr) = vgprs(stage, wave, registers);
        // All graphics stages share the register with the size.
        let has_scratch = registers.flag(stage.scratch_enable_field())
            || (is_legacy && stage == Stage::Hs && registers.flag(reg::SPI_SHADER_PGM_RSRC2_LS::SCRATCH_EN));
        let scratch_granules = if has_scratch { registers.field(stage.scratch_size_field()) } else { 0 };
        Ok(StageState {
            stage,
            wave,
            mode,
            vgprs: if is_legacy { VGPR_COUNT as u16 } else { vgprs },
            first_shared_vgpr,
            user_sgprs: registers.user_sgpr_count(stage) as u8,
            draw_user_data: registers.draw_user_data(stage),
            has_scratch,
            scratch_bytes: scratch_granules * scratch_granule(target) / wave.lanes(),
            kind: match stage {
                Stage::Cs => StageKind::Compute(ComputeState::read(registers)?),
                Stage::Ps => StageKind::Pixel(PixelState::read(registers, uses)?),
                Stage::Vs | Stage::Gs => StageKind::Vertex(VertexState::read(stage, target, registers, uses)?),
                Stage::Hs => StageKind::Hull(HullState::read(target, registers)?),
            },
        })
    }
}

/// Each is a field, whether it would have an effect, and what it asks for.
fn refuse(registers: &Registers, refusals: impl IntoIterator<Item = (Field, bool, &'static str)>) -> Result<(), Fault> {
    match refusals.into_iter().find(|&(field, applies, _)| applies && registers.flag(field)) {
        Some((field, _, what)) => {
            Err(Fault::unsupported(format!("{field} asks for {what}, which cannot be translated")))
        }
        None => Ok(()),
    }
}

fn check_stage(stage: Stage, target: Target, wave: WaveSize) -> Result<(), Fault> {
    let (generation, name) = (target.generation(), target.name());
    let refusal = match (generation, stage) {
        _ if !generation.is_built() => format!("{name} needs the Cargo feature `{}`", generation.name()),
        (Generation::Gfx7, _) if wave == WaveSize::Wave32 => {
            return Err(Fault::invalid(format!("{name} has only waves of 64 lanes")));
        }
        (Generation::Gfx12, Stage::Cs) | (Generation::Gfx7 | Generation::Gfx10, _) => return Ok(()),
        (Generation::Gfx12, _) => format!("only compute shaders are translated for {name}, and this is a `{stage}`"),
    };
    Err(Fault::unsupported(refusal))
}

/// The count of VGPRs, and the first that is shared.
fn vgprs(stage: Stage, wave: WaveSize, registers: &Registers) -> (u16, u16) {
    const ALL: u32 = VGPR_COUNT as u32;
    let (blocks, shared) = (registers.field(stage.vgprs_field()), registers.field(stage.shared_vgprs_field()));
    let private = (blocks + 1) * (ALL / wave.lanes());
    let first_shared = if wave == WaveSize::Wave64 && shared > 0 { private } else { ALL };
    // A count that was left out reads as the least. The hardware rounds counts up, so the limit is loose.
    let count = if blocks == 0 { ALL } else { (private + 8 * shared).next_multiple_of(16).min(ALL) };
    (count as u16, first_shared as u16)
}

/// What only the last steps of a compile read. Only a pixel shader has any.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct LateState {
    /// What the stage before hands on.
    pub upstream: VertexLayout,
    /// By attachment.
    pub targets: [TargetFormat; COLOR_TARGETS],
    /// Whether the pipeline leaves a pixel's coverage as the shader does, so that depth may be written first.
    pub keeps_coverage: bool,
}

impl LateState {
    pub fn read(stage: Stage, registers: &Registers, uses: &Uses) -> LateState {
        if stage != Stage::Ps {
            return LateState::default();
        }
        let upstream = if uses.bridge { VertexLayout::new(registers) } else { pixel::primitive(registers, uses) };
        let covers_by_alpha = registers.flag(reg::DB_ALPHA_TO_MASK::ALPHA_TO_MASK_ENABLE)
            && !registers.flag(reg::DB_SHADER_CONTROL::ALPHA_TO_MASK_DISABLE);
        let keeps_coverage = uses.early_tests && !covers_by_alpha;
        LateState { upstream, targets: TargetFormat::all(registers, uses), keeps_coverage }
    }
}
