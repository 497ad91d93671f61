; A barrier in a loop that is entered in its middle. Lanes must still meet after the inner loop.
;! form subgroup
;! wave 32
;! threads 128
;! groups 2
;! memory log = 0*514
;! buffer s[4:7] = log
    v_lshl_add_u32 v6, v254, 1, 8
    v_mul_lo_u32 v1, 0x703d8d23, v6
    v_lshrrev_b32 v1, 20, v1
    v_mul_lo_u32 v2, 0xbb05aa21, v6
    v_lshrrev_b32 v2, 20, v2
    s_cbranch_execz L5
    v_and_b32 v10, 3, v1
    s_mov_b32 s26, exec_lo
L4:
    v_readfirstlane_b32 s60, v10
    v_cmp_eq_u32 vcc_lo, s60, v10
    s_and_saveexec_b32 s28, vcc_lo
    s_mul_i32 s12, s60, 5
    v_add_nc_u32 v1, s12, v1
    v_and_b32 v11, 3, v2
    s_mov_b32 s61, 0
    s_mov_b32 s30, exec_lo
L7:
    s_mov_b32 s32, exec_lo
    s_add_u32 s61, s61, 1
    v_cmp_gt_u32 vcc_lo, s61, v11
    s_andn2_b32 exec_lo, s32, vcc_lo
    s_cbranch_execnz L7
    s_mov_b32 exec_lo, s30
    s_xor_b32 exec_lo, exec_lo, s28
    s_cbranch_execnz L4
    s_mov_b32 exec_lo, s26
L5:
    s_barrier
    s_mov_b32 s30, exec_lo
    v_and_b32 v4, 15, v1
    v_cmpx_eq_u32 1, v4
    s_cbranch_execz L7
    buffer_store_dword v1, v6, s[4:7], 0 offen
;! expect log = 0*20 337 0*25 2785 0*25 1137 0*105 721 0*25 3169 0*25 1521 0*25 3969 0*25 2321 \
;! 0*25 673 0*25 3121 0*25 1473 0*25 3921 0*25 2273 0*25 625 0*25 3073 0*49
