; The sequences that compilers divide with.

; Every kind of scaling and special case. The last two quotients are denormals that a second rounding would spoil.
;! test ieee
;! reg COMPUTE_PGM_RSRC1.FLOAT_MODE = 0xf0
;! in v1 = 0x3f800000 0x00000000 0x00000000 0xc0a00000 0x7f800000 0x40e00000 0x7f61b1e6 \
;!   0x0da24260 0x7149f2ca 0x0da24260 0x7f3c1440 0x02081cea 0x0dbacb85 0x0d987d4d
;! in v2 = 0x40400000 0x00000000 0xc0000000 0x00000000 0x7f800000 0xff800000 0x2edbe6ff \
;!   0x7149f2ca 0x37fba882 0x5182629a 0x7f61b1e6 0x3b449ba6 0x4d07fb12 0x4d0a7051
    v_div_scale_f32 v3, null, v2, v2, v1
    v_div_scale_f32 v4, vcc_lo, v1, v2, v1
    v_rcp_f32 v5, v3
    v_fma_f32 v6, -v3, v5, 1.0
    v_fmac_f32 v5, v6, v5
    v_mul_f32 v6, v4, v5
    v_fma_f32 v7, -v3, v6, v4
    v_fmac_f32 v6, v7, v5
    v_fma_f32 v7, -v3, v6, v4
    v_div_fmas_f32 v7, v7, v5, v6
    v_div_fixup_f32 v7, v7, v2, v1
;! out v7 = 0x3eaaaaab nan 0x80000000 0xff800000 nan 0x80000000 0x7f800000 \
;!   0x00000000 0x78cd6ebb 0x000027d3 0x3f555556 0x06313afb 0x0057ea7d 0x00467ee1

; The estimate that integer division starts from: 2^32 - 512 over the divisor, rounded twice and truncated.
;! test reciprocal
;! in v1 = 0 1 3 7 641 0xffffffff
    v_cvt_f32_u32 v1, v1
    v_rcp_iflag_f32 v1, v1
    v_mul_f32 v1, 0x4f7ffffe, v1
    v_cvt_u32_f32 v1, v1
;! out v1 = -1 4294966784 1431655680 613566720 6700416 0

; Rounding toward plus infinity, only a positive quotient overflows to infinity.
;! test overflow-rounds-by-sign
;! in v1 = 1e30 -1e30 1e30 -1e30
;! in v2 = 1e-30 1e-30 -1e-30 -1e-30
;! in v3 = inf
    s_round_mode 1
    v_div_fixup_f32 v4, v3, v2, v1
;! out v4 = inf 0xff7fffff 0xff7fffff inf
