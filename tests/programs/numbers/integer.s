; Integer results at the ends of their ranges, worked out from AMD's pseudocode.

;! test clamp
;! in v1 = 0xffffffff 5 0x7fffffff 0x80000000 3
;! in v2 = 1 7 1 1 0x80000000
    v_add_nc_u32_e64 v3, v1, v2 clamp
    v_sub_nc_u32_e64 v4, v1, v2 clamp
    v_add_nc_i32 v5, v1, v2 clamp
    v_sub_nc_i32 v6, v1, v2 clamp
    v_add_co_u32 v7, s4, v1, v2 clamp
;! out v3 = 0xffffffff 12 0x80000000 0x80000001 0x80000003
;! out v4 = 0xfffffffe 0 0x7ffffffe 0x7fffffff 0
;! out v5 = 0 12 0x7fffffff 0x80000001 0x80000003
;! out v6 = -2 -2 0x7ffffffe 0x80000000 0x7fffffff
;! out v7 = 0xffffffff 12 0x80000000 0x80000001 0x80000003
;! out s4 = 1

;! test products
;! without shaderInt64
;! in v1 = 0xff000003 0x00ffffff 0x00800000
;! in v2 = 0x7f000005 0x00ffffff 0x007fffff
    v_mul_u32_u24 v3, v1, v2
    v_mul_hi_u32_u24 v4, v1, v2
    v_mul_hi_i32_i24 v5, v1, v2
    v_mad_i32_i24 v6, v1, v2, 1 clamp
    v_mad_u32_u24 v7, v1, v2, 1 clamp
;! out v3 = 15 0xfe000001 0xff800000
;! out v4 = 0 0xffff 0x3fff
;! out v5 = 0 0 0xffffc000
;! out v6 = 16 2 0x80000000
;! out v7 = 16 0xffffffff 0xffffffff

;! test wide
;! without shaderInt64
;! in v1 = 0xffffffff 2 65
;! in v[2:3] = -1L 5L 0x8000000000000001L
    v_mad_u64_u32 v[4:5], s4, v1, v1, v[2:3]
    v_lshlrev_b64 v[6:7], v1, v[2:3]
    v_lshrrev_b64 v[8:9], v1, v[2:3]
    v_ashrrev_i64 v[10:11], v1, v[2:3]
    v_cmp_lt_i64 s5, v[2:3], 0
    v_cmp_gt_u64 s6, v[2:3], v[8:9]
    v_add_co_u32 v12, vcc_lo, v2, v1
    v_add_co_ci_u32 v13, vcc_lo, v3, v1, vcc_lo
;! out v[4:5] = 0xfffffffe00000000L 9L 0x8000000000001082L
;! out s4 = 1
;! out v[6:7] = 0x8000000000000000L 20L 2L
;! out v[8:9] = 1L 1L 0x4000000000000000L
;! out v[10:11] = -1L 1L 0xc000000000000000L
;! out s5 = 5
;! out s6 = 7
;! out v[12:13] = 0xfffffffffffffffeL 0x200000007L 0x8000004100000042L
;! out vcc_lo = 1

; Vulkan leaves a field that runs past bit 31 undefined.
;! test fields
;! in v1 = 0x87654321
;! in v2 = 28 4 36 0
;! in v3 = 8 0 4 32
    v_bfe_u32 v4, v1, v2, v3
    v_bfe_i32 v5, v1, v2, v3
    v_alignbit_b32 v6, 15, v1, v2
    v_alignbyte_b32 v7, 15, v1, 5
    v_perm_b32 v8, v1, v2, 0x0d0c0b05
;! out v4 = 8 0 2 0
;! out v5 = -8 0 2 0
;! out v6 = 0xf8 0xf8765432 0xf8765432 0x87654321
;! out v7 = 0x0f876543
;! out v8 = 0xff00ff43

; A 16-bit result keeps the other half of its register.
;! test halves
;! in v1 = 0x7fff8001
;! in v2 = 0x00020003
;! in v3 = 0xaaaabbbb
;! in v4 = 0xaaaabbbb
    v_add_nc_u16 v3, v1, v2
    v_mad_i16 v4, v1, v2, 0 op_sel:[1,0,0,1] clamp
    v_pk_sub_i16 v5, v1, v2 clamp
    v_pk_ashrrev_i16 v6, v2, v1 op_sel:[1,0] op_sel_hi:[0,1]
    v_dot2_i32_i16 v7, v1, v2, 1
    v_sad_u8 v8, v1, v2, 1
;! out v3 = 0xaaaa8004
;! out v4 = 0x7fffbbbb
;! out v5 = 0x7ffd8000
;! out v6 = 0x0fffe000
;! out v7 = -32766
;! out v8 = 511

;! test sdwa
;! in v1 = 0x11f23384
;! in v2 = 0xaabbccdd
    v_mov_b32_sdwa v2, v1 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_2
    v_mov_b32_sdwa v3, v1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_0
    v_add_nc_u32_sdwa v4, sext(v1), v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:BYTE_3
    v_not_b32_sdwa v5, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:WORD_0
;! out v2 = 0xaabbf2dd
;! out v3 = 0xffff8400
;! out v4 = -107
;! out v5 = 0xcc7b0000
