; A shader that writes a V# and then loads it must get the new one.
;! threads 1
;! generic
;! memory old = 1
;! memory new = 2
;! memory descriptors = 0 2 4 0x31016fac
;! buffer s[8:11] = descriptors
    v_mov_b32 v1, 0x100000

;! test through-a-descriptor
    buffer_store_dword v1, off, s[8:11], 0
    s_waitcnt_vscnt null, 0
    s_buffer_load_dwordx4 s[12:15], s[8:11], 0
    s_waitcnt lgkmcnt(0)
    buffer_load_dword v2, off, s[12:15], 0
;! out v2 = 2

;! test through-a-pointer
;! pointer s[16:17] = descriptors
    global_store_dword v0, v1, s[16:17]
    s_waitcnt_vscnt null, 0
    s_load_dwordx4 s[12:15], s[16:17], 0
    s_waitcnt lgkmcnt(0)
    buffer_load_dword v2, off, s[12:15], 0
;! out v2 = 2

;! test before-and-after-an-atomic
    s_buffer_load_dwordx4 s[12:15], s[8:11], 0
    s_waitcnt lgkmcnt(0)
    buffer_load_dword v3, off, s[12:15], 0
    buffer_atomic_swap v1, off, s[8:11], 0 glc
    s_waitcnt vmcnt(0)
    s_dcache_inv
    s_buffer_load_dwordx4 s[12:15], s[8:11], 0
    s_waitcnt lgkmcnt(0)
    buffer_load_dword v2, off, s[12:15], 0
;! out v3 = 1
;! out v2 = 2

; The write goes elsewhere, so the V# stays planned and no page table is needed.
;! test not-rewritten
;! without bufferDeviceAddress
;! buffer s[16:19] = new
    buffer_store_dword v1, off, s[16:19], 0
    s_waitcnt_vscnt null, 0
    s_dcache_inv
    s_buffer_load_dwordx4 s[12:15], s[8:11], 0
    s_waitcnt lgkmcnt(0)
    buffer_load_dword v2, off, s[12:15], 0
;! out v2 = 1
