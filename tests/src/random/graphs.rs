//! Random control-flow graphs, many of them irreducible, that record the path taken.

use fastrand::Rng;

/// How many backward branches a wave may take.
const FUEL: u32 = 12;

/// What a block may do besides. s[14:15] is written whole and by halves, since the lifter holds a pair in either width.
const EXTRAS: [&str; 9] = [
    "",
    "",
    "v_add_nc_u32 v2, s12, v2; ",
    "s_add_u32 s12, s12, s11; ",
    "v_swap_b32 v1, v2; ",
    "s_lshl_b64 s[14:15], s[14:15], 3; ",
    "s_xor_b32 s14, s14, s10; ",
    "s_xor_b32 s15, s15, s10; ",
    "v_add_nc_u32 v2, s14, v2; v_xor_b32 v2, s15, v2; ",
];

/// Each block adds its number to a hash. Each wave has its own state, which decides the branches.
pub(super) fn generate(random: &mut Rng) -> Vec<String> {
    let blocks = random.u32(2..14);
    let mut text =
        format!("s_mul_i32 s10, s2, 0x9e3779b9; s_add_u32 s10, s10, s8; s_mov_b32 s11, {FUEL}; s_mov_b32 s12, 0; ");
    text += "v_lshl_add_u32 v6, v254, 1, 8; v_mov_b32 v1, v0; v_mov_b32 v2, 0; s_lshr_b64 s[14:15], s[10:11], 1; ";
    let votes = random.u32(..8) == 0;
    for block in 0..blocks {
        text += &format!("B{block}:; v_mad_u32_u24 v1, v1, 17, {block}; ");
        text += EXTRAS[random.usize(..EXTRAS.len())];
        for _ in 0..[0, 1, 1, 1, 2][random.usize(..5)] {
            let target = random.u32(..=blocks);
            text += "s_mul_i32 s10, s10, 0x2c9277b5; s_add_u32 s10, s10, 1; s_lshr_b32 s13, s10, 31; ";
            if target <= block {
                // Every cycle has a backward branch, so all of them end.
                text += "s_sub_u32 s11, s11, s13; s_cmp_gt_i32 s11, 0; s_cselect_b32 s13, s13, 0; ";
            }
            text += &match random.u32(..3) {
                0 if votes => format!("v_and_b32 v4, s13, v1; v_cmp_ne_u32 VCC, 0, v4; s_cbranch_vccnz B{target}; "),
                0 => format!("s_cmp_eq_u32 s13, 0; s_cbranch_scc1 1; s_branch B{target}; "),
                _ => format!("s_cmp_eq_u32 s13, 0; s_cbranch_scc0 B{target}; "),
            };
        }
        match random.u32(..12) {
            0..3 => text += &format!("s_branch B{}; ", random.u32(block + 1..=blocks)),
            3 => text += "buffer_store_dword v1, v6, s[4:7], 0 offen offset:4; s_endpgm; ",
            _ => {}
        }
    }
    text += &format!("B{blocks}:; buffer_store_dwordx2 v[1:2], v6, s[4:7], 0 offen");
    text.split("; ").map(str::to_owned).collect()
}
