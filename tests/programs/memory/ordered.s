; Ordered counts follow the order of launch, though the earlier waves take longest to get there.
;! sizes 4 8
;! wave 64
;! reg COMPUTE_DISPATCH_INITIATOR.ORDERED_APPEND_ENBL = 1
    v_readfirstlane_b32 s8, v0
    s_lshr_b32 s8, s8, 6            ; the wave's number in its group
    s_add_u32 s9, s2, s8
    s_cmp_eq_u32 s9, 0
    s_cselect_b32 s9, 3000, 1
    v_mov_b32 v1, 1
slow:
    v_mul_lo_u32 v1, v1, v1
    s_sub_u32 s9, s9, 1
    s_cbranch_scc0 slow
    v_sub_nc_u32 v1, v1, v0         ; 1, which no compiler can know
    v_add_nc_u32 v1, v1, v0
    s_mov_b32 m0, 0

;! test groups
;! threads 1
;! groups 64
    v_add_nc_u32 v1, s2, v1
    ds_ordered_count v2, v1 offset:0x1300 gds       ; swap, release and done
;! out v2 = 0..64

;! test waves
;! threads 192
;! groups 4
    ds_ordered_count v2, v1 offset:0x300 gds
    v_readfirstlane_b32 s10, v2
;! out s10 = 0..12

; A released counter is free for the next wave, which must get to the barrier too.
;! test two-counters-round-a-barrier
;! threads 128
;! groups 3
    ds_ordered_count v2, v1 offset:0x100 gds
    s_barrier
    ds_ordered_count v3, v2 offset:0x304 gds
    v_readfirstlane_b32 s10, v3
;! out s10 = 0 0 1 3 6 10

;! test a-wave-that-never-counts
;! threads 128
;! groups 3
    s_mov_b32 s10, 9
    s_cmp_eq_u32 s8, 0
    s_cbranch_scc1 skip
    ds_ordered_count v2, v1 offset:0x300 gds
    v_readfirstlane_b32 s10, v2
skip:
;! out s10 = 9 0 9 1 9 2

; The first wave waits at the barrier while the second counts for the group.
;! test one-place-for-each-group
;! reg COMPUTE_DISPATCH_INITIATOR.ORDERED_APPEND_MODE = 1
;! threads 128
;! groups 3
    s_mov_b32 s10, 9
    s_cmp_eq_u32 s8, 0
    s_cbranch_scc1 skip
    ds_ordered_count v2, v1 offset:0x300 gds
    v_readfirstlane_b32 s10, v2
skip:
    s_barrier
;! out s10 = 9 0 9 1 9 2

;! test two-dwords
;! threads 2
;! groups 3
    v_add_nc_u32 v1, v0, v1
    ds_ordered_count v2, v1 offset:0x4300 gds
;! out v2 = 0 0 1 2 2 4
