; Where GCN 2 differs from RDNA2.
;! target gfx700
;! wave 64

; An LDS access at or past M0 is out of range: a store is dropped, and a load gives 0.
;! test m0-limits-lds
;! lds 512
;! in v1 = 0 4 8 12
;! in v2 = 10 11 12 13
    s_mov_b32 m0, -1
    v_mov_b32 v3, 7
    ds_write_b32 v1, v3
    s_mov_b32 m0, 8
    ds_write_b32 v1, v2
    ds_read_b32 v4, v1
    s_waitcnt lgkmcnt(0)
    s_mov_b32 m0, -1
    ds_read_b32 v5, v1
    s_waitcnt lgkmcnt(0)
;! out v4 = 10 11 0 0
;! out v5 = 10 11 7 7

;! test a-half-clears-the-rest-of-its-register
;! in v1 = 1.5
;! in v2 = 0xaaaabbbb
    v_cvt_f16_f32 v2, v1
;! out v2 = 1.5h

;! test the-branch-stack-is-refused
;! refuse branch stack
    s_cbranch_join s4

; Number format 6 has no zero: a byte x stands for (2x + 1) / 255.
;! test snorm-ogl
;! generic
;! gpu-descriptors
;! memory source = 0x807fff00
;! memory target = 0
;! pointer s[8:9] = source
;! pointer s[12:13] = target
;! in v[8:11] = 1.0 -1.0 0.2 -0.6
    s_mov_b32 s10, 4
    s_mov_b32 s11, 0x56fac
    s_mov_b64 s[14:15], s[10:11]
    buffer_load_format_xyzw v[4:7], off, s[8:11], 0
    buffer_store_format_xyzw v[8:11], off, s[12:15], 0
    s_waitcnt vmcnt(0)
;! out v[4:7] = 0x3b808081 0xbb808081 1.0 -1.0
;! expect target = 0xb319807f
