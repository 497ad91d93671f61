//! Shaders that grow in one direction, to find what recurses or is quadratic.

use rdna_recomp::{Stage, Target};
use rdna_recomp_decoder::{WaveSize, assemble};

use crate::Case;

/// `open` for each number from 0 up, and then `close` for each from the last down. In them, `|` separates lines, `#`
/// is the number, `@` the next, `%` a scattered one, `$` the size, and `?` a VGPR from v10 to v209 that goes round.
pub struct Shape {
    pub name: &'static str,
    stage: Stage,
    open: &'static str,
    close: &'static str,
    /// The greatest size at which its branches reach, or else 4 MiB of it.
    pub full_size: u32,
}

const fn compute(name: &'static str, full_size: u32, open: &'static str, close: &'static str) -> Shape {
    Shape { name, stage: Stage::Cs, open, close, full_size }
}

const fn pixel(name: &'static str, full_size: u32, open: &'static str, close: &'static str) -> Shape {
    Shape { name, stage: Stage::Ps, open, close, full_size }
}

#[rustfmt::skip]
pub const SHAPES: &[Shape] = &[
    compute("arithmetic", 1 << 19, "v_add_nc_u32 v1, v1, v0 | v_xor_b32 v0, v1, v0", ""),
    compute("floats", 1 << 19, "v_mul_f32 v1, v1, v0 | v_add_f32 v0, v1, v0", ""),
    compute("scalar-chain", 1 << 19, "s_add_u32 s2, s2, s4 | s_xor_b32 s4, s4, s2", ""),
    compute("pointer-chain", 1 << 19, "s_load_dwordx2 s[0:1], s[0:1]", ""),
    compute("buffers", 1 << 17, "s_add_u32 s0, s0, 0x100 | buffer_store_dword v1, off, s[0:3], 0", ""),
    compute("images", 1 << 17, "s_load_dwordx8 s[12:19], s[4:5], 32 * (# & 0x3fff) | image_load v1, v[0:1], s[12:19] dmask:1 dim:2D", ""),
    compute("loads", 1 << 18, "buffer_load_dword v1, v1, s[0:3], 0 offen glc | buffer_store_dword v0, v1, s[0:3], 0 offen", ""),
    compute("global", 1 << 17, "global_load_dword v1, v1, s[4:5]", ""),
    compute("lds", 1 << 18, "ds_write_b32 v0, v1 offset:4 * (# & 255) | ds_read_b32 v1, v1", ""),
    compute("barriers", 1 << 17, "ds_write_b32 v0, v1 | s_barrier | ds_read_b32 v1, v1 | s_cmp_eq_u32 s4, # | s_cbranch_scc0 a# | s_endpgm | a#:", ""),
    compute("shuffles", 1 << 18, "v_add_nc_u32 v1, v1, v1 row_shr:1 | v_readlane_b32 s6, v1, 40 | v_xor_b32 v1, s6, v0", ""),
    compute("relative", 1 << 16, "v_add_nc_u32 ?, v1, v0 | v_readfirstlane_b32 m0, v1 | v_movreld_b32 v10, v0 | v_movrels_b32 v1, v10", ""),
    compute("masks", 1 << 18, "v_cmpx_ne_u32 #, v1 | v_add_nc_u32 ?, v1, v0 | v_xor_b32 v1, ?, v1", ""),
    compute("ifs", 1 << 17, "v_cmp_lt_u32 vcc, #, v1 | s_and_saveexec_b64 s[6:7], vcc | s_cbranch_execz a# | v_add_nc_u32 v1, ?, v1 | v_xor_b32 ?, v1, v0 | a#: s_mov_b64 exec, s[6:7]", ""),
    compute("loops", 1 << 17, "s_mov_b64 s[6:7], exec | a#: v_add_nc_u32 v1, ?, v1 | v_xor_b32 ?, v1, v0 | v_cmpx_lt_u32 #, v1 | s_cbranch_execnz a# | s_mov_b64 exec, s[6:7]", ""),
    compute("exits", 1 << 17, "buffer_store_dword v1, v0, s[0:3], 0 offen | v_cmpx_ne_u32 #, v1 | s_cbranch_execnz a# | s_endpgm | a#:", ""),
    compute("nested-ifs", 5000, "s_cmp_eq_u32 s4, # | s_cbranch_scc1 a# | v_add_nc_u32 v1, v1, v0", "a#: v_xor_b32 v1, v1, v0"),
    compute("nested-masks", 5000, "v_cmpx_ne_u32 #, v1 | s_cbranch_execz a# | v_add_nc_u32 ?, v1, v0", "a#: v_xor_b32 v1, ?, v1"),
    compute("nested-loops", 5000, "a#: v_add_nc_u32 ?, v1, v0", "v_xor_b32 v1, ?, v1 | s_add_u32 s4, s4, s5 | s_cbranch_scc1 a#"),
    compute("nested-lane-loops", 5000, "a#: v_add_nc_u32 v1, v1, v0", "v_cmpx_ne_u32 #, v1 | s_cbranch_execnz a# | s_mov_b64 exec, -1"),
    compute("crossing-loops", 5000, "a#: s_add_u32 s4, s4, s5 | s_cbranch_scc1 c# | v_add_nc_u32 ?, v1, v0", "c#: v_xor_b32 v1, ?, v1 | s_add_u32 s4, s4, s5 | s_cbranch_scc1 a#"),
    compute("ladder", 1 << 17, "a#: v_add_nc_u32 v1, ?, v1 | v_xor_b32 ?, v1, v0 | b@: s_add_u32 s4, s4, s5 | s_cbranch_scc1 b#", ""),
    compute("calls", 1 << 17, "s_call_b64 s[6:7], a# | s_branch b@ | a#: v_mul_lo_u32 v1, v1, v0 | s_setpc_b64 s[6:7] | b@:", ""),
    compute("call-tree", 40, "s_call_b64 s[10 + 2 * #:11 + 2 * #], a# | s_call_b64 s[10 + 2 * #:11 + 2 * #], a# | s_branch c# | a#:", "v_mul_lo_u32 v1, v1, v0 | s_setpc_b64 s[10 + 2 * #:11 + 2 * #] | c#:"),
    compute("far-jumps", 1 << 17, "s_cmp_eq_u32 s4, # | s_cbranch_scc1 a# | s_getpc_b64 s[6:7] | s_add_u32 s6, s6, 12 | s_addc_u32 s7, s7, 0 | s_setpc_b64 s[6:7] | a#: v_mul_lo_u32 v1, v1, v0", ""),
    compute("jump-tables", 1 << 15, "s_add_u32 s4, s4, s5 | s_and_b32 s8, s4, 0x7c | s_getpc_b64 s[6:7] | s_add_u32 s8, s8, 16 | s_add_u32 s6, s6, s8 | s_addc_u32 s7, s7, 0 | s_setpc_b64 s[6:7] | .fill 32, 4, 0x4a020101", ""),
    compute("wide-jumps", 1 << 17, "s_cmp_eq_u32 s5, # | s_cbranch_scc1 a# | s_and_b32 s8, s4, 0xfc | s_getpc_b64 s[6:7] | c#: s_add_u32 s8, s8, d0 - c# | s_add_u32 s6, s6, s8 | s_addc_u32 s7, s7, 0 | s_setpc_b64 s[6:7] | a#:", "d#: .fill 64 * (1 / @), 4, 0x4a020101"),
    // The first word is `s_getpc_b64 s[10:11]`, once.
    compute("threaded", 4000, ".fill 1 / @, 4, 0xbe8a1f00 | v_add_nc_u32 v1, v1, v0 | s_add_u32 s4, s4, s5 | s_movk_i32 s9, $ | s_min_u32 s8, s4, s9 | s_lshl_b32 s8, s8, 5 | s_add_u32 s6, s10, s8 | s_addc_u32 s7, s11, 0 | s_setpc_b64 s[6:7]", ""),
    compute("tangle", 5000, "a#: v_xor_b32 v1, ?, v1 | v_add_nc_u32 ?, v1, v0 | s_mul_i32 s4, s4, 77 | s_bitcmp1_b32 s4, 9 | s_cbranch_scc1 a%", ""),
    compute("live-registers", 1 << 17, "s_cmp_eq_u32 s4, # | s_cbranch_scc1 a# | v_add_nc_u32 ?, v1, v0 | s_mov_b32 m0, s4 | v_movreld_b32 v2, v0 | a#: v_xor_b32 v1, ?, v1", ""),
    pixel("samples", 1 << 17, "v_interp_p1_f32 v2, v0, attr0.x | v_interp_p2_f32 v2, v1, attr0.x | v_add_f32 v3, v2, v3 | image_sample v3, v[2:3], s[0:7], s[8:11] dmask:1 dim:2D", ""),
    pixel("kills", 1 << 17, "image_sample v3, v[2:3], s[0:7], s[8:11] dmask:1 dim:2D | v_cmpx_lt_f32 0, v3 | s_cbranch_execnz a# | exp null off, off, off, off done vm | s_endpgm | a#:", ""),
];

