; The descriptor alone says whether a V# is the scratch one. s[12:15] is: swizzled, adding the lane, with no stride.
;! wave 64
;! threads 64
;! groups 2
;! sizes 4 8
;! generic
;! gpu-descriptors
;! reg COMPUTE_PGM_RSRC2.SCRATCH_EN = 1
;! reg COMPUTE_TMPRING_SIZE.WAVESIZE = 4
;! memory ring = 0x70000000 0x80000003 0xffffffff 0x31e16fac
;! pointer s[8:9] = ring
    s_load_dwordx4 s[12:15], s[8:9], 0
    s_waitcnt 0
    v_lshl_add_u32 v1, s2, 6, v0

; The wave's offset is in s3. Nothing here uses it.
;! test without-the-wave-offset
    buffer_store_dword v1, off, s[12:15], 0 offset:8
    buffer_load_dword v2, off, s[12:15], 0 offset:8
;! out v2 = 0..128

;! test a-second-base
    s_add_u32 s12, s12, s3
    s_add_u32 s16, s12, 0x400
    s_mov_b32 s17, s13
    s_mov_b64 s[18:19], s[14:15]
    buffer_store_dword v1, off, s[12:15], 0
    buffer_store_dword v0, off, s[16:19], 0
    buffer_load_dword v2, off, s[12:15], 0
    buffer_load_dword v3, off, s[12:15], 0 offset:16
;! out v2 = 0..128
;! out v3 = 0..64

; The wave's offset, less itself, moves a plain buffer by nothing.
;! test a-buffer-that-met-the-wave-offset
;! memory data = 5 6 7 8
;! buffer s[16:19] = data
    s_add_u32 s20, s3, 8
    s_sub_u32 s20, s20, s3
    buffer_load_dword v2, off, s[16:19], s20
;! out v2 = 7

;! test indexed
;! fault scratch memory
    buffer_store_dword v1, v0, s[12:15], s3 idxen
