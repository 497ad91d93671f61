; Jumps whose targets cannot be proved. Each takes the right case or reports a fault.
;! threads 2
;! groups 4
;! in v2 = 0 0 1 1 2 2 3 3
    s_getpc_b64 s[22:23]
here:
    s_branch start
    .long before - here
table:
    .long first - here, 0xffffffff, 2, after_hole - here
before:
    v_mov_b32 v1, 5
    s_branch done
first:
    v_mov_b32 v1, 10
    s_branch done
after_hole:
    v_mov_b32 v1, 20
    s_branch done
look_up:
    s_lshl_b32 s20, s20, 2
    s_ashr_i32 s21, s20, 31
    s_add_u32 s26, s22, s20
    s_addc_u32 s27, s23, s21
    s_load_dword s24, s[26:27], table - here
    s_waitcnt 0
    s_add_u32 s22, s22, s24
    s_addc_u32 s23, s23, 0
    s_setpc_b64 s[22:23]
start:
    v_readfirstlane_b32 s20, v2

;! test past-a-hole
;! in v3 = 0 0 3 3 3 3 0 0
    v_readfirstlane_b32 s20, v3
    s_branch look_up
done:
;! out v1 = 10 10 20 20 20 20 10 10

;! test negative-index
;! in v3 = 0 0 -1 -1 3 3 -1 -1
    v_readfirstlane_b32 s20, v3
    s_branch look_up
done:
;! out v1 = 10 10 5 5 20 20 5 5

;! test into-a-hole
;! fault indirect jump
    s_branch look_up
done:

;! test moved-return
    v_mov_b32 v1, 0
    s_call_b64 s[30:31], skip
    v_add_nc_u32 v1, 1, v1
    v_add_nc_u32 v1, 2, v1
    v_add_nc_u32 v1, 4, v1
    s_branch done
skip:
    s_mul_i32 s20, s20, 4
    s_add_u32 s30, s30, s20
    s_addc_u32 s31, s31, 0
    s_setpc_b64 s[30:31]
done:
;! out v1 = 7 7 6 6 4 4 0 0

;! test return-to-nowhere
;! fault indirect jump
    s_call_b64 s[30:31], lose
    s_branch done
lose:
    s_add_u32 s31, s31, s20
    s_setpc_b64 s[30:31]
done:
