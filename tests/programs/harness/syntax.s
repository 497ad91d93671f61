; Each kind of directive and value, so that a fault in the harness shows here first.

;! test vectors
;! in v1 = 1 2 -3 0xffff_ffff
;! in s8 = 10
    v_add_nc_u32 v2, s8, v1
;! out v2 = 11 12 7 9

;! test values
;! in v[2:3] = 1.5d 0x1_0000_0002L
;! in v4 = 1.0 -2.0h
;! in v5 = nan inf
;! out v[2:3] = 0 0x3ff80000, 2 1
;! out v4 = 0x3f800000 0xc000
;! out v5 ~1 = nan 0x7f7fffff

;! test scalars-by-wave
;! wave 64
;! threads 3
;! groups 2
;! in scc = 1
    s_cselect_b32 s8, s2, 9
    s_cmp_eq_u32 s2, 0
;! out s8 = 0 1
;! out scc = 1 0
;! out v0 = 0..3

;! test exec
;! in exec_lo = 5
;! in v1 = 7*4
    v_mov_b32 v1, 0
;! out v1 = 0 7 0 7
;! out exec_lo = 5

;! test memory
;! generic
;! threads 2
;! memory data = 5 6 0 0
;! buffer s[8:11] = data
;! pointer s[12:13] = data
    s_load_dword s14, s[12:13], 4
    v_lshlrev_b32 v1, 2, v0
    s_waitcnt lgkmcnt(0)
    v_add_nc_u32 v2, s14, v0
    buffer_store_dword v2, v1, s[8:11], 0 offen offset:8
;! expect data = 5 ? 6 7