impl Shape {
    pub fn named(name: &str) -> Option<&'static Shape> {
        SHAPES.iter().find(|shape| shape.name == name)
    }

    /// Bare wave64 code that ends by storing or exporting its result.
    pub fn case(&self, size: u32) -> Case {
        let lines = |text: &str, n: u32| {
            let numbered = text.replace('#', &n.to_string()).replace('@', &(n + 1).to_string());
            let scattered = (u64::from(n).pow(2) * 7919 + 13) % u64::from(size.max(1));
            let numbered = numbered.replace('$', &size.to_string()).replace('%', &scattered.to_string());
            numbered.replace('?', &format!("v{}", 10 + n % 200)).replace('|', "\n") + "\n"
        };
        let (start, end) = match self.stage {
            Stage::Cs => ("v_mov_b32 v1, v0 | b0:", "buffer_store_dword v1, v0, s[0:3], 0 offen | s_endpgm"),
            _ => ("v_mov_b32 v2, 0 | v_mov_b32 v3, s0", "exp mrt0 v3, v3, v3, v3 done vm | s_endpgm"),
        };
        let mut text = lines(start, 0);
        text.extend((0..size).map(|n| lines(self.open, n)).chain((0..size).rev().map(|n| lines(self.close, n))));
        let code = assemble(&(text + &lines(end, 0)), Target::Gfx1030, WaveSize::Wave64);
        let mut case = Case::of_code(&code.unwrap_or_else(|error| panic!("{}: {error}", self.name)));
        (case.input.stage, case.input.wave_size) = (Some(self.stage), Some(64));
        case
    }
}
