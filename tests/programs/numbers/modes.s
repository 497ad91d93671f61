; Rounding and denormal modes. Vulkan has no directed rounding but toward zero, and cannot change a mode midway.

;! test rounding
;! in v1 = 1.0 -1.0 0x7f7fffff
;! in v2 = 1e-20 -1e-20 0x7f7fffff
;! in v3 = 0x01000001
;! in v[4:5] = 1.0d
;! in v[6:7] = -1e-30d
    s_round_mode 5
    v_add_f32 v10, v1, v2
    v_cvt_f32_u32 v11, v3
    s_round_mode 10
    v_add_f32 v12, v1, v2
    v_sub_f32 v13, v1, v1
    v_add_f64 v[14:15], v[4:5], v[6:7]
    s_round_mode 15
    v_fma_f32 v16, v1, 1.0, -v2
    v_mul_f32 v17, v1, v1
;! out v10 = 0x3f800001 -1.0 inf
;! out v11 = 0x4b800001
;! out v12 = 1.0 0xbf800001 0x7f7fffff
;! out v13 = -0.0
;! out v[14:15] = 0x3fefffffffffffffL
;! out v16 = 0x3f7fffff 0xbf7fffff 0.0
;! out v17 = 1.0 1.0 0x7f7fffff

;! test exact-flush
;! in v1 = 0x00400000 0x80800000
    v_mul_f32 v2, 0.5, v1
    v_mul_f32 v3, 2.0, v1
    v_cmp_eq_f32 s4, 0, v1
    v_mov_b32 v4, v1
;! out v2 = 0.0 -0.0
;! out v3 = 0.0 0x81000000
;! out s4 = 1
;! out v4 = 0x00400000 0x80800000

; `v_rcp_f32` and `v_mad_f32` flush whatever the mode.
;! test exact-keep
;! target gfx1013
;! in v1 = 0x00400000 0x80800003
;! in v8 = 1 0x8401
    s_denorm_mode 15
    v_mul_f32 v2, 0.5, v1
    v_cmp_eq_f32 s4, 0, v1
    v_mad_f32 v3, v1, 0.5, 0
    v_frexp_exp_i32_f32 v4, v1
    v_mul_f32 v5, 0.5, v1
    v_rcp_f32 v5, v5
    v_add_f16 v8, v8, v8
    s_denorm_mode 12
    v_mul_f32 v6, 0.5, v1
;! out v2 = 0x00200000 0x80400002
;! out s4 = 0
;! out v3 = 0.0
;! out v4 = -126 -125
;! out v5 = inf -inf
;! out v6 = 0.0 -0.0
;! out v8 = 2 0x8801
