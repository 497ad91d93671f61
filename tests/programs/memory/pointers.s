; Global, flat and scratch accesses.
;! memory data = 0x03020100 0x07060504 0x0b0a0908 0x0f0e0d0c
;! pointer s[8:9] = data

; Region 0 starts at 0x200000000, so a negative offset borrows from the high dword.
;! test global
;! without storageBuffer8BitAccess storageBuffer16BitAccess
;! in v[2:3] = 0x200000010L 0xffff000200000011L
    global_load_dwordx2 v[4:5], v[2:3], off offset:-12
    global_store_byte v0, v0, s[8:9] offset:1
    global_load_dword_addtid v6, s[8:9] offset:8
;! out v[4:6] = 0x07060504 0x0b0a0908 0x0b0a0908  0x08070605 0x0c0b0a09 0x0f0e0d0c
;! expect data = 0x03010000 0x07060504 0x0b0a0908 0x0f0e0d0c

; Each lane reaches other memory through one instruction.
;! test apertures
;! lds 512
;! reg COMPUTE_PGM_RSRC2.SCRATCH_EN = 1
;! reg COMPUTE_TMPRING_SIZE.WAVESIZE = 1
;! in v4 = 10 20 30
    s_mov_b64 s[12:13], src_shared_base
    s_mov_b64 s[14:15], src_private_base
    v_mov_b32 v2, 8
    v_mov_b32 v3, s9
    v_writelane_b32 v3, s13, 1
    v_writelane_b32 v3, s15, 2
    flat_store_dword v[2:3], v4
    flat_atomic_add v5, v[2:3], v4 glc
    flat_load_dword v6, v[2:3]
    ds_read_b32 v7, v2
    scratch_load_dword v8, v2, off
;! out v[5:8] = 10 20 ? ?  20 40 40 ?  30 60 ? 60
;! expect data = 0x03020100 0x07060504 20 0x0f0e0d0c

; Lanes that one invocation carries each have their own scratch. Past its end, reads give zero.
;! test scratch
;! sizes 4 16
;! force packed
;! reg COMPUTE_PGM_RSRC2.SCRATCH_EN = 1
;! reg COMPUTE_TMPRING_SIZE.WAVESIZE = 1
;! in v[1:2] = 4 32
;! threads 32
    scratch_store_dword v1, v0, off
    scratch_store_byte v1, v2, off offset:3
    scratch_store_dword v2, v1, off
    scratch_load_ubyte v3, v1, off
    scratch_load_ushort v4, v1, off offset:2
    scratch_load_dword v5, v2, off
;! out v3 = 0..32
;! out v[4:5] = 0x2000 0

; The index comes from the GPU, and has no bound.
;! test scalar-table
;! without bufferDeviceAddress
;! in v1 = 8
    v_readfirstlane_b32 s10, v1
    s_load_dwordx2 s[12:13], s[8:9], s10
;! out s[12:13] = 0x0b0a0908 0x0f0e0d0c

; The shader stores a V# of the last two dwords, and then uses it.
;! test own-descriptor
;! memory list = 0*4
;! pointer s[12:13] = list
;! in v[2:5] = 0x200000008L 8 0x31016fac
    v_mov_b32 v1, 0
    global_store_dwordx4 v1, v[2:5], s[12:13]
    s_waitcnt_vscnt null, 0
    s_dcache_inv
    s_load_dwordx4 s[16:19], s[12:13], 0
    s_waitcnt 0
    buffer_load_dword v6, off, s[16:19], 0 offset:4
;! out v6 = 0x0f0e0d0c

; A list is walked to its null end, by a loop with two entries. Lavapipe runs a uniform load even where no lane wants it.
;! test a-null-pointer-that-is-never-followed
;! sizes 4 8 16
;! memory list = 0x00100010 2 5 0  0x00100020 2 7 0  0 0 11 0
;! pointer s[12:13] = list
;! in s20 = 1
;! in v1 = 0 1
    s_mov_b32 s21, 0
    v_mov_b32 v2, 0
    s_cmp_eq_u32 s20, 0
    s_cbranch_scc1 odd
even:
    s_load_dwordx4 s[12:15], s[12:13], 0
    s_waitcnt lgkmcnt(0)
    s_add_u32 s21, s21, s14
    s_cmp_eq_u64 s[12:13], 0
    s_cbranch_scc1 done
odd:
    v_cmp_ne_u32 vcc_lo, 0, v1
    s_and_saveexec_b32 s22, vcc_lo
    v_mov_b32 v3, 0
    global_load_dword v3, v3, s[12:13] offset:8
    s_waitcnt vmcnt(0)
    v_add_nc_u32 v2, v2, v3
    s_mov_b32 exec_lo, s22
    s_load_dwordx4 s[12:15], s[12:13], 0
    s_waitcnt lgkmcnt(0)
    s_add_u32 s21, s21, s14
    s_cmp_eq_u64 s[12:13], 0
    s_cbranch_scc0 even
done:
;! out s21 = 23
;! out v2 = 0 7
