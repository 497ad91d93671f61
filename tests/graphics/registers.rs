//! Registers that contradict the code or each other get an error that names them.

use anyhow::{Context, Result, ensure};
use rdna_recomp::ErrorKind::{Invalid, Unsupported};
use rdna_recomp::{Compiler, ErrorKind, Input, Key, NoMemory, Stage, Target};
use rdna_recomp_tests::assemble;

const COLOR: &str = "exp mrt0 v0, v0, v0, v0 done vm";
const HALVES: &str = "exp mrt0 v0, v0, v1, v1 done compr vm";
const DEPTH: &str = "exp mrtz v0, off, off, off done vm";
const VARYING: &str = "s_mov_b32 m0, s0
    v_interp_p1_f32 v4, v2, attr1.x
    v_interp_p2_f32 v4, v3, attr1.x
    exp mrt0 v4, v4, v4, v4 done vm";
const POSITION: &str = "exp pos0 v0, v0, v0, v0 done";
const PARAMETER: &str = "exp pos0 v0, v0, v0, v0 done\nexp param2 v0, v0, v0, v0";
const DISTANCES: &str = "exp pos0 v0, v0, v0, v0\nexp pos1 v0, v0, v0, v0 done";

/// The code, the registers that are given, and what the error must hold.
type Case = (&'static str, &'static [(&'static str, u32)], &'static [&'static str]);

fn compile(stage: Stage, code: &str, registers: &[(&str, u32)]) -> Result<Result<(), rdna_recomp::Error>> {
    let mut input = Input::new(&assemble(&format!("{code}\ns_endpgm"), Target::Gfx1030, 64)?);
    input.stage = Some(stage);
    for &(name, value) in registers {
        input.registers.set_named(name, value)?;
    }
    let mut compiler = Compiler::default();
    Ok(compiler.analyse(&input, &NoMemory).and_then(|shader| compiler.compile(&shader, &Key::default())).map(drop))
}

fn check(stage: Stage, kind: ErrorKind, cases: &[Case]) -> Result<()> {
    for &(code, registers, names) in cases {
        compile(stage, code, &[])?.with_context(|| format!("the code alone: {code}"))?;
        let error = compile(stage, code, registers)?.err().with_context(|| format!("{registers:?} was accepted"))?;
        ensure!(error.kind() == kind, "{registers:?} is {:?}: {error}", error.kind());
        ensure!(names.iter().all(|name| error.message().contains(name)), "{registers:?}: {error}");
    }
    Ok(())
}

#[test]
fn pixel_registers_that_contradict() -> Result<()> {
    let cases: &[Case] = &[
        (
            COLOR,
            &[("SPI_PS_INPUT_ENA", 0x102), ("SPI_PS_INPUT_ADDR", 2)],
            &["ENA.POS_X_FLOAT_ENA", "SPI_PS_INPUT_ADDR"],
        ),
        (VARYING, &[("SPI_PS_INPUT_ENA", 2)], &["SPI_PS_INPUT_ENA"]),
        (VARYING, &[("SPI_PS_INPUT_ENA", 2), ("SPI_PS_INPUT_ADDR", 6)], &["SPI_PS_INPUT_ENA"]),
        (VARYING, &[("SPI_PS_IN_CONTROL", 1)], &["attribute 1", "SPI_PS_IN_CONTROL.NUM_INTERP"]),
        (VARYING, &[("SPI_PS_IN_CONTROL", 40)], &["SPI_PS_IN_CONTROL.NUM_INTERP", "32"]),
        (COLOR, &[("SPI_SHADER_COL_FORMAT", 4)], &["not compressed", "SPI_SHADER_COL_FORMAT.COL0_EXPORT_FORMAT"]),
        (HALVES, &[("SPI_SHADER_COL_FORMAT", 9)], &["is compressed", "SPI_SHADER_COL_FORMAT.COL0_EXPORT_FORMAT"]),
        (COLOR, &[("SPI_SHADER_COL_FORMAT", 0xc)], &["COL0_EXPORT_FORMAT", "Reserved"]),
        (HALVES, &[("CB_COLOR0_INFO", 0x428)], &["COL0_EXPORT_FORMAT", "CB_COLOR0_INFO.NUMBER_TYPE"]),
        (DEPTH, &[("SPI_SHADER_Z_FORMAT", 0)], &["DB_SHADER_CONTROL.Z_EXPORT_ENABLE", "Z_EXPORT_FORMAT"]),
        (DEPTH, &[("DB_SHADER_CONTROL", 0x101)], &["DB_SHADER_CONTROL.MASK_EXPORT_ENABLE", "Z_EXPORT_FORMAT"]),
        (COLOR, &[("DB_SHADER_CONTROL", 1), ("SPI_SHADER_Z_FORMAT", 1)], &["Z_EXPORT_ENABLE", "never exports"]),
    ];
    check(Stage::Ps, Invalid, cases)
}

#[test]
fn vertex_registers_that_contradict() -> Result<()> {
    let cases: &[Case] = &[
        (PARAMETER, &[("SPI_VS_OUT_CONFIG", 2)], &["parameter 2", "SPI_VS_OUT_CONFIG.VS_EXPORT_COUNT"]),
        (PARAMETER, &[("SPI_VS_OUT_CONFIG", 0x84)], &["parameter 2", "SPI_VS_OUT_CONFIG.NO_PC_EXPORT"]),
        (DISTANCES, &[("PA_CL_VS_OUT_CNTL", 0)], &["position 1 is exported", "PA_CL_VS_OUT_CNTL.VS_OUT_MISC_VEC_ENA"]),
        (POSITION, &[("PA_CL_VS_OUT_CNTL", 1 << 21)], &["position 1 is never", "VS_OUT_MISC_VEC_ENA"]),
        (POSITION, &[("PA_CL_VS_OUT_CNTL", 1 << 16)], &["USE_VTX_POINT_SIZE", "VS_OUT_MISC_VEC_ENA"]),
        (DISTANCES, &[("PA_CL_VS_OUT_CNTL", 1 << 22 | 0x10)], &["CLIP_DIST_ENA", "VS_OUT_CCDIST1_VEC_ENA"]),
    ];
    check(Stage::Vs, Invalid, cases)
}

#[test]
fn a_shaded_sample_sees_only_its_own_coverage() -> Result<()> {
    const REGISTERS: &[(&str, u32)] = &[("SPI_PS_INPUT_ENA", 0x6002), ("DB_EQAA", 2 << 4)];
    let own = "v_bfe_u32 v2, v2, 8, 4\nv_lshlrev_b32 v2, v2, 1\nv_and_b32 v3, v2, v3\nexp mrt0 v3, v3, v3, v3 done vm";
    compile(Stage::Ps, own, REGISTERS)??;
    let count = "v_bcnt_u32_b32 v3, v3, 0\nexp mrt0 v3, v3, v3, v3 done vm";
    check(Stage::Ps, Unsupported, &[(count, REGISTERS, &["SAMPLE_COVERAGE_ENA"])])
}

#[test]
fn vertex_state_that_vulkan_cannot_match() -> Result<()> {
    let cases: &[Case] = &[
        (DISTANCES, &[("PA_CL_VS_OUT_CNTL", 3 << 20)], &["PA_CL_VS_OUT_CNTL.USE_VTX_KILL_FLAG"]),
        (
            POSITION,
            &[("SPI_SHADER_PGM_RSRC2_VS.SO_EN", 1), ("VGT_SHADER_STAGES_EN.HS_EN", 1), ("VGT_TF_PARAM", 0)],
            &["SPI_SHADER_PGM_RSRC2_VS.SO_EN"],
        ),
    ];
    check(Stage::Vs, Unsupported, cases)
}

#[test]
fn a_front_half_alone_asks_for_its_back_half() -> Result<()> {
    let error = compile(Stage::Gs, "v_mov_b32 v9, v5\ns_setpc_b64 s[6:7]", &[])?.err().context("it was accepted")?;
    ensure!(error.offset() == Some(4) && error.message().contains("back half"), "{error}");
    Ok(())
}
