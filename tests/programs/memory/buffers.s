; Buffer addressing and range checks. Each byte of `data` holds its own offset.
;! generic
;! gpu-descriptors
;! without robustBufferAccess2 nullDescriptor storageBuffer8BitAccess storageBuffer16BitAccess
;! memory data = 0x03020100 0x07060504 0x0b0a0908 0x0f0e0d0c 0x13121110 0x17161514 0x1b1a1918 0x1f1e1d1c
;! buffer s[8:11] = data

; Each dword of a vector is checked by itself, and a negative offset is out of range even where the binding starts
; before the base.
;! test raw-ends
;! in v1 = 0 1 -1
    s_add_u32 s8, s8, 4
    s_mov_b32 s10, 26
    v_lshlrev_b32 v1, 4, v1
    buffer_load_dwordx4 v[4:7], v1, s[8:11], 0 offen
    buffer_load_dword v8, v1, s[8:11], 0 offen offset:12
    buffer_load_ushort v9, v1, s[8:11], 0 offen offset:8
;! out v[4:7] = 0x07060504 0x0b0a0908 0x0f0e0d0c 0x13121110  0x17161514 0x1b1a1918 0 0  0 0 0 0
;! out v8 = 0x13121110 0 0
;! out v9 = 0x0d0c 0x1d1c 0

; An access that starts below the base is out of range as a whole.
;! test negative
;! in v1 = -4 -2
    buffer_load_dwordx2 v[2:3], v1, s[8:11], 0 offen
    buffer_store_dwordx3 v[0:2], v1, s[8:11], 0 offen
;! out v[2:3] = 0 0
;! expect data = 0x03020100 0x07060504 ?*6

; An index whose product with the stride wraps is still out of range.
;! test large-index
;! in v1 = 1 2 0x10000000 0x10000001 -1
    s_or_b32 s9, s9, 0x100000
    s_mov_b32 s10, 2
    s_mov_b32 s11, 0x1014fac
    buffer_load_dwordx2 v[2:3], v1, s[8:11], 0 idxen offset:8
;! out v[2:3] = 0x1b1a1918 0x1f1e1d1c 0*8

;! test unaligned-loads
;! in v1 = 0 1 2 3
    buffer_load_dwordx2 v[2:3], v1, s[8:11], 0 offen offset:4
    buffer_load_ushort v4, v1, s[8:11], 0 offen
;! out v[2:3] = 0x07060504 0x0b0a0908  0x08070605 0x0c0b0a09  0x09080706 0x0d0c0b0a  0x0a090807 0x0e0d0c0b
;! out v4 = 0x0100 0x0201 0x0302 0x0403

; Neighbouring lanes write parts of one dword.
;! test unaligned-stores
;! in v1 = 1 9
;! in v[2:3] = 0xa3a2a1a0 0xa7a6a5a4  0xb3b2b1b0 0xb7b6b5b4
    buffer_store_dwordx2 v[2:3], v1, s[8:11], 0 offen
    buffer_store_short_d16_hi v2, v1, s[8:11], 18 offen
    buffer_store_byte v3, v0, s[8:11], 0 offen offset:30
;! expect data = 0xa2a1a000 0xa6a5a4a3 0xb2b1b0a7 0xb6b5b4b3 0xa21211b7 0x171615a3 0xb21a1918 0xb4a41db3

;! test halves
;! memory signed = 0xfe80817f
;! buffer s[12:15] = signed
;! in v[2:5] = 0x11112222*4
    buffer_load_sbyte_d16 v2, off, s[12:15], 0 offset:1
    buffer_load_sbyte_d16_hi v3, off, s[12:15], 0 offset:2
    buffer_load_ubyte_d16_hi v4, off, s[12:15], 0 offset:3
    buffer_load_short_d16 v5, off, s[12:15], 0 offset:2
    buffer_load_sshort v6, off, s[12:15], 0
;! out v[2:6] = 0x1111ff81 0xff802222 0x00fe2222 0x1111fe80 0xffff817f

; A V# with the invalid format is unbound, but not to scalar loads. A V# of zeros is unbound to all.
;! test unbound
    s_and_b32 s11, s11, 0xfff80fff
    s_mov_b64 s[12:13], 0
    s_mov_b64 s[14:15], 0
    buffer_load_dword v1, off, s[8:11], 0 offset:4
    buffer_store_dword v0, off, s[8:11], 0 offset:8
    buffer_load_format_xyzw v[4:7], v0, s[12:15], 0 idxen
    s_buffer_load_dword s16, s[8:11], 4
    s_buffer_load_dword s17, s[12:15], 4
