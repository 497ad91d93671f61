; An atomic reads a store that a later one overwrites. RADV 22.3 drops the first store unless the module prevents it.
;! threads 4
;! memory data = 0..4
;! in v1 = 10 20 30 40
;! out v2 = 10 20 30 40
;! form lane
    v_lshlrev_b32 v4, 2, v0
    v_min_u32 v3, 7, v1

;! test buffer
;! buffer s[12:15] = data
    buffer_store_dword v1, v4, s[12:15], 0 offen
    v_mov_b32 v2, v3
    buffer_atomic_swap v2, v4, s[12:15], 0 offen glc
    buffer_store_dword v3, v4, s[12:15], 0 offen
;! expect data = 7*4

;! test lds
;! lds 256
    ds_write_b32 v4, v1
    ds_add_rtn_u32 v2, v4, v3
    ds_write_b32 v4, v3
    ds_read_b32 v5, v4
;! out v5 = 7

;! test pointer
;! pointer s[12:13] = data
    s_and_b32 s12, s12, -16
    global_store_dword v4, v1, s[12:13]
    global_atomic_add v2, v4, v3, s[12:13] glc
    global_store_dword v4, v3, s[12:13]
;! expect data = 7*4
