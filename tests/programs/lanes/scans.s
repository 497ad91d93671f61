; Networks of shuffles that are scans and reductions, and some that only come close.
;! sizes 4 8 16
;! without VK_SUBGROUP_FEATURE_ARITHMETIC_BIT
;! in v1 = -6 1 -1 11 -9 8 -7 -8 5 9 4 13 13 4 9 5 -8 -7 8 -9 11 -1 1 -6 1 -1 11 -9 8 -7 -8 5
    v_mov_b32 v2, v1

;! test inclusive-sum
    v_add_nc_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:4 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:8 row_mask:0xf bank_mask:0xf
    v_permlanex16_b32 v3, v2, -1, -1
    v_add_nc_u32_dpp v2, v3, v2 quad_perm:[0,1,2,3] row_mask:0xa bank_mask:0xf
;! out v2 = -6 -5 -6 5 -4 4 -3 -11 -6 3 7 20 33 37 46 51 43 36 44 35 46 45 46 40 41 40 51 42 50 43 35 40

;! test exclusive-maximum
    v_mov_b32 v2, 0x80000000
    v_mov_b32_dpp v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf
    v_readlane_b32 s8, v1, 15
    v_writelane_b32 v2, s8, 16
    v_max_i32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:4 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:8 row_mask:0xf bank_mask:0xf
    v_permlanex16_b32 v3, v2, -1, -1
    v_max_i32_dpp v2, v3, v2 quad_perm:[0,1,2,3] row_mask:0xa bank_mask:0xf
;! out v2 = 0x80000000 -6 1 1 11 11 11 11 11 11 11 11 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13

;! test filler-is-no-identity
    v_mov_b32 v2, 0
    v_mov_b32_dpp v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf
    v_readlane_b32 s8, v1, 15
    v_writelane_b32 v2, s8, 16
    v_max_i32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:4 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:8 row_mask:0xf bank_mask:0xf
    v_permlanex16_b32 v3, v2, -1, -1
    v_max_i32_dpp v2, v3, v2 quad_perm:[0,1,2,3] row_mask:0xa bank_mask:0xf
;! out v2 = 0 0 1 1 11 11 11 11 11 11 11 11 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13 13

;! test whole-sum
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:1 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:2 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:4 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:8 row_mask:0xf bank_mask:0xf
    v_permlanex16_b32 v3, v2, 0, 0
    v_add_nc_u32 v2, v2, v3
;! out v2 = 40

;! test lanes-count-twice
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:1 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:2 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:3 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:4 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_xmask:8 row_mask:0xf bank_mask:0xf
    v_permlanex16_b32 v3, v2, 0, 0
    v_add_nc_u32 v2, v2, v3
;! out v2 = 80

;! test operations-differ
    v_max_i32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:4 row_mask:0xf bank_mask:0xf
    v_max_i32_dpp v2, v2, v2 row_shr:8 row_mask:0xf bank_mask:0xf
    v_permlanex16_b32 v3, v2, -1, -1
    v_add_nc_u32_dpp v2, v3, v2 quad_perm:[0,1,2,3] row_mask:0xa bank_mask:0xf
;! out v2 = -6 1 1 11 11 11 11 11 11 11 11 13 13 13 13 13 5 6 21 21 24 24 24 24 24 24 24 24 24 24 24 24
