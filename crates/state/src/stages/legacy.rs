//! The state of the programs that the hardware runs apart, and that are translated as one `gs` or `hs`.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Generation, Target};

use crate::reg::{self, SPI_SHADER_PGM_RSRC2_ES as ES, SPI_SHADER_PGM_RSRC2_VS as VS};
use crate::{Register, Registers, Stage};

/// Each ring holds an item for every lane of a wave64, a dword at a time.
const RING_LANES: u32 = 64;
/// `DX10_CLAMP`, `IEEE_MODE` and `FLOAT_MODE`, which lie alike in each `RSRC1`.
const MODES: u32 = 0xaf_f000;

/// A geometry shader that writes its vertices to the GSVS ring, from which a copy shader exports them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LegacyGeometry {
    /// `None` where ES is merged with GS.
    pub export: Option<ExportStage>,
    pub copy_user_sgprs: u8,
    /// What one wave takes of the GSVS ring.
    pub wave_bytes: u32,
    /// The dwords that one of its lanes has for the first stream.
    pub lane_dwords: u32,
    /// How many waves the rings have room for.
    pub ring_waves: u32,
}

/// GFX7's ES, which writes the ESGS ring.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ExportStage {
    pub user_sgprs: u8,
    /// Whether it has the SGPRs of a domain shader.
    pub off_chip: bool,
    pub wave_bytes: u32,
}

impl LegacyGeometry {
    pub(super) fn read(target: Target, registers: &Registers) -> Result<Self, Fault> {
        let is_gfx7 = target.generation() == Generation::Gfx7;
        let has_scratch = [reg::SPI_SHADER_PGM_RSRC2_GS::SCRATCH_EN, ES::SCRATCH_EN, VS::SCRATCH_EN];
        let refusals = [
            (reg::VGT_GS_MODE::ONCHIP, is_gfx7, "rings in LDS"),
            (VS::SO_EN, true, "stream output after a geometry shader"),
        ];
        // A ring's V# has the shape by which the scratch one is known.
        let refusals =
            has_scratch.map(|field| (field, true, "scratch memory beside the rings")).into_iter().chain(refusals);
        super::refuse(registers, refusals)?;
        same_modes(
            registers,
            Stage::Gs,
            &[reg::SPI_SHADER_PGM_RSRC1_ES, reg::SPI_SHADER_PGM_RSRC1_VS][usize::from(!is_gfx7)..],
        )?;
        if registers.wave_size(Stage::Gs) != RING_LANES || registers.wave_size(Stage::Vs) != RING_LANES {
            return Err(Fault::unsupported("a legacy geometry shader and its copy shader must have waves of 64 lanes"));
        }
        let wave_bytes = |item| 4 * RING_LANES * registers.field(item);
        let export = is_gfx7.then(|| ExportStage {
            user_sgprs: registers.field(ES::USER_SGPR).min(16) as u8,
            off_chip: registers.flag(ES::OC_LDS_EN),
            wave_bytes: wave_bytes(reg::VGT_ESGS_RING_ITEMSIZE::ITEMSIZE),
        });
        let wave_bytes = wave_bytes(reg::VGT_GSVS_RING_ITEMSIZE::ITEMSIZE);
        // A ring whose size is not given holds one wave.
        let waves = |size, bytes: u32| registers.get(size).saturating_mul(256).checked_div(bytes).unwrap_or(1).max(1);
        let exported = export.map_or(u32::MAX, |export| waves(reg::VGT_ESGS_RING_SIZE, export.wave_bytes));
        Ok(Self {
            export,
            copy_user_sgprs: registers.user_sgpr_count(Stage::Vs).min(32) as u8,
            wave_bytes,
            lane_dwords: registers
                .given_field(reg::VGT_GS_VERT_ITEMSIZE::ITEMSIZE)
                .map_or(wave_bytes / (4 * RING_LANES), |each| {
                    each * registers.field(reg::VGT_GS_MAX_VERT_OUT::MAX_VERT_OUT)
                }),
            ring_waves: waves(reg::VGT_GSVS_RING_SIZE, wave_bytes).min(exported),
        })
    }
}

/// GFX7's LS, which leaves its vertices in LDS, and the optional SGPRs of the HS after it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LegacyHull {
    pub local_user_sgprs: u8,
    pub off_chip: bool,
    pub group_size: bool,
}

impl LegacyHull {
    pub(super) fn read(registers: &Registers) -> Result<Self, Fault> {
        same_modes(registers, Stage::Hs, &[reg::SPI_SHADER_PGM_RSRC1_LS])?;
        Ok(Self {
            local_user_sgprs: registers.field(reg::SPI_SHADER_PGM_RSRC2_LS::USER_SGPR).min(16) as u8,
            off_chip: registers.flag(reg::SPI_SHADER_PGM_RSRC2_HS::OC_LDS_EN),
            group_size: registers.flag(reg::SPI_SHADER_PGM_RSRC2_HS::TG_SIZE_EN),
        })
    }
}

/// A module has one set of float controls.
fn same_modes(registers: &Registers, stage: Stage, others: &[Register]) -> Result<(), Fault> {
    let own = stage.float_mode_field().register;
    let differs = |&&other: &&Register| registers.given(other).is_some_and(|it| (it ^ registers.get(own)) & MODES != 0);
    others.iter().find(differs).map_or(Ok(()), |other| {
        Err(Fault::unsupported(format!("{other} and {own} have different float modes, which cannot be translated")))
    })
}
