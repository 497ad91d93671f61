; A partly filled wave still has all its lanes once EXEC is all ones.
;! wave 64
;! sizes 4 8 16
;! force packed
;! without VK_SUBGROUP_FEATURE_BALLOT_BIT

;! test sum-ends-in-lane-63
;! threads 21
    s_or_saveexec_b64 s[8:9], -1
    v_cndmask_b32 v1, 0, v0, s[8:9]
    v_add_nc_u32_dpp v1, v1, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
    v_add_nc_u32_dpp v1, v1, v1 row_shr:2 row_mask:0xf bank_mask:0xf bound_ctrl:1
    v_add_nc_u32_dpp v1, v1, v1 row_shr:4 row_mask:0xf bank_mask:0xf bound_ctrl:1
    v_add_nc_u32_dpp v1, v1, v1 row_shr:8 row_mask:0xf bank_mask:0xf bound_ctrl:1
    v_permlanex16_b32 v2, v1, -1, -1
    v_add_nc_u32 v1, v1, v2
    v_readlane_b32 s10, v1, 31
    v_add_nc_u32 v1, s10, v1
    v_readlane_b32 s11, v1, 63
;! out s11 = 210

;! test absent-lanes-store
;! threads 5
;! form lane
;! memory data = 0*64
;! buffer s[8:11] = data
    s_mov_b64 exec, -1
    v_mbcnt_lo_u32_b32 v1, -1, 0
    v_mbcnt_hi_u32_b32 v1, -1, v1
    v_lshlrev_b32 v2, 2, v1
    buffer_store_dword v1, v2, s[8:11], 0 offen
;! expect data = 0..64

;! test second-wave-is-short
;! threads 70
    s_bcnt1_i32_b64 s8, exec
    v_mov_b32 v1, s8
;! out v1 = 64*64 6*6
