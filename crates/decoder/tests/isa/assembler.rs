//! Whole programs, and what the assembler says about bad ones.

use rdna_recomp_decoder::{Registers, Target, WaveSize, assemble, decode, listing};

use crate::llvm;

const WAVE: WaveSize = WaveSize::Wave64;

const PROGRAM: &str = "
    .text
    .set COUNT, 3 * 4 + 1   ; a comment
    BASE = 4
start:
    s_mov_b32 s0, COUNT     // another
    s_getpc_b64 s[BASE:BASE+1]
.Lhere: s_add_u32 s4, s4, table - .Lhere
    /* and one over
       two lines */
    V_ADD_F32 v0, -1.5e-3, v1
    v_add_f32 v0, v1, s2
    v_add_f32 v0, -|v1|, neg(2.0) clamp mul:2
    v_add_f16 v0, 0.1, v1
    v_add_f64 v[0:1], 1.5, [s2, s3]
    v_mov_b32 v0, v1 row_shr:1 bound_ctrl:0
    v_mov_b32 v0, v1 dpp8:[1,0,3,2,5,4,7,6] fi:1
    v_add_nc_u32 v0, sext(v1), v2 src0_sel:BYTE_1
    v_cmp_lt_u32 vcc, 7, v0
    v_cmp_lt_u32 s[8:9], 7, v0
    v_cndmask_b32 v0, 0, 1, vcc
    v_pk_add_f16 v0, v1, 1.0 op_sel_hi:[1,0]
    s_load_dword s0, s[2:3], 0
    s_load_dword s0, s[2:3]
    s_waitcnt vmcnt(1) & lgkmcnt(0)
    s_waitcnt 0
    s_movk_i32 s0, -1
    tbuffer_load_format_x v0, off, s[0:3], 0 format:[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT]
    image_load v0, [v1, v5], s[0:7] dmask:1 dim:2D
    s_cbranch_scc1 start
    s_branch end
    .p2align 4
table:
    .long 1, -1, 0x80000000, end - start
    .fill 3, 4, 0xbf9f0000
    .byte 1, 2, 3, 4
    .float 0.25
end:
    s_endpgm
";

#[test]
fn a_program_assembles_as_in_llvm() {
    let code = assemble(PROGRAM, Target::Gfx1030, WAVE).unwrap();
    let object = llvm::run(&["-filetype=obj"], PROGRAM.to_owned(), Target::Gfx1030, WAVE).unwrap();
    assert!(code.ends_with(&0xbf81_0000_u32.to_le_bytes()));
    assert!(
        object.windows(code.len()).any(|text| text == code),
        "LLVM differs from\n{}",
        listing(&code, Target::Rdna2, WAVE)
    );
}

#[test]
fn a_listing_has_labels_and_assembles_back() {
    let code = assemble(
        "again: s_add_u32 s0, s0, 0x100\ns_cbranch_scc0 again\ns_branch 9\n.long -1\n.byte 7",
        Target::Rdna2,
        WAVE,
    )
    .unwrap();
    let text = listing(&code, Target::Rdna2, WAVE);
    let lines: Vec<_> = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "L_0000:",
        "s_add_u32 s0, s0, 0x100 // 000000: 8000FF00 00000100",
        "s_cbranch_scc0 L_0000 // 000008: BF84FFFD",
        "s_branch 9 // 00000C: BF820009",
        ".long 0xffffffff // 000010: FFFFFFFF",
        ".byte 0x07 // 000014: 07",
    ];
    assert_eq!(lines, expected);
    assert_eq!(assemble(&text, Target::Rdna2, WAVE), Ok(code));
}

