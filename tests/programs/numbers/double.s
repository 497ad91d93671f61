; f64, which needs no 64-bit integers.
;! without shaderInt64

;! test conversions
;! in v[2:3] = nand 1e300d -2147483648.5d 4294967295.5d -1e-300d
    v_cvt_i32_f64 v4, v[2:3]
    v_cvt_u32_f64 v5, v[2:3]
    v_cvt_f32_f64 v6, v[2:3]
    v_fract_f64 v[8:9], v[2:3]
    v_cmp_class_f64 s4, v[2:3], 0x102
;! out v4 = 0 0x7fffffff 0x80000000 0x7fffffff 0
;! out v5 = 0 -1 0 -1 0
;! out v6 = nan inf -2147483648.0 4294967296.0 -0.0
;! out v[8:9] = nand 0.0d 0.5d 0.5d 0x3fefffffffffffffL
;! out s4 = 11

;! test exponents
;! in v[2:3] = 3L -6.0d
;! in v1 = 2000 -1000
    v_frexp_mant_f64 v[4:5], v[2:3]
    v_frexp_exp_i32_f64 v6, v[2:3]
    v_ldexp_f64 v[8:9], v[4:5], v1
;! out v[4:5] = 0.75d -0.75d
;! out v6 = -1072 3
;! out v[8:9] = infd 0x8168000000000000L

; Segments of 2/pi, from Machin's formula.
;! test two-over-pi
;! in v[2:3] = 0x3ff0000000000000L 0x3ff0000000000000L 0x4b00000000000000L 0x7d00000000000000L
;! in v1 = 0 1 2 0
    v_trig_preop_f64 v[4:5], v[2:3], v1
;! out v[4:5] = 0x3fe45f306dc9c882L 0x3c94a7f09d5f47d4L 0x319aef1586dc91b8L 0x0e1a797fa8b5d49cL
