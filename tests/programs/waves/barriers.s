; A barrier waits for the waves that have not ended, at whichever barrier they are.
;! lds 1024
;! sizes 4 8
;! force packed
    v_lshlrev_b32 v7, 2, v0

;! test two-different-barriers
;! threads 64
    v_xor_b32 v2, 128, v7
    v_cmp_lt_u32 vcc_lo, 31, v0
    s_cbranch_vccz first
    v_add_nc_u32 v3, 200, v0
    ds_write_b32 v7, v3
    s_barrier
    ds_read_b32 v1, v2
    s_branch done
first:
    v_add_nc_u32 v3, 100, v0
    ds_write_b32 v7, v3
    s_barrier
    ds_read_b32 v1, v2
done:
;! out v1 = 232..264 100..132

; Wave n goes round n + 1 times. Each round, it adds what the wave before it last wrote.
;! test waves-end-one-by-one
;! threads 96
    v_readfirstlane_b32 s8, v0
    v_subrev_nc_u32 v2, 128, v7
    v_max_i32 v2, 0, v2
    v_mov_b32 v1, 1
again:
    ds_write_b32 v7, v1
    s_barrier
    ds_read_b32 v3, v2
    s_barrier
    v_add_nc_u32 v1, v1, v3
    s_sub_u32 s8, s8, 32
    s_cbranch_scc0 again
;! out v1 = 2*32 3*32 6*32

;! test lanes-end-early
;! threads 128
;! form lane
;! memory data = 0*128
;! buffer s[8:11] = data
    v_cmpx_gt_u32 40, v0
    s_cbranch_execnz stay
    s_endpgm
stay:
    ds_write_b32 v7, v0
    s_barrier
    v_sub_nc_u32 v2, 156, v7
    ds_read_b32 v1, v2
    buffer_store_dword v1, v7, s[8:11], 0 offen
;! expect data = 39 38 37 36 35 34 33 32 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 \
;!     4 3 2 1 0*89

; Group 0 has 40 lanes in range, so its third wave ends at once. Group 1 has none, and would go round for ever.
;! test bounds-check-before-a-loop
;! threads 96
;! groups 2
;! form lane
;! memory data = 0*96
;! buffer s[8:11] = data
    v_lshl_add_u32 v2, s2, 7, v0
    v_mov_b32 v1, 0
    s_mov_b32 s12, 2
    v_cmpx_gt_u32 40, v2
    s_cbranch_execnz round
    s_endpgm
round:
    v_add_nc_u32 v3, s12, v0
    ds_write_b32 v7, v3
    s_barrier
    v_sub_nc_u32 v2, 156, v7
    ds_read_b32 v3, v2
    v_add3_u32 v1, v1, v3, v0
    s_barrier
    s_add_u32 s12, s12, s2
    s_sub_u32 s12, s12, 1
    s_cbranch_scc0 round
    buffer_store_dword v1, v7, s[8:11], 0 offen
    s_endpgm
;! expect data = 120*40 0*56

; Each wave has its own count of rounds. The third is out of range, and its count would never run out.
;! test bounds-check-before-an-uneven-loop
;! threads 96
;! memory data = 0*96
;! buffer s[8:11] = data
    v_readfirstlane_b32 s12, v0
    s_sub_u32 s12, 32, s12
    v_mov_b32 v1, 0
    v_cmpx_gt_u32 40, v0
    s_cbranch_execnz round
    s_endpgm
round:
    v_add_nc_u32 v1, 1, v1
    s_barrier
    s_sub_u32 s12, s12, 32
    s_cbranch_scc0 round
    buffer_store_dword v1, v7, s[8:11], 0 offen
    s_endpgm
;! expect data = 2*32 1*8 0*56
