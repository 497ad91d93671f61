; Matrix products.
;! target gfx1200
;! threads 32

; 1.0 is read in the format of the sums.
;! test constant-addend
;! in v[2:5] = 0 0 0 0
    v_wmma_f16_16x16x16_f16 v[8:11], v[2:5], v[2:5], 1.0
    v_wmma_bf16_16x16x16_bf16 v[12:15], v[2:5], v[2:5], 1.0
;! out v8 = 0x3c003c00
;! out v15 = 0x3f803f80
