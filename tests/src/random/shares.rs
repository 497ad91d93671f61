//! Random LDS traffic inside one wave, with addresses that nearly overlap. It attacks the proof that they do not.

use fastrand::Rng;

/// The dwords that are set before anything is read. No address leaves them.
const DWORDS: u32 = 512;

/// v0 is the thread, s60 a loop's stride, and v10 a loop's index.
pub(super) fn generate(random: &mut Rng, threads: u32) -> Vec<String> {
    let mut text = format!(
        "v_lshl_add_u32 v6, v254, 1, 8; v_mul_u32_u24 v1, 77, v6; s_mov_b.m M0, EXEC; v_mov_b32 v10, v0; \
         fill:; v_lshlrev_b32 v4, 2, v10; ds_write_b32 v4, v10; v_add_nc_u32 v10, {threads}, v10; \
         v_cmpx_gt_u32 {DWORDS}, v10; s_cbranch_execnz fill; s_mov_b.m EXEC, M0; s_barrier; "
    );
    for label in 0..random.u32(1..3) {
        let (count, step) = (random.u32(1..=threads), [1, 2, threads / 2 + 1, threads, 64][random.usize(..5)]);
        text += &match random.u32(..5) {
            0 => accesses(random, "v0", "0"),
            1 => format!(
                "v_cmpx_gt_u32 {count}, v0; s_cbranch_execz L{label}; {}L{label}:; ",
                accesses(random, "v0", &count.to_string())
            ),
            2 | 3 => format!(
                "s_mov_b32 s60, {count}; H{label}:; v_cmpx_{}_u32 s60, v0; s_cbranch_execz L{label}; {}L{label}:; \
                 s_mov_b.m EXEC, M0; {}s_lshr_b32 s60, s60, 1; s_cbranch_scc1 H{label}; ",
                ["gt", "gt", "ge", "le"][random.usize(..4)],
                accesses(random, "v0", "s60"),
                ["s_barrier; ", ""][random.usize(..2)],
            ),
            _ => format!(
                "v_mov_b32 v10, v0; H{label}:; {}v_add_nc_u32 v10, {step}, v10; v_cmpx_gt_u32 {}, v10; s_cbranch_execnz H{label}; ",
                accesses(random, "v10", "0"),
                (threads + 2 * step).min(100),
            ),
        };
        text += "s_mov_b.m EXEC, M0; ";
        text += ["s_barrier; ", ""][random.usize(..2)];
    }
    text += "s_barrier; v_lshlrev_b32 v4, 2, v0; ";
    for part in 0..4 {
        text += &format!("ds_read_b32 v5, v4 offset:{}; v_mad_u32_u24 v1, v1, 3, v5; ", 4 * threads * part);
    }
    text += "buffer_store_dword v1, v6, s[4:7], 0 offen";
    text.split("; ").map(str::to_owned).collect()
}

/// Within one instruction, no two lanes have the same address.
fn accesses(random: &mut Rng, index: &str, distance: &str) -> String {
    let usual = random.u32(1..4);
    let mut access = |_| {
        let stride = 4 * if random.u32(..6) == 0 { random.u32(1..4) } else { usual };
        let offset = [0, 0, 0, 4, 8, stride, 32 * stride, 31 * stride, 256][random.usize(..9)];
        let moved = ["0", "0", distance][random.usize(..3)];
        let work = match random.u32(..8) {
            0..3 => format!("ds_read_b32 v5, v4 offset:{offset}; v_mad_u32_u24 v1, v1, 3, v5"),
            3 => format!("ds_read2_b32 v[8:9], v4 offset0:{} offset1:1; v_add3_u32 v1, v1, v8, v9", offset / 4),
            4 => format!("ds_add_u32 v4, v1 offset:{offset}"),
            _ => format!("ds_write_b32 v4, v1 offset:{offset}"),
        };
        format!("v_add_nc_u32 v4, {moved}, {index}; v_mul_lo_u32 v4, {stride}, v4; {work}; ")
    };
    (0..2 + usual % 2).map(&mut access).collect()
}
