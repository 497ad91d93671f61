; A jump through a table of three arms, with each way to bound its index. s20 is 0, 1, 2 and 7 in the four groups.
;! target gfx1013
;! wave 64
;! threads 2
;! groups 4
;! in v2 = 0 0 1 1 2 2 7 7
;! out v1 = 10 10 20 20 30 30 30 30
    s_getpc_b64 s[22:23]
table_less_4:
    s_branch start
    .long first - table_less_4, second - table_less_4, third - table_less_4, 0xffffffff
first:
    v_mov_b32 v1, 10
    s_branch done
second:
    v_mov_b32 v1, 20
    s_branch done
third:
    v_mov_b32 v1, 30
    s_branch done
look_up:
    s_lshl_b32 s20, s20, 2
    s_load_dword s24, s[22:23], s20 offset:4
    s_waitcnt 0
    s_add_u32 s22, s22, s24
    s_addc_u32 s23, s23, 0
    s_setpc_b64 s[22:23]
start:
    v_readfirstlane_b32 s20, v2

;! test signed-clamp
    s_max_i32 s20, s20, 0
    s_min_i32 s20, s20, 2
    s_branch look_up
done:

;! test signed-branches
    s_cmp_gt_i32 s20, 2
    s_cbranch_scc1 third
    s_cmp_lt_i32 s20, 1
    s_cbranch_scc1 first
    s_branch look_up
done:

;! test select
    s_cmp_lt_u32 s20, 2
    s_cselect_b32 s20, s20, 2
    s_branch look_up
done:

;! test merge
    s_cmp_le_u32 s20, 2
    s_cbranch_scc1 look_up
    s_mov_b32 s20, 2
    s_branch look_up
done:

;! test mask-wider-than-the-table
    s_bcnt1_i32_b32 s21, s20
    s_cmp_eq_u32 s21, 3
    s_cselect_b32 s20, 2, s20
    s_and_b32 s20, s20, 3
    s_branch look_up
done:

;! test no-bound
    s_cmp_eq_u32 s20, 7
    s_cselect_b32 s20, 2, s20
    s_branch look_up
done:
