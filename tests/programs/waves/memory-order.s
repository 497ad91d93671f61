; Lanes of one wave that meet in buffers and images with no barrier. v7 is a lane's own dword, and v8 its mirror's.
;! sizes 4 8
;! threads 32
;! generic
;! memory data = 0..32
;! buffer s[8:11] = data
    v_lshlrev_b32 v7, 2, v0
    v_xor_b32 v8, 124, v7

;! test load-then-store
;! form lane
    buffer_load_dword v1, v8, s[8:11], 0 offen
    buffer_store_dword v1, v7, s[8:11], 0 offen
;! expect data = 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0

;! test store-then-store
    buffer_store_dword v7, v7, s[8:11], 0 offen
    buffer_store_dword v0, v8, s[8:11], 0 offen
;! expect data = 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0

;! test two-descriptors-that-both-write
;! buffer s[12:15] = data
    v_add_nc_u32 v1, 100, v0
    buffer_store_dword v7, v7, s[8:11], 0 offen
    buffer_store_dword v1, v8, s[12:15], 0 offen
;! expect data = 131 130 129 128 127 126 125 124 123 122 121 120 119 118 117 116 115 114 113 112 111 110 109 108 107 106 105 104 103 102 101 100

;! test pointer-then-descriptor
;! pointer s[12:13] = data
    global_load_dword v1, v8, s[12:13]
    buffer_store_dword v1, v7, s[8:11], 0 offen
;! expect data = 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0

; With a stride of 4 and `OOB_SELECT` 1, offset 4 of a record is the next lane's record.
;! test records-that-overlap
    s_or_b32 s9, s9, 0x40000
    s_mov_b32 s10, 32
    s_bitset0_b32 s11, 29
    v_cmpx_gt_u32 31, v0
    v_add_nc_u32 v1, 100, v0
    buffer_store_dword v1, v0, s[8:11], 0 idxen offset:4
    buffer_load_dword v2, v0, s[8:11], 0 idxen
;! out v2 = 0 100..130 ?

;! test scalar-load-then-store
    s_buffer_load_dword s12, s[8:11], 4
    s_waitcnt lgkmcnt(0)
    v_add_nc_u32 v1, s12, v0
    buffer_store_dword v1, v7, s[8:11], 0 offen
;! expect data = 1..33

;! test store-then-scalar-load
    buffer_store_dword v7, v7, s[8:11], 0 offen
    s_waitcnt_vscnt null, 0
    s_buffer_load_dword s12, s[8:11], 124
;! out s12 = 124

;! test atomic-then-atomic
    buffer_atomic_umax v7, off, s[8:11], 0
    v_mov_b32 v1, 0
    buffer_atomic_or v1, off, s[8:11], 0 glc
;! out v1 = 124

; Each of the four rounds adds 1 to the first dword.
;! test waterfall-rounds
    v_and_b32 v2, 3, v0
again:
    v_readfirstlane_b32 s12, v2
    v_cmp_eq_u32 vcc_lo, s12, v2
    s_and_saveexec_b32 s13, vcc_lo
    buffer_load_dword v1, off, s[8:11], 0
    v_add_nc_u32 v1, 1, v1
    buffer_store_dword v1, off, s[8:11], 0
    s_xor_b32 exec_lo, exec_lo, s13
    s_cbranch_execnz again
;! expect data = 4 1..32

;! test image-in-place
;! memory texels = 0..32
;! image s[16:23] = texels 1d size=32 format=20
    v_xor_b32 v2, 31, v0
    image_load v1, v2, s[16:23] dmask:1 dim:SQ_RSRC_IMG_1D unorm
    image_store v1, v0, s[16:23] dmask:1 dim:SQ_RSRC_IMG_1D unorm
;! expect texels = 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0

; Lanes go round different numbers of times, but each keeps to its own dword, so none need wait.
;! test own-cell-in-a-loop
;! form lane
    v_and_b32 v2, 1, v0
again:
    buffer_load_dword v1, v7, s[8:11], 0 offen
    v_add_nc_u32 v1, 32, v1
    buffer_store_dword v1, v7, s[8:11], 0 offen
    v_add_nc_u32 v2, 1, v2
    v_cmpx_gt_u32 2, v2
    s_cbranch_execnz again
;! expect data = 64 33 66 35 68 37 70 39 72 41 74 43 76 45 78 47 80 49 82 51 84 53 86 55 88 57 90 59 92 61 94 63
