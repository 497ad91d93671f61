s_load_dwordx4 s[8:11], s[4:5], null                                     ; 0000: f4080202 fa000000
v_lshl_or_b32 v13, s6, 6, v0                                             ; 0008: d76f000d 04010c06
v_mul_u32_u24_e32 v7, 5, v0                                              ; 0010: 160e0085
v_mad_u32_u24 v8, v0, 5, 2                                               ; 0014: d5430008 02090b00
v_mul_u32_u24_e32 v9, 19, v0                                             ; 001c: 16120093
s_add_u32 s0, s0, s7                                                     ; 0020: 80000700
s_addc_u32 s1, s1, 0                                                     ; 0024: 82018001
v_and_b32_e32 v7, 63, v7                                                 ; 0028: 360e0ebf
v_and_b32_e32 v8, 63, v8                                                 ; 002c: 361010bf
v_mad_u32_u24 v0, v0, 5, 1                                               ; 0030: d5430000 02050b00
v_mul_u32_u24_e32 v7, 19, v7                                             ; 0038: 160e0e93
v_and_b32_e32 v0, 63, v0                                                 ; 003c: 360000bf
v_mul_u32_u24_e32 v0, 19, v0                                             ; 0040: 16000093
s_waitcnt lgkmcnt(0)                                                     ; 0044: bf8cc07f
v_mad_u64_u32 v[1:2], null, v13, 19, s[8:9]                              ; 0048: d5767d01 0021270d
s_clause 0x2                                                             ; 0050: bfa10002
global_load_ubyte v5, v[1:2], off offset:18                              ; 0054: dc208012 057d0001
global_load_ushort v6, v[1:2], off offset:16                             ; 005c: dc288010 067d0001
global_load_dwordx4 v[1:4], v[1:2], off                                  ; 0064: dc388000 017d0001
s_waitcnt vmcnt(2)                                                       ; 006c: bf8c3f72
ds_write_b8 v9, v5 offset:18                                             ; 0070: d8780012 00000509
s_waitcnt vmcnt(1)                                                       ; 0078: bf8c3f71
ds_write_b16 v9, v6 offset:16                                            ; 007c: d87c0010 00000609
s_waitcnt vmcnt(0)                                                       ; 0084: bf8c3f70
ds_write2_b64 v9, v[1:2], v[3:4] offset1:1                               ; 0088: d9380100 00030109
v_mul_u32_u24_e32 v9, 19, v8                                             ; 0090: 16121093
s_waitcnt lgkmcnt(0)                                                     ; 0094: bf8cc07f
s_barrier                                                                ; 0098: bf8a0000
buffer_gl0_inv                                                           ; 009c: e1c40000 00000000
ds_read_b128 v[1:4], v7                                                  ; 00a4: dbfc0000 01000007
ds_read_b32 v5, v9 offset:15                                             ; 00ac: d8d8000f 05000009
ds_read_b32 v14, v7 offset:15                                            ; 00b4: d8d8000f 0e000007
s_waitcnt lgkmcnt(2)                                                     ; 00bc: bf8cc27f
buffer_store_dword v3, off, s[0:3], 0 offset:8                           ; 00c0: e0700008 80000300
buffer_store_dword v2, off, s[0:3], 0 offset:4                           ; 00c8: e0700004 80000200
buffer_store_dword v1, off, s[0:3], 0                                    ; 00d0: e0700000 80000100
buffer_load_ubyte v1, off, s[0:3], 0                                     ; 00d8: e0200000 80000100
s_waitcnt lgkmcnt(1)                                                     ; 00e0: bf8cc17f
buffer_store_dword v5, off, s[0:3], 0 offset:53                          ; 00e4: e0700035 80000500
buffer_load_ushort v15, off, s[0:3], 0 offset:55                         ; 00ec: e0280037 80000f00
ds_read2_b64 v[5:8], v0 offset1:1                                        ; 00f4: d9dc0100 05000000
ds_read2_b64 v[9:12], v9 offset1:1                                       ; 00fc: d9dc0100 09000009
ds_read_b32 v0, v0 offset:15                                             ; 0104: d8d8000f 00000000
s_waitcnt lgkmcnt(3)                                                     ; 010c: bf8cc37f
buffer_store_dword v14, off, s[0:3], 0 offset:15                         ; 0110: e070000f 80000e00
buffer_store_dword v4, off, s[0:3], 0 offset:12                          ; 0118: e070000c 80000400
s_waitcnt lgkmcnt(2)                                                     ; 0120: bf8cc27f
buffer_store_dword v6, off, s[0:3], 0 offset:23                          ; 0124: e0700017 80000600
s_waitcnt lgkmcnt(1)                                                     ; 012c: bf8cc17f
buffer_store_dword v10, off, s[0:3], 0 offset:42                         ; 0130: e070002a 80000a00
buffer_store_dword v12, off, s[0:3], 0 offset:50                         ; 0138: e0700032 80000c00
buffer_store_dword v11, off, s[0:3], 0 offset:46                         ; 0140: e070002e 80000b00
buffer_store_dword v5, off, s[0:3], 0 offset:19                          ; 0148: e0700013 80000500
buffer_load_ubyte v5, off, s[0:3], 0 offset:19                           ; 0150: e0200013 80000500
buffer_store_dword v9, off, s[0:3], 0 offset:38                          ; 0158: e0700026 80000900
buffer_load_ubyte v9, off, s[0:3], 0 offset:38                           ; 0160: e0200026 80000900
s_waitcnt lgkmcnt(0)                                                     ; 0168: bf8cc07f
buffer_store_dword v0, off, s[0:3], 0 offset:34                          ; 016c: e0700022 80000000
buffer_store_dword v8, off, s[0:3], 0 offset:31                          ; 0174: e070001f 80000800
buffer_store_dword v7, off, s[0:3], 0 offset:27                          ; 017c: e070001b 80000700
s_waitcnt vmcnt(3)                                                       ; 0184: bf8c3f73
v_mul_lo_u16 v16, 0xab, v1                                               ; 0188: d7050010 000202ff 000000ab
s_waitcnt vmcnt(2)                                                       ; 0194: bf8c3f72
v_and_b32_e32 v15, 1, v15                                                ; 0198: 361e1e81
v_lshrrev_b16 v16, 9, v16                                                ; 019c: d7070010 00022089
v_and_b32_e32 v15, 0xffff, v15                                           ; 01a4: 361e1eff 0000ffff
v_mul_lo_u16 v16, v16, 3                                                 ; 01ac: d7050010 00010710
v_lshl_or_b32 v4, v15, 1, 0                                              ; 01b4: d76f0004 0201030f
v_sub_nc_u16 v1, v1, v16                                                 ; 01bc: d7040001 00022101
v_and_b32_e32 v0, 0xff, v1                                               ; 01c4: 360002ff 000000ff
buffer_load_ushort v1, v4, s[0:3], 0 offen offset:28                     ; 01cc: e028101c 80000104
s_waitcnt vmcnt(2)                                                       ; 01d4: bf8c3f72
v_mul_lo_u16 v4, 0xab, v5                                                ; 01d8: d7050004 00020aff 000000ab
v_mad_u32_u24 v0, v0, 19, 0                                              ; 01e4: d5430000 02012700
s_clause 0x1                                                             ; 01ec: bfa10001
buffer_load_dword v2, v0, s[0:3], 0 offen offset:1                       ; 01f0: e0301001 80000200
buffer_load_dword v3, v0, s[0:3], 0 offen offset:5                       ; 01f8: e0301005 80000300
v_lshrrev_b16 v4, 9, v4                                                  ; 0200: d7070004 00020889
v_mul_lo_u16 v4, v4, 3                                                   ; 0208: d7050004 00010704
v_sub_nc_u16 v4, v5, v4                                                  ; 0210: d7040004 00020905
s_waitcnt vmcnt(3)                                                       ; 0218: bf8c3f73
v_mul_lo_u16 v5, 0xab, v9                                                ; 021c: d7050005 000212ff 000000ab
v_and_b32_e32 v4, 0xff, v4                                               ; 0228: 360808ff 000000ff
v_lshrrev_b16 v5, 9, v5                                                  ; 0230: d7070005 00020a89
v_mad_u32_u24 v4, v4, 19, 0                                              ; 0238: d5430004 02012704
v_mul_lo_u16 v5, v5, 3                                                   ; 0240: d7050005 00010705
buffer_load_dword v6, v4, s[0:3], 0 offen offset:13                      ; 0248: e030100d 80000604
v_sub_nc_u16 v5, v9, v5                                                  ; 0250: d7040005 00020b09
v_and_b32_e32 v5, 0xff, v5                                               ; 0258: 360a0aff 000000ff
s_waitcnt vmcnt(3)                                                       ; 0260: bf8c3f73
v_bfe_i32 v1, v1, 0, 16                                                  ; 0264: d5490001 02410101
v_ashrrev_i32_e32 v7, 31, v1                                             ; 026c: 300e029f
s_waitcnt vmcnt(2)                                                       ; 0270: bf8c3f72
v_add_co_u32 v1, vcc_lo, v2, v1                                          ; 0274: d70f6a01 00020302
s_waitcnt vmcnt(1)                                                       ; 027c: bf8c3f71
v_add_co_ci_u32_e64 v2, null, v3, v7, vcc_lo                             ; 0280: d5287d02 01aa0f03
v_mad_u32_u24 v3, v5, 19, 0                                              ; 0288: d5430003 02012705
buffer_store_dword v1, v0, s[0:3], 0 offen offset:1                      ; 0290: e0701001 80000100
buffer_store_dword v2, v0, s[0:3], 0 offen offset:5                      ; 0298: e0701005 80000200
s_clause 0x1                                                             ; 02a0: bfa10001
buffer_load_dword v0, v3, s[0:3], 0 offen offset:1                       ; 02a4: e0301001 80000003
buffer_load_dword v1, v3, s[0:3], 0 offen offset:5                       ; 02ac: e0301005 80000103
s_waitcnt vmcnt(0)                                                       ; 02b4: bf8c3f70
v_alignbit_b32 v0, v1, v0, 20                                            ; 02b8: d54e0000 02520101
v_xor_b32_e32 v0, v6, v0                                                 ; 02c0: 3a000106
buffer_store_dword v0, v4, s[0:3], 0 offen offset:13                     ; 02c4: e070100d 80000004
buffer_load_dword v0, off, s[0:3], 0 offset:13                           ; 02cc: e030000d 80000000
v_mad_u64_u32 v[4:5], null, v13, 19, s[10:11]                            ; 02d4: d5767d04 0029270d
s_waitcnt vmcnt(0)                                                       ; 02dc: bf8c3f70
v_mul_hi_u32 v1, 0xaaaaaaab, v0                                          ; 02e0: d56a0001 000200ff aaaaaaab
v_lshrrev_b32_e32 v1, 1, v1                                              ; 02ec: 2c020281
v_lshl_add_u32 v1, v1, 1, v1                                             ; 02f0: d7460001 04050301
v_sub_nc_u32_e32 v0, v0, v1                                              ; 02f8: 4c000300
v_mad_u32_u24 v3, v0, 19, 0                                              ; 02fc: d5430003 02012700
s_clause 0x4                                                             ; 0304: bfa10004
buffer_load_dword v0, v3, s[0:3], 0 offen                                ; 0308: e0301000 80000003
buffer_load_dword v1, v3, s[0:3], 0 offen offset:4                       ; 0310: e0301004 80000103
buffer_load_dword v2, v3, s[0:3], 0 offen offset:8                       ; 0318: e0301008 80000203
buffer_load_dword v6, v3, s[0:3], 0 offen offset:15                      ; 0320: e030100f 80000603
buffer_load_dword v3, v3, s[0:3], 0 offen offset:12                      ; 0328: e030100c 80000303
s_waitcnt vmcnt(1)                                                       ; 0330: bf8c3f71
global_store_dword v[4:5], v6, off offset:15                             ; 0334: dc70800f 007d0604
s_waitcnt vmcnt(0)                                                       ; 033c: bf8c3f70
global_store_dwordx4 v[4:5], v[0:3], off                                 ; 0340: dc788000 007d0004
s_endpgm                                                                 ; 0348: bf810000
