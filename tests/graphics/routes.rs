//! Which NGG programs are host vertex shaders. The others draw the same picture, at a far higher cost.

use anyhow::Result;
use rdna_recomp::{Compiler, HostStage, Input, Key, NoMemory, Target};
use rdna_recomp_tests::assemble;

/// The host stage of a wave64 program that runs `body` for its vertices, exports v9, and then passes its primitives on.
fn stage_of(body: &str) -> Result<HostStage> {
    let text = format!(
        "s_bfe_u32 s0, s2, 0x9000c
        s_bfe_u32 s1, s2, 0x90016
        s_lshl_b32 s1, s1, 12
        s_or_b32 m0, s1, s0
        s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
        s_lshr_b32 s20, s3, 8
        s_bfm_b64 exec, s3, 0
        v_mov_b32 v9, v5
        {body}
        exp pos0 v9, v9, v9, v9 done
        s_bfm_b64 exec, s20, 0
        exp prim v0, off, off, off done
        s_endpgm"
    );
    let mut compiler = Compiler::default();
    let shader = compiler.analyse(&Input::new(&assemble(&text, Target::Gfx1030, 64)?), &NoMemory)?;
    Ok(compiler.compile(&shader, &Key::default())?.modules[0].reflection.stage)
}

#[test]
fn code_that_only_reuses_the_registers_of_the_prologue_is_a_vertex_shader() -> Result<()> {
    let bodies = [
        // A mask overwrites both of the group's SGPRs.
        "v_cmp_eq_u32 s[2:3], 0, v5\n s_or_b64 vcc, s[2:3], s[8:9]\n v_cndmask_b32 v9, v5, v8, vcc",
        // A loop counts in the SGPR beside the count of primitives.
        "s_mov_b32 s21, s8\n again:\n v_add_nc_u32 v9, v9, v9\n s_sub_u32 s21, s21, 1\n s_cbranch_scc0 again",
        "v_readlane_b32 s4, v5, 0\n v_mov_b32 v9, s4",
    ];
    for body in bodies {
        assert_eq!(stage_of(body)?, HostStage::Vertex, "{body}");
    }
    Ok(())
}

#[test]
fn code_that_sees_its_group_gets_one() -> Result<()> {
    let bodies =
        ["v_mov_b32 v9, v2", "v_mov_b32 v9, s2", "v_mbcnt_lo_u32_b32 v9, -1, 0", "v_or_b32 v0, 0x80000000, v0"];
    for body in bodies {
        assert_eq!(stage_of(body)?, HostStage::Mesh, "{body}");
    }
    Ok(())
}
