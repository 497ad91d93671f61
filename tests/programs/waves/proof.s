; Whether a lane can tell which way its wave went.
;! threads 32
;! force packed
    v_mov_b32 v1, 0
    s_mov_b32 s8, 0

;! test scalar-stays-inside
;! form lane
    v_cmpx_gt_u32 3, v0
    s_cbranch_execz skip
    s_mov_b32 s8, 7
    v_mov_b32 v1, s8
skip:
;! out v1 = 7*3 0*29

;! test scalar-leaves
;! form subgroup
    v_cmpx_gt_u32 3, v0
    s_cbranch_execz skip
    s_mov_b32 s8, 7
skip:
    s_mov_b32 exec_lo, -1
    v_mov_b32 v1, s8
;! out v1 = 7

; The other lanes' bits of s9 depend on the wave's path, but only lanes of the `if` look at theirs.
;! test junk-is-masked-later
;! form lane
    s_mov_b32 s9, 0
    v_cmp_gt_u32 s10, 8, v0
    s_mov_b32 exec_lo, s10
    s_cbranch_execz join
    v_cmp_gt_u32 vcc_lo, 2, v0
    s_not_b32 s9, vcc_lo
join:
    s_not_b32 exec_lo, s10
    s_cbranch_execz use
    v_mov_b32 v1, 1
use:
    s_and_b32 exec_lo, s9, s10
    v_mov_b32 v1, 2
;! out v1 = 0 0 2*6 1*24

;! test junk-is-seen
;! form subgroup
    s_mov_b32 s9, 0
    v_cmpx_gt_u32 8, v0
    s_cbranch_execz join
    v_cmp_gt_u32 vcc_lo, 2, v0
    s_not_b32 s9, vcc_lo
join:
    s_mov_b32 exec_lo, s9
    v_mov_b32 v1, 2
;! out v1 = 0 0 2*30

; ACO reads a buffer that the shader may write with a vector load, and moves the result to an SGPR.
;! test uniform-vector-load
;! form lane
;! generic
;! memory data = 5 6
;! buffer s[12:15] = data
    buffer_load_dword v2, off, s[12:15], 0 offset:4
    v_readfirstlane_b32 s8, v2
    v_add_nc_u32 v1, s8, v0
;! out v1 = 6..38

; Only lane 5 ever ends the loop, and nothing that it computes is used.
;! test loop-waits-for-any-lane
;! form subgroup
again:
    s_add_u32 s8, s8, 1
    v_add_nc_u32 v2, s8, v0
    v_cmp_eq_u32 vcc_lo, 8, v2
    v_cmp_eq_u32 s9, 5, v0
    s_and_b32 vcc_lo, vcc_lo, s9
    s_cbranch_vccz again
;! out v1 = 0

; Both branches test one vote. Lanes may leave the loop by themselves, but the second branch is the wave's.
;! test one-vote-for-two-branches
;! form subgroup
    v_and_b32 v2, 3, v0
    s_mov_b32 s9, -1
again:
    v_cmpx_le_u32 s8, v2
    s_cbranch_execz left
    s_add_u32 s8, s8, 1
    s_branch again
left:
    s_cbranch_execz restore
    s_mov_b32 s9, 0
restore:
    s_mov_b32 exec_lo, s9
    v_mov_b32 v1, 1
;! out v1 = 1

; The first exit tests EXEC and a scalar. That looks the same in all lanes only until EXEC has come round the loop.
;! test mask-changes-in-a-loop
;! form subgroup
;! in s9 = 0
    v_and_b32 v2, 3, v0
again:
    s_cmp_lg_u32 s9, 0
    s_cselect_b32 s10, exec_lo, 0
    s_andn2_b32 exec_lo, exec_lo, s10
    s_cbranch_scc0 done
    s_add_u32 s8, s8, 1
    v_cmpx_le_u32 s8, v2
    s_cbranch_execnz again
    s_mov_b32 exec_lo, -1
done:
    v_mov_b32 v1, 1
;! out v1 = 1
