; Jumps through registers, and registers that M0 chooses.
;! threads 4
;! groups 4
    v_mov_b32 v1, v0

;! test far-jump
    s_getpc_b64 s[8:9]
here:
    s_add_u32 s8, s8, far - here
    s_addc_u32 s9, s9, 0
    s_setpc_b64 s[8:9]
    .fill 40000, 4, 0xffffffff
far:
    v_add_nc_u32 v1, 5, v1
;! out v1 = 5..9

;! test nested-calls
;! form lane
    s_call_b64 s[8:9], twice
    s_call_b64 s[10:11], triple
    s_branch done
twice:
    s_call_b64 s[10:11], triple
    s_call_b64 s[10:11], triple
    s_setpc_b64 s[8:9]
triple:
    v_mul_u32_u24 v1, 3, v1
    s_setpc_b64 s[10:11]
done:
;! out v1 = 0 27 54 81

; The arms have one size, so no table is needed.
;! test computed-arm
;! form lane
    s_and_b32 s10, s2, 3
    s_lshl_b32 s10, s10, 2
    s_add_u32 s10, s10, arms - here
    s_getpc_b64 s[8:9]
here:
    s_add_u32 s8, s8, s10
    s_addc_u32 s9, s9, 0
    s_setpc_b64 s[8:9]
arms:
    v_add_nc_u32 v1, 8, v1
    v_add_nc_u32 v1, 16, v1
    v_add_nc_u32 v1, 32, v1
    v_add_nc_u32 v1, 64, v1
;! out v1 = 120..124 112..116 96..100 64..68

;! test recursion
;! refuse recursive
again:
    s_sub_u32 s2, s2, 1
    s_cbranch_scc1 done
    s_call_b64 s[8:9], again
done:

;! test unbounded
;! refuse cannot be bounded
    v_readfirstlane_b32 s10, v254
    s_mul_i32 s10, s10, s2
    s_getpc_b64 s[8:9]
    s_add_u32 s8, s8, s10
    s_setpc_b64 s[8:9]

;! test relative-registers
    v_mov_b32 v10, 10
    v_mov_b32 v11, 11
    v_mov_b32 v12, 12
    v_mov_b32 v13, 13
    s_mov_b32 m0, s2
    v_movrels_b32 v2, v10
    v_movreld_b32 v10, v1
;! out v2 = 10*4 11*4 12*4 13*4
;! out v12 = 12*8 0..4 12*4
