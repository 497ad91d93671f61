; f32 results where Vulkan's operations differ from the hardware's, or are undefined.

; (1 + 2^-12)^2 - (1 + 2^-11) is 2^-24, which only a fused operation keeps.
;! test fusing
;! target gfx1013
;! in v1 = 0x3f800800
;! in v2 = 0xbf801000
    v_mad_f32 v3, v1, v1, v2
    v_fma_f32 v4, v1, v1, v2
    v_mul_f32 v5, v1, v1
    v_add_f32 v5, v5, v2
;! out v3 = 0.0
;! out v4 = 0x33800000
;! out v5 = 0.0

;! test extremes
;! in v1 = nan 1.0 0.0 -0.0 nan 5.0
;! in v2 = 2.0 nan -0.0 0.0 nan 1.0
;! in v3 = 1.0 3.0 -1.0 1.0 4.0 3.0
    v_min_f32 v4, v1, v2
    v_max_f32 v5, v1, v2
    v_med3_f32 v6, v3, v1, 2.0
    v_max_f32 v7, 0, v1
    v_add_f32_e64 v8, v1, v1 clamp
;! out v4 = 2.0 1.0 -0.0 -0.0 nan 1.0
;! out v5 = 2.0 1.0 0.0 0.0 nan 5.0
;! out v6 = 1.0 2.0 0.0 1.0 2.0 3.0
;! out v7 = 0.0 1.0 0.0 0.0 0.0 5.0
;! out v8 = 0.0 1.0 0.0 0.0 0.0 1.0

; In IEEE mode a signalling NaN wins and `omod` is ignored. Without DX10_CLAMP, NaN survives `clamp`.
;! test ieee-mode
;! reg COMPUTE_PGM_RSRC1.IEEE_MODE = 1
;! reg COMPUTE_PGM_RSRC1.DX10_CLAMP = 0
;! in v1 = 0x7f800001 nan 3.0
    v_min_f32 v2, 2.0, v1
    v_add_f32_e64 v3, v1, v1 mul:2
    v_add_f32_e64 v4, v1, v1 clamp
;! out v2 = nan 2.0 2.0
;! out v3 = nan nan 6.0
;! out v4 = nan nan 1.0

;! test modifiers
;! in v1 = -0.0 -3.0 0x80000001
;! in v2 = -0.0 -3.0 0.25
    v_mul_f32_e64 v3, v2, 1.0 mul:4
    v_add_f32_e64 v4, -|v2|, 4.0 div:2
    v_cndmask_b32_e64 v5, v2, -v1, exec_lo
;! out v3 = 0.0 -12.0 1.0
;! out v4 = 2.0 0.5 1.875
;! out v5 = 0.0 3.0 1

;! test legacy
;! in v1 = 0.0 inf -0.0 2.0
;! in v2 = nan -0.0 5.0 3.0
    v_mul_legacy_f32 v3, v1, v2
    v_fma_legacy_f32 v4, v1, v2, 1.0
    v_mullit_f32 v5, v1, v2, 1.0
;! out v3 = 0.0 0.0 0.0 6.0
;! out v4 = 1.0 1.0 1.0 7.0
;! out v5 = 0xff7fffff 0.0 0.0 6.0

;! test to-integer
;! in v1 = nan inf -inf 2147483648.0 4294967296.0 -1.5 0x3effffff 2.5
    v_cvt_u32_f32 v2, v1
    v_cvt_i32_f32 v3, v1
    v_cvt_flr_i32_f32 v4, v1
    v_cvt_rpi_i32_f32 v5, v1
    v_cvt_pknorm_i16_f32 v6, v1, -v1
    v_cvt_pk_u8_f32 v7, v1, 1, -1
