//! The state of the stages before the rasterizer.

use rdna_recomp_decoder::Export;

use rdna_recomp_decoder::Generation;

use super::{MOST_USER_SGPRS, State};
use crate::Stage;
use crate::graphics::PARAMETERS;
use crate::registers::reg::{self, PA_CL_VS_OUT_CNTL as OUT, VGT_SHADER_STAGES_EN as STAGES};

pub fn complete(state: &mut State, stage: Stage) {
    // Nothing that matters follows the user data, so any SGPR may be part of it: the count can wait until a draw.
    state.user_sgprs(stage, MOST_USER_SGPRS);
    let is_gfx7 = state.target.generation() == Generation::Gfx7;
    match stage {
        Stage::Gs if is_gfx7 => state.fill(STAGES::GS_EN, true),
        Stage::Vs => state.fill(reg::SPI_SHADER_PGM_RSRC1_VS::VGPR_COMP_CNT, 3u32),
        Stage::Gs => {
            state.fill(STAGES::PRIMGEN_EN, true);
            state.fill(STAGES::PRIMGEN_PASSTHRU_EN, state.scan.passes_primitive);
            state.fill(reg::SPI_SHADER_PGM_RSRC1_GS::GS_VGPR_COMP_CNT, 3u32);
            state.fill(reg::SPI_SHADER_PGM_RSRC2_GS::ES_VGPR_COMP_CNT, 3u32);
            state.fill(reg::VGT_ESGS_RING_ITEMSIZE::ITEMSIZE, 1u32);
            state.lds(reg::SPI_SHADER_PGM_RSRC2_GS::LDS_SIZE);
            if state.scan.lds.is_some() && !state.given.is_set(reg::VGT_GS_ONCHIP_CNTL) {
                let flags = "--reg VGT_GS_ONCHIP_CNTL=N (and VGT_SHADER_STAGES_EN, VGT_GS_MAX_VERT_OUT)";
                state.assume("a group is one wave, and has no geometry shader unless GS_EN says so", flags);
            }
        }
        _ => {
            state.fill(STAGES::HS_EN, true);
            state.fill(reg::SPI_SHADER_PGM_RSRC1_HS::LS_VGPR_COMP_CNT, 3u32);
            patches(state);
            return state.lds(reg::SPI_SHADER_PGM_RSRC2_HS::LDS_SIZE);
        }
    }
    let last = (0..PARAMETERS).rev().find(|&n| state.scan.exports(Export::PARAM0 + n as u8) != 0);
    state.fill(reg::SPI_VS_OUT_CONFIG::VS_EXPORT_COUNT, last.unwrap_or(0));
    state.fill(reg::SPI_VS_OUT_CONFIG::NO_PC_EXPORT, last.is_none());
    if state.lacks_part_of(reg::PA_CL_VS_OUT_CNTL) {
        positions(state);
    }
    state.triangles("--reg VGT_PRIMITIVE_TYPE=N (and PA_SU_POINT_SIZE)");
}

fn patches(state: &mut State) {
    use reg::{VGT_LS_HS_CONFIG as CONFIG, VGT_TF_PARAM as PARAM};
    if !state.given.is_set(CONFIG) {
        state.fill(CONFIG::HS_NUM_INPUT_CP, 3u32);
        state.fill(CONFIG::HS_NUM_OUTPUT_CP, 3u32);
        state.assume("a group is one patch, with 3 control points in and out", format!("--reg {CONFIG}=N"));
    }
    if !state.given.is_set(PARAM) {
        state.fill(PARAM::TYPE, 1u32);
        state.fill(PARAM::TOPOLOGY, 2u32);
        state.assume("the domain is a triangle", format!("--reg {PARAM}=N"));
    }
}

/// Distances fill their vectors from the first channel on, so a vector with a gap is the miscellaneous one.
fn positions(state: &mut State) {
    let exports = (1..4).map(|n| state.scan.exports(Export::POS0 + n)).take_while(|&channels| channels != 0);
    let exports: Vec<u8> = exports.map(|channels| channels & 0xf).collect();
    let (misc, distances) = match exports[..] {
        [] => return,
        [0b0011 | 0b0111 | 0b1111] | [0b1111, _] => (None, &exports[..]),
        [misc, ref distances @ ..] => (Some(misc), distances),
    };
    let mut meanings = Vec::new();
    if let Some(channels) = misc {
        state.fill(OUT::VS_OUT_MISC_VEC_ENA, true);
        for (channel, field, meaning) in
            [(0, OUT::USE_VTX_POINT_SIZE, "point size"), (2, OUT::USE_VTX_RENDER_TARGET_INDX, "layer")]
        {
            state.fill(field, channels >> channel & 1);
            meanings.extend((channels >> channel & 1 != 0).then_some(meaning));
        }
    }
    let vectors = [OUT::VS_OUT_CCDIST0_VEC_ENA, OUT::VS_OUT_CCDIST1_VEC_ENA];
    vectors.into_iter().take(distances.len()).for_each(|field| state.fill(field, true));
    state.fill(OUT::CLIP_DIST_ENA, distances.iter().rev().fold(0, |all, &channels| all << 4 | channels));
    meanings.extend(distances.first().map(|_| "clip distances"));
    let meanings = if meanings.is_empty() { "nothing that is used".into() } else { meanings.join(", ") };
    state.assume(
        format!("the exports after the position hold {meanings}"),
        format!("--reg {}=N", reg::PA_CL_VS_OUT_CNTL),
    );
}
