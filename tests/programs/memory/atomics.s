; Each lane has its own cell, unless the test counts.
;! memory cells = 5 5 0 -1
;! buffer s[8:11] = cells
;! pointer s[12:13] = cells
    v_lshlrev_b32 v1, 2, v0

;! test wrapping
;! generic
;! gpu-descriptors
;! in v[2:4] = 5 9 4  6 3 9  0 7 7  -1 1 0
    buffer_atomic_inc v2, v1, s[8:11], 0 offen glc
    global_atomic_dec v3, v1, v3, s[12:13] glc
    buffer_atomic_csub v4, v1, s[8:11], 0 offen glc
;! out v[2:4] = 5 0 9  5 6 3  0 0 7  -1 0 1
;! expect cells = 5 0 0 1

; A NaN gives way to the other operand, and the zeros are equal to a compare.
;! test floats
;! memory floats = 1.0 nan -2.0 0.0
;! buffer s[16:19] = floats
;! in v[2:5] = nan 0.5 9.0 1.0  3.0 4.0 9.0 nan  -3.0 -5.0 9.0 -3.0  1.0 -1.0 9.0 -0.0
    buffer_atomic_fmin v2, v1, s[16:19], 0 offen
    buffer_atomic_fmax v3, v1, s[16:19], 0 offen glc
    buffer_atomic_fcmpswap v[4:5], v1, s[16:19], 0 offen glc
;! out v[3:4] = 1.0 1.0  3.0 4.0  -3.0 -3.0  0.0 0.0
;! expect floats = 9.0 4.0 9.0 9.0

;! test wide
;! generic
;! memory wide = 0xffffffffL 1.5d
;! buffer s[16:19] = wide
;! pointer s[20:21] = wide
;! threads 40
;! in v[2:5] = 0x100000001L 2.5d
    v_mov_b32 v1, 0
    buffer_atomic_add_x2 v[2:3], off, s[16:19], 0
    global_atomic_fmax_x2 v1, v[4:5], s[20:21] offset:8
;! expect wide = 0x2900000027L 2.5d

; Loops of compare and swap lose no update when all lanes meet in one cell.
;! test contended
;! sizes 4 16
;! threads 96
;! lds 512
;! in v[2:4] = 1000 0.5 0
    ds_write_b32 v4, v4
    s_waitcnt 0
    s_barrier
    buffer_atomic_inc v2, off, s[8:11], 0
    ds_add_f32 v4, v3
    s_waitcnt 0
    s_barrier
    ds_read_b32 v5, v4
;! out v5 = 48.0
;! expect cells = 101 5 0 -1

; An atomic out of range returns zero.
;! test out-of-range
;! without robustBufferAccess2
;! in v2 = 1*4
    s_mov_b32 s10, 6
    buffer_atomic_add v2, v1, s[8:11], 0 offen glc
;! out v2 = 5 0 0 0
;! expect cells = 6 5 0 -1

; Scalar stores and atomics happen once a wave, whatever EXEC holds.
;! test scalar
;! target gfx1013
;! threads 64
;! sizes 4 16
;! in exec_lo = 0
    s_mov_b32 s16, 10
    s_mov_b32 s17, 3
    s_buffer_atomic_add s16, s[8:11], 0
    s_atomic_sub s16, s[12:13], 4
    s_store_dword s17, s[12:13], 8
    s_atomic_umax s17, s[12:13], 12 glc
;! out s17 = -1
;! expect cells = 25 -15 3 -1
