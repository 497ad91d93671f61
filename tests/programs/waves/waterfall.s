; Loops that serve one value of a VGPR in each round.
;! threads 32
;! force packed
;! in v1 = 0 3 2 1 0 0 3 2 1 0 0 3 2 1 0 0 3 2 1 0 0 3 2 1 0 0 3 2 1 0 0 3
;! memory tens = 10 20 30 40
;! buffer s[8:11] = tens
    v_mov_b32 v2, 0
    s_mov_b32 s14, 0

;! test plain
;! form lane
next:
    v_readfirstlane_b32 s12, v1
    v_cmp_eq_u32 vcc_lo, s12, v1
    s_and_saveexec_b32 s20, vcc_lo
    s_lshl_b32 s12, s12, 2
    s_buffer_load_dword s13, s[8:11], s12
    v_add_nc_u32 v2, s13, v2
    s_xor_b32 exec_lo, exec_lo, s20
    s_cbranch_execnz next
;! out v2 = 10 40 30 20 10 10 40 30 20 10 10 40 30 20 10 10 40 30 20 10 10 40 30 20 10 10 40 30 20 10 10 40

; LLVM's way: a VGPR says who has had a turn, and the result is copied outside the `if`.
;! test flag-in-a-vgpr
;! form lane
    s_mov_b32 s13, 0
next:
    v_readfirstlane_b32 s12, v1
    v_mov_b32 v3, 0
    v_cmp_eq_u32 vcc_lo, s12, v1
    s_and_saveexec_b32 s20, vcc_lo
    s_cbranch_execz wait
    s_lshl_b32 s12, s12, 2
    s_buffer_load_dword s13, s[8:11], s12
    v_mov_b32 v3, -1
wait:
    s_or_b32 exec_lo, exec_lo, s20
    v_cmp_ne_u32 vcc_lo, 0, v3
    v_mov_b32 v2, s13
    s_or_b32 s14, vcc_lo, s14
    s_andn2_b32 exec_lo, exec_lo, s14
    s_cbranch_execnz next
;! out v2 = 10 40 30 20 10 10 40 30 20 10 10 40 30 20 10 10 40 30 20 10 10 40 30 20 10 10 40 30 20 10 10 40

; A lane sees how long it waited, so the loop must stay.
;! test counts-its-rounds
;! form subgroup
next:
    v_add_nc_u32 v2, 1, v2
    v_readfirstlane_b32 s12, v1
    v_cmp_eq_u32 vcc_lo, s12, v1
    s_andn2_b32 exec_lo, exec_lo, vcc_lo
    s_cbranch_execnz next
;! out v2 = 1..5 1 1..5 1 1..5 1 1..5 1 1..5 1 1..5 1 1 2

;! test last-value-leaves
;! form subgroup
next:
    v_readfirstlane_b32 s12, v1
    v_cmp_eq_u32 vcc_lo, s12, v1
    s_andn2_b32 exec_lo, exec_lo, vcc_lo
    s_cbranch_execnz next
    s_mov_b32 exec_lo, -1
    v_mov_b32 v2, s12
;! out v2 = 1

; A lane finds its neighbour's mark only if that has had its turn.
;! test rounds-meet-in-lds
;! form subgroup
;! lds 512
    v_lshlrev_b32 v3, 2, v0
    v_xor_b32 v4, 4, v3
    v_mov_b32 v5, 1
    ds_write_b32 v3, v2
next:
    v_readfirstlane_b32 s12, v1
    v_cmp_eq_u32 vcc_lo, s12, v1
    s_and_saveexec_b32 s20, vcc_lo
    ds_write_b32 v3, v5
    ds_read_b32 v2, v4
    s_xor_b32 exec_lo, exec_lo, s20
    s_cbranch_execnz next
;! out v2 = 0 1 0 1 1 1 0 1 1 0 0 1 0 1 1 1 0 1 1 0 0 1 0 1 1 1 0 1 1 0 0 1
