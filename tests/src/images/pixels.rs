//! Runs a probe's code as a pixel shader, in which the host takes derivatives, with a pixel for each thread.

use anyhow::Result;
use rdna_recomp::{Registers, Stage};
use rdna_recomp_replay::Capture;
use rdna_recomp_replay::capture::{ColorTarget, Draw, ShaderCode, Work};

use super::LANES;
use crate::assemble;

const VERTEX_ADDRESS: u64 = 0x1_0010_0000;
/// One triangle over the whole target.
const VERTEX_SHADER: &str = "
    v_and_b32 v1, 1, v0
    v_lshrrev_b32 v2, 1, v0
    v_cvt_f32_u32 v1, v1
    v_cvt_f32_u32 v2, v2
    v_fma_f32 v1, v1, 4.0, -1.0
    v_fma_f32 v2, v2, 4.0, -1.0
    v_mov_b32 v0, 1.0
    exp pos0 v1, v2, v0, v0 done
    s_endpgm";
/// Makes the thread's number in v0 from the position in v2, so that each four threads are a quad.
const PROLOGUE: &str = "
    s_wqm_b32 exec_lo, exec_lo
    s_mov_b32 s2, 0
    v_and_b32 v0, 1, v2
    v_bfe_u32 v1, v2, 16, 1
    v_lshl_or_b32 v0, v1, 1, v0
    v_bfe_u32 v1, v2, 17, 1
    v_bfe_u32 v2, v2, 1, 15
    v_lshl_or_b32 v0, v1, 4, v0
    v_lshl_or_b32 v0, v2, 2, v0";
const EPILOGUE: &str = "exp null off, off, off, off done vm\ns_endpgm";

pub fn as_draw(mut capture: Capture) -> Result<Capture> {
    let code = |text| assemble(text, capture.target, LANES as u32);
    let shader = &mut capture.shaders[0];
    let body = &shader.code[..shader.code.len() - code("s_endpgm")?.len()];
    (shader.stage, shader.code) = (Stage::Ps, [&code(PROLOGUE)?, body, &code(EPILOGUE)?].concat());
    capture.shaders.push(ShaderCode::new(Stage::Vs, VERTEX_ADDRESS, code(VERTEX_SHADER)?));

    capture.registers = Registers::default();
    for (name, value) in [
        ("SPI_SHADER_PGM_RSRC1_VS", 0x2c_0001),
        ("SPI_SHADER_POS_FORMAT", 4),
        ("PA_CL_CLIP_CNTL", 0x108_0000),
        ("PA_CL_VTE_CNTL", 0x43f),
        ("SPI_SHADER_PGM_RSRC1_PS", 0x2c_001f),
        ("SPI_SHADER_PGM_RSRC2_PS.USER_SGPR", 2),
        ("SPI_PS_IN_CONTROL.PS_W32_EN", 1),
        ("SPI_PS_INPUT_ENA", 0x8002),
        ("SPI_PS_INPUT_ADDR", 0x8002),
    ] {
        capture.registers.set_named(name, value)?;
    }
    capture.work = Work::Draw(Draw {
        topology: "triangle_list".into(),
        vertex_count: 3,
        instance_count: 1,
        width: LANES as u32 / 4,
        height: 4,
        color_targets: vec![ColorTarget {
            name: "color0".into(),
            format: "R8G8B8A8_UNORM".into(),
            ..ColorTarget::default()
        }],
        ..Draw::default()
    });
    Ok(capture)
}
