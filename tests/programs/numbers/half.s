; f16 results, on a host with f16 and on one without.
;! without shaderFloat16

; 1 + 2^-11 and 1 + 3 * 2^-11 are ties. 65520 is the first number that overflows.
;! test narrowing
;! in v1 = 0x3f801000 0x3f803000 65519.0 65520.0 -1e10 inf 0x33c00000 -1e-10
    v_mov_b32 v2, 0
    v_cvt_f16_f32 v2, v1
    v_cvt_pkrtz_f16_f32 v3, 0, v1
;! out v2 = 0x3c00 0x3c02 0x7bff 0x7c00 0xfc00 0x7c00 2 0x8000
;! out v3 = 0x3c000000 0x3c010000 0x7bff0000 0x7bff0000 0xfbff0000 0x7c000000 0x00010000 0x80000000

; 3 * 683 = 2049 is a tie, which the smallest denormal breaks. A sum in f32 would lose it.
;! test fusing
;! in v1 = 3.0h
;! in v2 = 683.0h
;! in v3 = 1 0 0x8001
    v_fmac_f16 v3, v1, v2
;! out v3 = 2050.0h 2048.0h 2048.0h

;! test packed
;! in v1 = 0xc2003c00
;! in v2 = 0x38004400
;! in v6 = 0xaaaabbbb
    v_pk_add_f16 v3, v1, v2 op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[0,1]
    v_pk_mul_f16 v4, v1, v2 clamp
    v_fma_mix_f32 v5, |v1|, v2, 0.5 op_sel:[1,0,0] op_sel_hi:[1,1,0]
    v_fma_mixhi_f16 v6, v1, v2, 1.0 op_sel_hi:[1,1,0]
    v_dot2_f32_f16 v7, v1, v2, 1.0
;! out v3 = 0x38003c00
;! out v4 = 0x00003c00
;! out v5 = 12.5
;! out v6 = 0x4500bbbb
;! out v7 = 3.5

; f16 keeps denormals in the usual mode, so `omod` does nothing.
;! test unary
;! in v1 = 0x0001 0x8001 4.0h
;! in v2 = 0
;! in v3 = 0
;! in v4 = 0
;! in v5 = 0
    v_fract_f16 v2, v1
    v_frexp_exp_i16_f16 v3, v1
    v_add_f16_e64 v4, v1, v1 mul:2
    v_sqrt_f16 v5, v1
;! out v2 = 1 0x3bff 0
;! out v3 = 0xffe9 0xffe9 3
;! out v4 = 2 0x8002 8.0h
;! out v5 = 0x0c00 nanh 2.0h

;! test overflow-mode
;! reg COMPUTE_PGM_RSRC1.FP16_OVFL = 1
;! in v1 = 0x7bff 0xfc00 3.0h
    v_mul_f16 v1, 2.0, v1
;! out v1 = 0x7bff 0xfc00 6.0h

; The products' sum carries into a new place before the third term is added.
;! test dot-product-that-carries
;! in v1 = 0x3e003e00
;! in v2 = 0x3d003d00
    v_dot2_f32_f16 v3, v1, v2, 1.0
;! out v3 = 4.75

;! test result-to-a-byte
;! in v1 = 0x3c21
;! in v2 = 0x77777777
    v_add_f16_sdwa v2, v1, 0 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
;! out v2 = 0x77772177
