s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[0:1], s3, 0                                                 ; 0004: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[0:1]                                          ; 000c: 85fe00c1
s_cbranch_execz 17                                                      ; 0010: bf880011
v_add_nc_u32_e32 v3, s8, v5                                             ; 0014: 4a060a08
v_cvt_f32_i32_e32 v3, v3                                                ; 0018: 7e060b03
v_mul_f32_e32 v4, 0x3b808081, v3                                        ; 001c: 100806ff 3b808081
v_add_nc_u32_e32 v3, s9, v8                                             ; 0024: 4a061009
v_cvt_f32_i32_e32 v5, v3                                                ; 0028: 7e0a0b03
v_mbcnt_lo_u32_b32 v3, -1, 0                                            ; 002c: d7650003 000100c1
v_mbcnt_hi_u32_b32 v3, -1, v3                                           ; 0034: d7660003 000206c1
s_bfe_u32 s0, s3, 0x40018                                               ; 003c: 9380ff03 00040018
v_lshl_add_u32 v3, s0, 6, v3                                            ; 0044: d7460003 040d0c00
v_lshlrev_b32_e32 v3, 4, v3                                             ; 004c: 34060684
ds_write_b64 v3, v[4:5]                                                 ; 0050: d9340000 00000403
s_waitcnt lgkmcnt(0)                                                    ; 0058: bf8cc07f
s_barrier                                                               ; 005c: bf8a0000
s_lshr_b32 s0, s3, 8                                                    ; 0060: 90008803
s_bfm_b64 s[4:5], s0, 0                                                 ; 0064: 92848000
s_bitcmp1_b32 s0, 6                                                     ; 0068: bf0d8600
s_cselect_b64 exec, -1, s[4:5]                                          ; 006c: 85fe04c1
s_cbranch_execz 387                                                     ; 0070: bf880183
v_lshlrev_b32_sdwa v3, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0074: 340600f9 04860682
ds_read_b64 v[4:5], v3                                                  ; 007c: d9d80000 04000003
s_mov_b32 s0, 0x41000000                                                ; 0084: be8003ff 41000000
v_cvt_f32_i32_e32 v2, v2                                                ; 008c: 7e040b02
s_mov_b32 s1, 0x3d800000                                                ; 0090: be8103ff 3d800000
s_waitcnt lgkmcnt(0)                                                    ; 0098: bf8cc07f
v_fma_f32 v3, 0.5, v5, -1.0                                             ; 009c: d54b0003 03ce0af0
v_fma_f32 v6, s1, v2, -1.0                                              ; 00a4: d54b0006 03ce0401
v_mbcnt_lo_u32_b32 v7, -1, 0                                            ; 00ac: d7650007 000100c1
v_mbcnt_hi_u32_b32 v7, -1, v7                                           ; 00b4: d7660007 00020ec1
s_bfe_u32 s4, s3, 0x40018                                               ; 00bc: 9384ff03 00040018
v_lshl_add_u32 v7, s4, 6, v7                                            ; 00c4: d7460007 041d0c04
v_lshlrev_b32_e32 v7, 4, v7                                             ; 00cc: 340e0e84
v_lshrrev_b32_e32 v8, 5, v7                                             ; 00d0: 2c100e85
v_and_b32_e32 v8, 15, v8                                                ; 00d4: 3610108f
v_xor_b32_e32 v8, v7, v8                                                ; 00d8: 3a101107
v_mul_u32_u24_e32 v8, 36, v8                                            ; 00dc: 161010a4
v_mov_b32_e32 v9, 0                                                     ; 00e0: 7e120280
v_mov_b32_e32 v10, 1.0                                                  ; 00e4: 7e1402f2
v_add_nc_u32_e32 v11, 0x400, v8                                         ; 00e8: 4a1610ff 00000400
ds_write2_b32 v11, v3, v6 offset1:1                                     ; 00f0: d8380100 0006030b
ds_write2_b32 v11, v9, v10 offset0:2 offset1:3                          ; 00f8: d8380302 000a090b
v_add_nc_u32_e32 v11, 0x410, v8                                         ; 0100: 4a1610ff 00000410
ds_write2_b32 v11, v4, v9 offset1:1                                     ; 0108: d8380100 0009040b
ds_write2_b32 v11, v9, v10 offset0:2 offset1:3                          ; 0110: d8380302 000a090b
v_mov_b32_e32 v11, 4                                                    ; 0118: 7e160284
ds_write_b8 v8, v11 offset:1056                                         ; 011c: d8780420 00000b08
v_fmaak_f32 v8, 0.5, v5, 0xbf700000                                     ; 0124: 5a100af0 bf700000
v_add_nc_u32_e32 v12, 1, v7                                             ; 012c: 4a180e81
v_lshrrev_b32_e32 v13, 5, v12                                           ; 0130: 2c1a1885
v_and_b32_e32 v13, 15, v13                                              ; 0134: 361a1a8f
v_xor_b32_e32 v12, v12, v13                                             ; 0138: 3a181b0c
v_mul_u32_u24_e32 v12, 36, v12                                          ; 013c: 161818a4
v_add_nc_u32_e32 v13, 0x400, v12                                        ; 0140: 4a1a18ff 00000400
ds_write2_b32 v13, v8, v6 offset1:1                                     ; 0148: d8380100 0006080d
ds_write2_b32 v13, v9, v10 offset0:2 offset1:3                          ; 0150: d8380302 000a090d
v_add_nc_u32_e32 v13, 0x410, v12                                        ; 0158: 4a1a18ff 00000410
ds_write2_b32 v13, v4, v9 offset1:1                                     ; 0160: d8380100 0009040d
ds_write2_b32 v13, v9, v10 offset0:2 offset1:3                          ; 0168: d8380302 000a090d
v_mov_b32_e32 v13, 6                                                    ; 0170: 7e1a0286
ds_write_b8 v12, v13 offset:1056                                        ; 0174: d8780420 00000d0c
v_fmaak_f32 v2, s1, v2, 0xbf700000                                      ; 017c: 5a040401 bf700000
v_add_nc_u32_e32 v12, 2, v7                                             ; 0184: 4a180e82
v_lshrrev_b32_e32 v14, 5, v12                                           ; 0188: 2c1c1885
v_and_b32_e32 v14, 15, v14                                              ; 018c: 361c1c8f
v_xor_b32_e32 v12, v12, v14                                             ; 0190: 3a181d0c
v_mul_u32_u24_e32 v12, 36, v12                                          ; 0194: 161818a4
v_add_nc_u32_e32 v14, 0x400, v12                                        ; 0198: 4a1c18ff 00000400
ds_write2_b32 v14, v3, v2 offset1:1                                     ; 01a0: d8380100 0002030e
ds_write2_b32 v14, v9, v10 offset0:2 offset1:3                          ; 01a8: d8380302 000a090e
v_add_nc_u32_e32 v3, 0x410, v12                                         ; 01b0: 4a0618ff 00000410
ds_write2_b32 v3, v4, v9 offset1:1                                      ; 01b8: d8380100 00090403
ds_write2_b32 v3, v9, v10 offset0:2 offset1:3                           ; 01c0: d8380302 000a0903
v_mov_b32_e32 v3, 5                                                     ; 01c8: 7e060285
ds_write_b8 v12, v3 offset:1056                                         ; 01cc: d8780420 0000030c
v_add_nc_u32_e32 v12, 3, v7                                             ; 01d4: 4a180e83
v_lshrrev_b32_e32 v14, 5, v12                                           ; 01d8: 2c1c1885
v_and_b32_e32 v14, 15, v14                                              ; 01dc: 361c1c8f
v_xor_b32_e32 v12, v12, v14                                             ; 01e0: 3a181d0c
v_mul_u32_u24_e32 v12, 36, v12                                          ; 01e4: 161818a4
v_add_nc_u32_e32 v14, 0x400, v12                                        ; 01e8: 4a1c18ff 00000400
ds_write2_b32 v14, v8, v2 offset1:1                                     ; 01f0: d8380100 0002080e
ds_write2_b32 v14, v9, v10 offset0:2 offset1:3                          ; 01f8: d8380302 000a090e
v_add_nc_u32_e32 v8, 0x410, v12                                         ; 0200: 4a1018ff 00000410
ds_write2_b32 v8, v4, v9 offset1:1                                      ; 0208: d8380100 00090408
ds_write2_b32 v8, v9, v10 offset0:2 offset1:3                           ; 0210: d8380302 000a0908
v_mov_b32_e32 v4, 7                                                     ; 0218: 7e080287
ds_write_b8 v12, v4 offset:1056                                         ; 021c: d8780420 0000040c
v_fma_f32 v8, s0, v5, 1.0                                               ; 0224: d54b0008 03ca0a00
v_fma_f32 v12, s1, v8, -1.0                                             ; 022c: d54b000c 03ce1001
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0234: 340000f9 05860682
ds_read_b32 v0, v0                                                      ; 023c: d8d80000 00000000
v_add_nc_u32_e32 v14, 4, v7                                             ; 0244: 4a1c0e84
v_lshrrev_b32_e32 v15, 5, v14                                           ; 0248: 2c1e1c85
v_and_b32_e32 v15, 15, v15                                              ; 024c: 361e1e8f
v_xor_b32_e32 v14, v14, v15                                             ; 0250: 3a1c1f0e
v_mul_u32_u24_e32 v14, 36, v14                                          ; 0254: 161c1ca4
v_add_nc_u32_e32 v15, 0x400, v14                                        ; 0258: 4a1e1cff 00000400
ds_write2_b32 v15, v12, v6 offset1:1                                    ; 0260: d8380100 00060c0f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 0268: d8380302 000a090f
v_add_nc_u32_e32 v15, 0x410, v14                                        ; 0270: 4a1e1cff 00000410
s_waitcnt lgkmcnt(2)                                                    ; 0278: bf8cc27f
ds_write2_b32 v15, v0, v9 offset1:1                                     ; 027c: d8380100 0009000f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 0284: d8380302 000a090f
ds_write_b8 v14, v11 offset:1056                                        ; 028c: d8780420 00000b0e
v_fmaak_f32 v8, s1, v8, 0xbf700000                                      ; 0294: 5a101001 bf700000
v_add_nc_u32_e32 v14, 5, v7                                             ; 029c: 4a1c0e85
v_lshrrev_b32_e32 v15, 5, v14                                           ; 02a0: 2c1e1c85
v_and_b32_e32 v15, 15, v15                                              ; 02a4: 361e1e8f
v_xor_b32_e32 v14, v14, v15                                             ; 02a8: 3a1c1f0e
v_mul_u32_u24_e32 v14, 36, v14                                          ; 02ac: 161c1ca4
v_add_nc_u32_e32 v15, 0x400, v14                                        ; 02b0: 4a1e1cff 00000400
ds_write2_b32 v15, v8, v6 offset1:1                                     ; 02b8: d8380100 0006080f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 02c0: d8380302 000a090f
v_add_nc_u32_e32 v15, 0x410, v14                                        ; 02c8: 4a1e1cff 00000410
ds_write2_b32 v15, v0, v9 offset1:1                                     ; 02d0: d8380100 0009000f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 02d8: d8380302 000a090f
ds_write_b8 v14, v13 offset:1056                                        ; 02e0: d8780420 00000d0e
v_add_nc_u32_e32 v14, 6, v7                                             ; 02e8: 4a1c0e86
v_lshrrev_b32_e32 v15, 5, v14                                           ; 02ec: 2c1e1c85
v_and_b32_e32 v15, 15, v15                                              ; 02f0: 361e1e8f
v_xor_b32_e32 v14, v14, v15                                             ; 02f4: 3a1c1f0e
v_mul_u32_u24_e32 v14, 36, v14                                          ; 02f8: 161c1ca4
v_add_nc_u32_e32 v15, 0x400, v14                                        ; 02fc: 4a1e1cff 00000400
ds_write2_b32 v15, v12, v2 offset1:1                                    ; 0304: d8380100 00020c0f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 030c: d8380302 000a090f
v_add_nc_u32_e32 v12, 0x410, v14                                        ; 0314: 4a181cff 00000410
ds_write2_b32 v12, v0, v9 offset1:1                                     ; 031c: d8380100 0009000c
ds_write2_b32 v12, v9, v10 offset0:2 offset1:3                          ; 0324: d8380302 000a090c
ds_write_b8 v14, v3 offset:1056                                         ; 032c: d8780420 0000030e
v_add_nc_u32_e32 v12, 7, v7                                             ; 0334: 4a180e87
v_lshrrev_b32_e32 v14, 5, v12                                           ; 0338: 2c1c1885
v_and_b32_e32 v14, 15, v14                                              ; 033c: 361c1c8f
v_xor_b32_e32 v12, v12, v14                                             ; 0340: 3a181d0c
v_mul_u32_u24_e32 v12, 36, v12                                          ; 0344: 161818a4
v_add_nc_u32_e32 v14, 0x400, v12                                        ; 0348: 4a1c18ff 00000400
ds_write2_b32 v14, v8, v2 offset1:1                                     ; 0350: d8380100 0002080e
ds_write2_b32 v14, v9, v10 offset0:2 offset1:3                          ; 0358: d8380302 000a090e
v_add_nc_u32_e32 v8, 0x410, v12                                         ; 0360: 4a1018ff 00000410
ds_write2_b32 v8, v0, v9 offset1:1                                      ; 0368: d8380100 00090008
ds_write2_b32 v8, v9, v10 offset0:2 offset1:3                           ; 0370: d8380302 000a0908
ds_write_b8 v12, v4 offset:1056                                         ; 0378: d8780420 0000040c
v_fma_f32 v0, s0, v5, 2.0                                               ; 0380: d54b0000 03d20a00
v_fma_f32 v8, s1, v0, -1.0                                              ; 0388: d54b0008 03ce0001
v_lshlrev_b32_sdwa v12, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0390: 341802f9 04860682
ds_read_b32 v12, v12                                                    ; 0398: d8d80000 0c00000c
v_add_nc_u32_e32 v14, 8, v7                                             ; 03a0: 4a1c0e88
v_lshrrev_b32_e32 v15, 5, v14                                           ; 03a4: 2c1e1c85
v_and_b32_e32 v15, 15, v15                                              ; 03a8: 361e1e8f
v_xor_b32_e32 v14, v14, v15                                             ; 03ac: 3a1c1f0e
v_mul_u32_u24_e32 v14, 36, v14                                          ; 03b0: 161c1ca4
v_add_nc_u32_e32 v15, 0x400, v14                                        ; 03b4: 4a1e1cff 00000400
ds_write2_b32 v15, v8, v6 offset1:1                                     ; 03bc: d8380100 0006080f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 03c4: d8380302 000a090f
v_add_nc_u32_e32 v15, 0x410, v14                                        ; 03cc: 4a1e1cff 00000410
s_waitcnt lgkmcnt(2)                                                    ; 03d4: bf8cc27f
ds_write2_b32 v15, v12, v9 offset1:1                                    ; 03d8: d8380100 00090c0f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 03e0: d8380302 000a090f
ds_write_b8 v14, v11 offset:1056                                        ; 03e8: d8780420 00000b0e
v_fmaak_f32 v0, s1, v0, 0xbf700000                                      ; 03f0: 5a000001 bf700000
v_add_nc_u32_e32 v14, 9, v7                                             ; 03f8: 4a1c0e89
v_lshrrev_b32_e32 v15, 5, v14                                           ; 03fc: 2c1e1c85
v_and_b32_e32 v15, 15, v15                                              ; 0400: 361e1e8f
v_xor_b32_e32 v14, v14, v15                                             ; 0404: 3a1c1f0e
v_mul_u32_u24_e32 v14, 36, v14                                          ; 0408: 161c1ca4
v_add_nc_u32_e32 v15, 0x400, v14                                        ; 040c: 4a1e1cff 00000400
ds_write2_b32 v15, v0, v6 offset1:1                                     ; 0414: d8380100 0006000f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 041c: d8380302 000a090f
v_add_nc_u32_e32 v15, 0x410, v14                                        ; 0424: 4a1e1cff 00000410
ds_write2_b32 v15, v12, v9 offset1:1                                    ; 042c: d8380100 00090c0f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 0434: d8380302 000a090f
ds_write_b8 v14, v13 offset:1056                                        ; 043c: d8780420 00000d0e
v_add_nc_u32_e32 v14, 10, v7                                            ; 0444: 4a1c0e8a
v_lshrrev_b32_e32 v15, 5, v14                                           ; 0448: 2c1e1c85
v_and_b32_e32 v15, 15, v15                                              ; 044c: 361e1e8f
v_xor_b32_e32 v14, v14, v15                                             ; 0450: 3a1c1f0e
v_mul_u32_u24_e32 v14, 36, v14                                          ; 0454: 161c1ca4
v_add_nc_u32_e32 v15, 0x400, v14                                        ; 0458: 4a1e1cff 00000400
ds_write2_b32 v15, v8, v2 offset1:1                                     ; 0460: d8380100 0002080f
ds_write2_b32 v15, v9, v10 offset0:2 offset1:3                          ; 0468: d8380302 000a090f
v_add_nc_u32_e32 v8, 0x410, v14                                         ; 0470: 4a101cff 00000410
ds_write2_b32 v8, v12, v9 offset1:1                                     ; 0478: d8380100 00090c08
ds_write2_b32 v8, v9, v10 offset0:2 offset1:3                           ; 0480: d8380302 000a0908
ds_write_b8 v14, v3 offset:1056                                         ; 0488: d8780420 0000030e
v_add_nc_u32_e32 v8, 11, v7                                             ; 0490: 4a100e8b
v_lshrrev_b32_e32 v14, 5, v8                                            ; 0494: 2c1c1085
v_and_b32_e32 v14, 15, v14                                              ; 0498: 361c1c8f
v_xor_b32_e32 v8, v8, v14                                               ; 049c: 3a101d08
v_mul_u32_u24_e32 v8, 36, v8                                            ; 04a0: 161010a4
v_add_nc_u32_e32 v14, 0x400, v8                                         ; 04a4: 4a1c10ff 00000400
ds_write2_b32 v14, v0, v2 offset1:1                                     ; 04ac: d8380100 0002000e
ds_write2_b32 v14, v9, v10 offset0:2 offset1:3                          ; 04b4: d8380302 000a090e
v_add_nc_u32_e32 v0, 0x410, v8                                          ; 04bc: 4a0010ff 00000410
ds_write2_b32 v0, v12, v9 offset1:1                                     ; 04c4: d8380100 00090c00
ds_write2_b32 v0, v9, v10 offset0:2 offset1:3                           ; 04cc: d8380302 000a0900
ds_write_b8 v8, v4 offset:1056                                          ; 04d4: d8780420 00000408
v_fmaak_f32 v0, s0, v5, 0x40400000                                      ; 04dc: 5a000a00 40400000
v_fma_f32 v5, s1, v0, -1.0                                              ; 04e4: d54b0005 03ce0001
v_lshlrev_b32_sdwa v1, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 04ec: 340202f9 05860682
ds_read_b32 v1, v1                                                      ; 04f4: d8d80000 01000001
v_add_nc_u32_e32 v8, 12, v7                                             ; 04fc: 4a100e8c
v_lshrrev_b32_e32 v12, 5, v8                                            ; 0500: 2c181085
v_and_b32_e32 v12, 15, v12                                              ; 0504: 3618188f
v_xor_b32_e32 v8, v8, v12                                               ; 0508: 3a101908
v_mul_u32_u24_e32 v8, 36, v8                                            ; 050c: 161010a4
v_add_nc_u32_e32 v12, 0x400, v8                                         ; 0510: 4a1810ff 00000400
ds_write2_b32 v12, v5, v6 offset1:1                                     ; 0518: d8380100 0006050c
ds_write2_b32 v12, v9, v10 offset0:2 offset1:3                          ; 0520: d8380302 000a090c
v_add_nc_u32_e32 v12, 0x410, v8                                         ; 0528: 4a1810ff 00000410
s_waitcnt lgkmcnt(2)                                                    ; 0530: bf8cc27f
ds_write2_b32 v12, v1, v9 offset1:1                                     ; 0534: d8380100 0009010c
ds_write2_b32 v12, v9, v10 offset0:2 offset1:3                          ; 053c: d8380302 000a090c
ds_write_b8 v8, v11 offset:1056                                         ; 0544: d8780420 00000b08
v_fmaak_f32 v0, s1, v0, 0xbf700000                                      ; 054c: 5a000001 bf700000
v_add_nc_u32_e32 v8, 13, v7                                             ; 0554: 4a100e8d
v_lshrrev_b32_e32 v11, 5, v8                                            ; 0558: 2c161085
v_and_b32_e32 v11, 15, v11                                              ; 055c: 3616168f
v_xor_b32_e32 v8, v8, v11                                               ; 0560: 3a101708
v_mul_u32_u24_e32 v8, 36, v8                                            ; 0564: 161010a4
v_add_nc_u32_e32 v11, 0x400, v8                                         ; 0568: 4a1610ff 00000400
ds_write2_b32 v11, v0, v6 offset1:1                                     ; 0570: d8380100 0006000b
ds_write2_b32 v11, v9, v10 offset0:2 offset1:3                          ; 0578: d8380302 000a090b
v_add_nc_u32_e32 v6, 0x410, v8                                          ; 0580: 4a0c10ff 00000410
ds_write2_b32 v6, v1, v9 offset1:1                                      ; 0588: d8380100 00090106
ds_write2_b32 v6, v9, v10 offset0:2 offset1:3                           ; 0590: d8380302 000a0906
ds_write_b8 v8, v13 offset:1056                                         ; 0598: d8780420 00000d08
v_add_nc_u32_e32 v6, 14, v7                                             ; 05a0: 4a0c0e8e
v_lshrrev_b32_e32 v8, 5, v6                                             ; 05a4: 2c100c85
v_and_b32_e32 v8, 15, v8                                                ; 05a8: 3610108f
v_xor_b32_e32 v6, v6, v8                                                ; 05ac: 3a0c1106
v_mul_u32_u24_e32 v6, 36, v6                                            ; 05b0: 160c0ca4
v_add_nc_u32_e32 v8, 0x400, v6                                          ; 05b4: 4a100cff 00000400
ds_write2_b32 v8, v5, v2 offset1:1                                      ; 05bc: d8380100 00020508
ds_write2_b32 v8, v9, v10 offset0:2 offset1:3                           ; 05c4: d8380302 000a0908
v_add_nc_u32_e32 v5, 0x410, v6                                          ; 05cc: 4a0a0cff 00000410
ds_write2_b32 v5, v1, v9 offset1:1                                      ; 05d4: d8380100 00090105
ds_write2_b32 v5, v9, v10 offset0:2 offset1:3                           ; 05dc: d8380302 000a0905
ds_write_b8 v6, v3 offset:1056                                          ; 05e4: d8780420 00000306
v_add_nc_u32_e32 v3, 15, v7                                             ; 05ec: 4a060e8f
v_lshrrev_b32_e32 v8, 5, v3                                             ; 05f0: 2c100685
v_and_b32_e32 v8, 15, v8                                                ; 05f4: 3610108f
v_xor_b32_e32 v3, v3, v8                                                ; 05f8: 3a061103
v_mul_u32_u24_e32 v3, 36, v3                                            ; 05fc: 160606a4
v_add_nc_u32_e32 v8, 0x400, v3                                          ; 0600: 4a1006ff 00000400
ds_write2_b32 v8, v0, v2 offset1:1                                      ; 0608: d8380100 00020008
ds_write2_b32 v8, v9, v10 offset0:2 offset1:3                           ; 0610: d8380302 000a0908
v_add_nc_u32_e32 v0, 0x410, v3                                          ; 0618: 4a0006ff 00000410
ds_write2_b32 v0, v1, v9 offset1:1                                      ; 0620: d8380100 00090100
ds_write2_b32 v0, v9, v10 offset0:2 offset1:3                           ; 0628: d8380302 000a0900
ds_write_b8 v3, v4 offset:1056                                          ; 0630: d8780420 00000403
s_and_b32 s0, s10, 1                                                    ; 0638: 8700810a
s_cmp_lg_u32 src_scc, 0                                                 ; 063c: bf0780fd
s_cbranch_scc0 15                                                       ; 0640: bf84000f
s_mov_b32 s0, src_scc                                                   ; 0644: be8003fd
s_and_b64 s[4:5], -1, exec                                              ; 0648: 87847ec1
s_bcnt1_i32_b64 s1, s[4:5]                                              ; 064c: be811004
s_lshl_b32 s1, s1, 3                                                    ; 0650: 8f018301
s_ff1_i32_b64 s4, exec                                                  ; 0654: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 0658: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 065c: be842404
s_cbranch_execz 7                                                       ; 0660: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 0664: bf018000
s_cbranch_scc0 5                                                        ; 0668: bf840005
s_movk_i32 m0, 0x100                                                    ; 066c: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 0670: 7e000201
v_mov_b32_e32 v1, 16                                                    ; 0674: 7e020290
ds_add_u32 v1, v0 gds                                                   ; 0678: d8020000 00000001
s_waitcnt expcnt(0)                                                     ; 0680: bf8cff0f
s_mov_b64 exec, -1                                                      ; 0684: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 0688: bf8cc07f
s_barrier                                                               ; 068c: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 0690: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 0698: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 06a0: 9380ff03 00040018
v_lshl_add_u32 v0, s0, 6, v0                                            ; 06a8: d7460000 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 06b0: 9381ff02 0009000c
v_lshrrev_b32_e32 v1, 5, v0                                             ; 06b8: 2c020085
v_and_b32_e32 v1, 15, v1                                                ; 06bc: 3602028f
v_xor_b32_e32 v1, v0, v1                                                ; 06c0: 3a020300
v_mul_u32_u24_e32 v1, 36, v1                                            ; 06c4: 160202a4
s_cmp_eq_i32 s0, 0                                                      ; 06c8: bf008000
s_cbranch_scc0 3                                                        ; 06cc: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 06d0: 8f008c01
s_or_b32 m0, s0, s1                                                     ; 06d4: 887c0100
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 06d8: bf900009
v_cmpx_gt_i32_e32 s1, v0                                                ; 06dc: 7d280001
s_mov_b64 vcc, exec                                                     ; 06e0: beea047e
s_cbranch_execz 2                                                       ; 06e4: bf880002
ds_read_u8 v2, v1 offset:1056                                           ; 06e8: d8e80420 02000001
s_andn2_b64 exec, -1, exec                                              ; 06f0: 8afe7ec1
v_mov_b32_e32 v2, 0                                                     ; 06f4: 7e040280
s_mov_b64 exec, vcc                                                     ; 06f8: befe046a
s_cbranch_execz 17                                                      ; 06fc: bf880011
v_add_nc_u32_e32 v3, -2, v0                                             ; 0700: 4a0600c2
s_waitcnt lgkmcnt(0)                                                    ; 0704: bf8cc07f
v_bfe_u32 v4, v2, 1, 1                                                  ; 0708: d5480004 02050302
v_sub_nc_u32_e32 v5, v0, v4                                             ; 0710: 4c0a0900
v_add_lshl_u32 v0, v0, v4, 10                                           ; 0714: d7470000 022a0900
v_add_nc_u32_e32 v0, 0xfffffc00, v0                                     ; 071c: 4a0000ff fffffc00
v_lshlrev_b32_e32 v4, 20, v5                                            ; 0724: 34080a94
v_or3_b32 v0, v4, v3, v0                                                ; 0728: d7720000 04020704
v_not_b32_e32 v2, v2                                                    ; 0730: 7e046f02
v_lshl_or_b32 v0, v2, 31, v0                                            ; 0734: d76f0000 04013f02
exp prim v0, off, off, off done                                         ; 073c: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 0744: bf8cff0f
s_mov_b64 exec, vcc                                                     ; 0748: befe046a
s_cbranch_execz 16                                                      ; 074c: bf880010
v_add_nc_u32_e32 v0, 0x3fc, v1                                          ; 0750: 4a0002ff 000003fc
ds_read2_b32 v[2:3], v0 offset0:1 offset1:2                             ; 0758: d8dc0201 02000000
ds_read2_b32 v[4:5], v0 offset0:3 offset1:4                             ; 0760: d8dc0403 04000000
s_waitcnt lgkmcnt(0)                                                    ; 0768: bf8cc07f
exp pos0 v2, v3, v4, v5 done                                            ; 076c: f80008cf 05040302
ds_read2_b32 v[6:7], v0 offset0:5 offset1:6                             ; 0774: d8dc0605 06000000
ds_read2_b32 v[0:1], v0 offset0:7 offset1:8                             ; 077c: d8dc0807 00000000
s_waitcnt lgkmcnt(0)                                                    ; 0784: bf8cc07f
exp param0 v6, v7, v0, v1                                               ; 0788: f800020f 01000706
s_endpgm                                                                ; 0790: bf810000
