; Old values that look unread under the masks around them, and that some lane does read.
;! threads 4
;! force packed
;! in v1 = 10 20 30 40
    s_mov_b32 s20, exec_lo

; Each round has its own mask. Lane n writes in round n, and lanes 0 to n read what they held before it.
;! test mask-of-the-next-round
    s_mov_b32 s21, 0
    v_mov_b32 v2, 0
again:
    v_cmpx_ge_u32 s21, v0
    v_add_nc_u32 v2, v1, v2
    v_mov_b32 v1, 1
    s_mov_b32 exec_lo, s20
    s_add_u32 s21, s21, 1
    s_cmp_lt_u32 s21, 4
    s_cbranch_scc1 again
;! out v2 = 13 22 31 40

;! test mask-that-grows-in-a-loop
    s_mov_b32 s21, 0
    v_mov_b32 v2, 0
    v_cmp_eq_u32 s22, 0, v0
    s_mov_b32 exec_lo, s22
    v_mov_b32 v1, 1
again:
    s_mov_b32 exec_lo, s22
    v_add_nc_u32 v2, v1, v2
    s_mov_b32 exec_lo, s20
    s_add_u32 s21, s21, 1
    v_cmp_eq_u32 vcc_lo, s21, v0
    s_or_b32 s22, s22, vcc_lo
    s_cmp_lt_u32 s21, 4
    s_cbranch_scc1 again
;! out v2 = 4 60 60 40

;! test read-by-another-lane
    v_mov_b32 v2, 0
    v_cmpx_gt_u32 2, v0
    v_mov_b32 v1, 1
    v_mov_b32_dpp v2, v1 quad_perm:[3,0,0,0] row_mask:0xf bank_mask:0xf fi:1
;! out v2 = 40 1 0 0

;! test read-under-a-wider-mask-after-a-join
    v_mov_b32 v2, 0
    v_cmp_eq_u32 s22, 0, v0
    v_cmp_eq_u32 s23, 3, v0
    s_mov_b32 exec_lo, s22
    v_mov_b32 v1, 1
    s_cmp_eq_u32 s2, 1
    s_cbranch_scc1 join
    s_or_b32 exec_lo, s22, s23
join:
    v_add_nc_u32 v2, 5, v1
;! out v2 = 6 0 0 45