;! out v1 = 0
;! out v[4:7] = 0*4
;! out s[16:17] = 0x07060504 0
;! expect data = 0x03020100 0x07060504 0x0b0a0908 ?*5

; Scalar loads round the base and the offset down separately, and end at records times stride.
;! test scalar
;! in s20 = 7
    s_add_u32 s8, s8, 7
    s_or_b32 s9, s9, 0x40000
    s_mov_b32 s10, 3
    s_buffer_load_dwordx4 s[12:15], s[8:11], s20
;! out s[12:15] = 0x0b0a0908 0x0f0e0d0c 0 0

; Out of range, only the selector for 1 gives anything. The second V# is z, 1, x, w of two components.
;! test selectors
;! in v1 = 1 2
    s_or_b32 s9, s9, 0x40000
    s_mov_b32 s10, 2
    s_mov_b32 s11, 0x1bf0e
    buffer_load_format_xyzw v[4:7], v1, s[8:11], 0 idxen
    tbuffer_load_format_xyzw v[8:11], v1, s[8:11], 0 format:[BUF_FMT_8_8_UINT] idxen offset:2
;! out v[4:7] = 0 1 0x0504 1  0 1 0 0
;! out v[8:11] = 6 7 0 0  0*4

; A store undoes the selectors (z, y, x, w), and writes zeros for components that the instruction lacks.
;! test store-selectors
;! in v[2:3] = 0xaa 0xbb
    s_mov_b32 s11, 0x3003cf2e
    buffer_store_format_xy v[2:3], off, s[8:11], 0 offset:4
;! expect data = 0x03020100 0x00aabb00 0x0b0a0908 ?*5

; D16 components are f16 or 16-bit integers, two to a register.
;! test d16-formats
;! memory floats = 1.5 -2.0 1e9 0
;! buffer s[12:15] = floats
;! in v[2:5] = 0x11112222 0x11112222 0x38003c00 0xfffe0005
    s_mov_b32 s15, 0x3004afac
    buffer_load_format_d16_xyz v[2:3], off, s[12:15], 0
    tbuffer_store_format_d16_xy v4, off, s[8:11], 0 format:[BUF_FMT_8_8_UNORM]
    tbuffer_store_format_d16_xy v5, off, s[8:11], 0 format:[BUF_FMT_32_32_SINT] offset:4
;! out v[2:3] = 0xc0003e00 0x11117bff
;! expect data = 0x030280ff 5 -2 ?*5

; Two V#s of the same bytes see each other's writes.
;! test aliasing
;! in v1 = 77
    s_mov_b64 s[12:13], s[8:9]
    s_mov_b64 s[14:15], s[10:11]
    s_add_u32 s12, s12, 16
    buffer_load_dword v2, off, s[12:15], 0
    buffer_store_dword v1, off, s[8:11], 0 offset:16
    buffer_load_dword v3, off, s[12:15], 0
;! out v[2:3] = 0x13121110 77

;! test load-to-lds
;! lds 512
;! threads 2
    s_mov_b32 m0, 64
    v_lshlrev_b32 v1, 2, v0
    buffer_load_ubyte v0, s[8:11], 0 offen offset:4 lds
    s_waitcnt 0
    ds_read_b32 v2, v1 offset:68
;! out v2 = 4 5

; A branch or a select on user state chooses the V#.
;! test chosen-by-branch
;! memory other = 100 200
;! buffer s[12:15] = other
;! in s20 = 1
    s_mov_b64 s[16:17], s[8:9]
    s_mov_b64 s[18:19], s[10:11]
    s_cmp_eq_u32 s20, 0
    s_cbranch_scc1 chosen
    s_mov_b64 s[16:17], s[12:13]
    s_mov_b64 s[18:19], s[14:15]
chosen:
    buffer_load_dword v1, off, s[16:19], 0 offset:4
    s_cselect_b64 s[16:17], s[12:13], s[8:9]
    buffer_load_dword v2, off, s[16:19], 0 offset:4
;! out v[1:2] = 200 0x07060504

; A scalar load stays ahead of a store to its bytes, though it is used only in a later block.
;! test overwritten-scalar
;! in v1 = 77
;! in s20 = 1
    s_buffer_load_dword s12, s[8:11], 4
    s_waitcnt 0
    buffer_store_dword v1, off, s[8:11], 0 offset:4
    s_cmp_eq_u32 s20, 0
    s_cbranch_scc1 skipped
    v_mov_b32 v1, s12
    buffer_store_dword v1, off, s[8:11], 0 offset:8
skipped:
;! expect data = 0x03020100 77 0x07060504 ?*5
