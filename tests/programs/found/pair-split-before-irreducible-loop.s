; Writing s20 parts the pair on only one of the two ways into the loop. s21 must reach the loop by both.
;! groups 2
;! threads 1
;! in s24 = 0x80000001
;! in s25 = 3
    s_lshl_b64 s[20:21], s[24:25], 1
    s_mov_b32 s22, 0
    v_mov_b32 v1, 0
    s_cmp_eq_u32 s2, 0

;! test low-half-on-the-way-that-falls-through
    s_cbranch_scc1 second
    s_mov_b32 s20, 100
first:
    v_add_nc_u32 v1, s21, v1
second:
    s_add_u32 s22, s22, 1
    s_cmp_lt_u32 s22, 3
    s_cbranch_scc1 first
;! out v1 = 14 21

;! test high-half-on-the-way-that-branches
    s_cbranch_scc0 aside
    s_branch second
aside:
    s_mov_b32 s21, 100
first:
    v_add_nc_u32 v1, s20, v1
second:
    s_add_u32 s22, s22, 1
    s_cmp_lt_u32 s22, 3
    s_cbranch_scc1 first
;! out v1 = 4 6
