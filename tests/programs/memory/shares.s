; LDS and GDS.

; Past the end, reads give zero and writes are dropped. The instruction's offset may undo a negative address.
;! test out-of-range
;! lds 1024
;! in v1 = -4 1012 1016 0x10000
;! in v[2:3] = 1 2  3 4  5 6  7 8
    v_and_b32 v1, -4, v1
    ds_write_b32 v1, v2 offset:8
    s_waitcnt 0
    s_barrier
    ds_read_b32 v4, v1 offset:8
    ds_read2_b32 v[5:6], v1 offset0:2 offset1:3
    ds_add_rtn_u32 v7, v1, v3 offset:8
;! out v[4:7] = 1 1 ? 1  3 3 0 3  0*8

;! test narrow-and-unaligned
;! lds 512
;! in v1 = 1 9
;! in v[2:3] = 0xa3a2a1a0 0xa7a6a5a4  0xb3b2b1b0 0xb7b6b5b4
;! in v5 = 0x11112222
    ds_write_b64 v1, v[2:3]
    ds_write_b8_d16_hi v0, v2 offset:32
    s_waitcnt 0
    s_barrier
    ds_read_b32 v4, v0 offset:6
    ds_read_i8_d16_hi v5, v1 offset:1
    v_mov_b32 v6, 32
    ds_read_u16 v6, v6
;! out v[4:6] = 0xb0a7a6a5 0xffa12222 0xb2a2  0xb1b0a7a6 0xffb12222 0xb2a2

; A compare and store has the value to compare first.
;! test atomics
;! lds 512
;! in v[1:4] = 16 5 9 0x80000003
    ds_write2_b32 v1, v2, v3 offset1:1
    ds_cmpst_rtn_b32 v5, v1, v2, v3
    ds_rsub_rtn_u32 v6, v1, v1
    ds_wrap_rtn_b32 v7, v1, v3, v2
    ds_mskor_rtn_b32 v8, v1, v2, v1
    ds_condxchg32_rtn_b64 v[9:10], v1, v[3:4]
    ds_wrxchg2_rtn_b32 v[11:12], v1, v2, v2 offset0:1
;! out v[5:12] = 5 9 7 12 24 9 3 24

;! test wide-atomics
;! lds 512
;! groups 3
;! threads 4
;! in v[1:3] = 8 0x80000000L
    ds_write_b64 v1, v[2:3]
    s_waitcnt 0
    s_barrier
    ds_add_u64 v1, v[2:3]
    s_waitcnt 0
    s_barrier
    ds_read_b64 v[4:5], v1
;! out v[4:5] = 0x280000000L

; More than lavapipe has. Each group has its own, and a wave's lanes meet there without a barrier.
;! test larger-than-the-host
;! lds 65536
;! groups 2
;! threads 4
;! sizes 4 16
    v_lshlrev_b32 v1, 2, v0
    v_lshl_add_u32 v2, s2, 4, v0
    ds_write_b32 v1, v2 offset:65520
    v_xor_b32 v1, 12, v1
    ds_read_b32 v3, v1 offset:65520
;! out v3 = 3 2 1 0 19 18 17 16

;! test second-address
;! target gfx1013
;! lds 512
;! in v[1:4] = 16 5 9 0xfffe0014
    ds_write2_b32 v1, v2, v3 offset1:1
    ds_add_src2_u32 v1 offset:1
    ds_rsub_src2_u32 v4 offset:0x8000
    ds_read_b64 v[5:6], v1
;! out v[5:6] = 14 5

; M0 holds the window's base and size.
;! test gds
;! in v[1:2] = 0 7  4 8  8 9
    s_mov_b32 m0, 0x1000008
    ds_write_b32 v1, v2 gds
    s_mov_b32 m0, 0x1000100
    ds_read_b32 v3, v1 gds
;! out v3 = 7 8 0

;! test counters
;! threads 8
;! sizes 4 16
;! in exec_lo = 0x6e
;! in v[1:4] = 9*4
    s_mov_b32 m0, 0x1000010
    ds_append v1 offset:4 gds
    ds_append v2 offset:4 gds
    ds_consume v3 offset:4 gds
    ds_ordered_count v4, v0 offset:4 gds
    ds_append v1 offset:4 gds
;! out v1 = 9 6 6 6 9 6 6 9
;! out v2 = 9 5 5 5 9 5 5 9
;! out v3 = 9 10 10 10 9 10 10 9
;! out v4 = 9 5 5 5 9 5 5 9

;! test wave-sync
;! refuse global wave sync
    ds_gws_sema_v gds

; LLVM pairs accesses to packed records too.
;! test unaligned-pairs
;! lds 512
;! in v[1:3] = 3 0xa3a2a1a0 0xa7a6a5a4
    ds_write2_b32 v1, v2, v3 offset1:1
    ds_read_b32 v4, v0 offset:4
    ds_read2_b32 v[5:6], v1 offset0:1
;! out v[4:6] = 0xa4a3a2a1 0xa7a6a5a4 0xa3a2a1a0
