; Lanes of one wave that meet in memory with no barrier.
;! lds 2048
;! sizes 4 8
;! force packed
    v_lshlrev_b32 v7, 2, v0

; Each step reads what another lane is about to overwrite.
;! test scan-in-place
;! wave 64
;! threads 64
;! form lane
    v_mov_b32 v1, v0
    ds_write_b32 v7, v1
    s_mov_b32 s8, 4
step:
    v_cmpx_le_u32 s8, v7
    s_cbranch_execz skip
    v_subrev_nc_u32 v2, s8, v7
    ds_read_b32 v2, v2
    v_add_nc_u32 v1, v1, v2
    ds_write_b32 v7, v1
skip:
    s_mov_b64 exec, -1
    s_lshl_b32 s8, s8, 1
    s_cmp_lt_u32 s8, 256
    s_cbranch_scc1 step
;! out v1 = 0 1 3 6 10 15 21 28 36 45 55 66 78 91 105 120 136 153 171 190 210 231 253 276 300 325 351 378 406 \
;!     435 465 496 528 561 595 630 666 703 741 780 820 861 903 946 990 1035 1081 1128 1176 1225 1275 1326 \
;!     1378 1431 1485 1540 1596 1653 1711 1770 1830 1891 1953 2016

;! test later-write-wins
;! threads 32
    ds_write_b32 v7, v0
    v_xor_b32 v2, 124, v7
    v_add_nc_u32 v3, 100, v0
    ds_write_b32 v2, v3
    s_barrier
    ds_read_b32 v1, v7
;! out v1 = 131 130 129 128 127 126 125 124 123 122 121 120 119 118 117 116 115 114 113 112 111 110 109 108 107 \
;!     106 105 104 103 102 101 100

; Only the second wave does it, so a barrier of the workgroup cannot order it.
;! test in-one-wave-of-two
;! threads 64
    v_mov_b32 v1, 0
    v_cmp_lt_u32 vcc_lo, 31, v0
    s_cbranch_vccz done
    ds_write_b32 v7, v0
    v_xor_b32 v2, 124, v7
    ds_read_b32 v1, v2
done:
;! out v1 = 0*32 63 62 61 60 59 58 57 56 55 54 53 52 51 50 49 48 47 46 45 44 43 42 41 40 39 38 37 36 35 34 33 32

; Lanes go round different numbers of times, and each keeps to its own dwords.
;! test strided-loop
;! threads 64
;! form lane
    v_mov_b32 v2, v0
    v_mov_b32 v1, 0
again:
    v_lshlrev_b32 v3, 2, v2
    ds_write_b32 v3, v2
    ds_read_b32 v4, v3
    v_add_nc_u32 v1, v1, v4
    v_add_nc_u32 v2, 64, v2
    v_cmpx_gt_u32 130, v2
    s_cbranch_execnz again
;! out v1 = 192 195 68 70 72 74 76 78 80 82 84 86 88 90 92 94 96 98 100 102 104 106 108 110 112 114 116 118 120 \
;!     122 124 126 128 130 132 134 136 138 140 142 144 146 148 150 152 154 156 158 160 162 164 166 168 170 \
;!     172 174 176 178 180 182 184 186 188 190

;! test coherent-buffer
;! threads 32
;! memory data = 0*32
;! buffer s[8:11] = data
    buffer_store_dword v0, v7, s[8:11], 0 offen
    v_xor_b32 v2, 124, v7
    buffer_load_dword v1, v2, s[8:11], 0 offen glc
;! out v1 = 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0

;! test buffer-after-fence
;! threads 32
;! memory data = 0*32
;! buffer s[8:11] = data
    buffer_store_dword v0, v7, s[8:11], 0 offen
    s_waitcnt_vscnt null, 0
    v_xor_b32 v2, 124, v7
    buffer_load_dword v1, v2, s[8:11], 0 offen
;! out v1 = 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0