;! out v2 = 0 -1 0 0x80000000 -1 0 0 2
;! out v3 = 0 0x7fffffff 0x80000000 0x7fffffff 0x7fffffff -1 0 2
;! out v4 = 0 0x7fffffff 0x80000000 0x7fffffff 0x7fffffff -2 0 2
;! out v5 = 0 0x7fffffff 0x80000000 0x7fffffff 0x7fffffff -1 0 3
;! out v6 = 0 0x80017fff 0x7fff8001 0x80017fff 0x80017fff 0x7fff8001 0xc0013fff 0x80017fff
;! out v7 = 0xffff00ff -1 0xffff00ff -1 -1 0xffff00ff 0xffff00ff 0xffff02ff

;! test exponents
;! in v1 = -1e-20 inf 0x00800000 0x7f000000 -0.0
;! in v2 = 0 -400 253 -253 0x7fffffff
    v_fract_f32 v3, v1
    v_ldexp_f32 v4, v1, v2
    v_frexp_mant_f32 v5, v1
    v_frexp_exp_i32_f32 v6, v1
;! out v3 = 0x3f7fffff nan 0x00800000 0.0 0.0
;! out v4 = -1e-20 inf 0x7f000000 0x00800000 -0.0
;! out v5 = 0xbf3ce508 inf 0.5 0.5 -0.0
;! out v6 = -66 0 -125 128 0

; A class test sees denormals in every mode.
;! test classes
;! in v1 = 0x7f800001 nan -inf -1.0 0x80000001 -0.0 0.0 1 1.0 inf
;! in v2 = 1 2 4 8 16 32 64 128 256 512
    v_cmp_class_f32 s4, v1, v2
    v_not_b32 v2, v2
    v_cmp_class_f32 s5, v1, v2
    v_cmp_class_f32 s6, v1, 0x272
    v_cmp_nlt_f32 s7, v1, 1.0
;! out s4 = 0x3ff
;! out s5 = 0
;! out s6 = 0x272
;! out s7 = 0x303

; AMD's own examples, and the logarithm of 1 + 2^-20 and of 1 - 2^-20.
;! test transcendentals
;! in v1 = -inf -0.0 0.25 0xff7fffff 1000.125
;! in v2 = -1.0 -0.0 inf 0x3f800008 0x3f7ffff0
    v_sin_f32 v3, v1
    v_cos_f32 v4, v1
    v_log_f32 v5, v2
    v_rsq_f32 v6, v2
;! out v3 ~2 = nan -0.0 1.0 0.0 0.70710678
;! out v4 ~2 = nan 1.0 0.0 1.0 0.70710678
;! out v5 ~2 = nan -inf inf 1.37586053e-6 -1.37586184e-6
;! out v6 ~2 = nan -inf 0.0 0.99999952 1.00000048

;! test cube
;! in v1 = -4.0 1.0 2.0
;! in v2 = 1.0 -3.0 2.0
;! in v3 = 2.0 2.0 -2.0
    v_cubeid_f32 v4, v1, v2, v3
    v_cubesc_f32 v5, v1, v2, v3
    v_cubetc_f32 v6, v1, v2, v3
    v_cubema_f32 v7, v1, v2, v3
;! out v4 = 1.0 3.0 5.0
;! out v5 = 2.0 1.0 -2.0
;! out v6 = -1.0 -2.0 -2.0
;! out v7 = -8.0 -6.0 -4.0

; Mesa folds an undecorated narrowing and widening away, and takes a constant -0 for +0.
;! test driver-traps
;! in v1 = 1.0001 -3.0 0.0
;! in v2 = inf
    v_cvt_f16_f32 v3, v1
    v_cvt_f32_f16 v3, v3
    v_max_f32 v4, 0x80000000, v1
    v_mov_b32 v5, 0xff7fffff
    v_fma_f32 v5, v5, 4.0, v2
;! out v3 = 1.0 -3.0 0.0
;! out v4 = 1.0001 -0.0 0.0
;! out v5 = inf

; The guide drops the first operand that equals the largest, and -0 equals +0.
;! test median-of-zeros
;! in v1 = -0.0 0.0
;! in v2 = 0.0 -0.0
;! in v3 = -1.0
    v_med3_f32 v4, v1, v2, v3
;! out v4 = 0.0 -0.0