#[test]
fn errors_name_the_line_the_column_and_the_cause() {
    let deep = format!("s_nop {}", "(".repeat(100_000));
    let cases = [
        ("s_nop 0\n  v_ad_f32 v0, v1, v2", (2, 3), "unknown instruction `v_ad_f32`"),
        ("v_mad_f32 v0, v1, v2, v3", (1, 1), "gfx1030 has no v_mad_f32"),
        ("v_add_f32 v0, v1", (1, 17), "found the end of the line"),
        ("v_add_f32 v0, v1, v2, v3", (1, 21), "unexpected `,`"),
        ("v_add_f32 v0, v1, v256", (1, 19), "the last register is v255"),
        ("v_add_f32_e32 v0, v1, s2", (1, 23), "expected a 32-bit vector register"),
        ("v_cmp_eq_u32 vcc_lo, v1, v2", (1, 14), "a lane mask in wave64"),
        ("v_mov_b32 v0, v1 row_shr:16", (1, 26), "16 is outside the range 1 to 15"),
        ("v_fma_f32 v0, s0, s1, s2", (1, 1), "at most 2"),
        ("v_fma_f32 v0, 100, 101, v2", (1, 20), "only one literal"),
        ("s_mov_b64 s[1:2], 0", (1, 11), "a multiple of 2"),
        ("s_mov_b32 s0, 0x100000000", (1, 15), "no literal"),
        ("s_branch nowhere", (1, 10), "`nowhere` is not defined"),
        ("s_branch far\n.fill 40000, 4\nfar:", (1, 10), "out of a branch's reach"),
        ("a:\r\na:", (2, 1), "`a` is already defined"),
        ("ds_read_b32 v0, v1 ofset:4", (1, 20), "unexpected `ofset`"),
        (".fill 60000000, 8", (1, 1), "larger than 64 MiB"),
        (".fill n\nn = 1", (1, 7), "defined above"),
        (".long 1 / 0", (1, 9), "division by zero"),
        ("s_nop 0 /* oh\ns_endpgm", (1, 9), "never closed"),
        (&deep, (1, 40), "nested too deeply"),
    ];
    for (text, place, cause) in cases {
        let error = assemble(text, Target::Gfx1030, WAVE).unwrap_err();
        assert!((error.line, error.column) == place && error.message.contains(cause), "{text:.40}: {error}");
    }
}

#[test]
fn damaged_text_is_assembled_or_refused_at_a_place_in_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let lines: Vec<_> = PROGRAM.lines().filter(|line| !line.is_empty()).collect();
    let spare: Vec<char> = "[](),:|-+*/\"0189.xe vsé\u{2028}".chars().collect();
    for _ in 0..30_000 {
        let mut line: Vec<char> = lines[rng.usize(..lines.len())].chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=line.len());
            line.splice(at..line.len().min(at + rng.usize(..3)), rng.bool().then(|| spare[rng.usize(..spare.len())]));
        }
        if let Err(error) = assemble(&String::from_iter(&line), Target::Rdna2, WAVE) {
            assert!(error.line == 1 && error.column <= line.len() + 1, "{line:?}: {error}");
        }
    }
}

#[test]
fn written_registers_include_the_implicit_ones() {
    use Registers::{Sgprs, Vgprs};
    let cases: [(&str, &[Registers]); 10] = [
        ("s_and_saveexec_b64 s[2:3], vcc", &[Sgprs(2..4), Sgprs(126..128)]),
        ("s_mov_b64 null, 0", &[]),
        ("v_add_co_ci_u32 v1, vcc, v2, v3, vcc", &[Vgprs(1..2), Sgprs(106..108)]),
        ("v_swap_b32 v1, v9", &[Vgprs(1..2), Vgprs(9..10)]),
        ("v_movreld_b32 v8, v0", &[Vgprs(8..256)]),
        ("buffer_atomic_cmpswap v[2:3], off, s[0:3], 0", &[]),
        ("buffer_atomic_cmpswap v[2:3], off, s[0:3], 0 glc", &[Vgprs(2..3)]),
        ("buffer_load_dwordx2 v[2:4], off, s[0:3], 0 tfe", &[Vgprs(2..5)]),
        ("ds_read2_b64 v[4:7], v0", &[Vgprs(4..8)]),
        ("image_load v[0:1], v0, s[0:7] dmask:7 dim:1D d16", &[Vgprs(0..2)]),
    ];
    for (text, expected) in cases {
        let mut written = Vec::new();
        let inst = decode(&assemble(text, Target::Rdna2, WAVE).unwrap(), 0, Target::Rdna2).unwrap();
        inst.for_each_written(WAVE, |registers| written.push(registers));
        assert_eq!(written, expected, "{text}");
    }
}
