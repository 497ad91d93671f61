s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[0:1], s3, 0                                                 ; 0004: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[0:1]                                          ; 000c: 85fe00c1
s_cbranch_execz 17                                                      ; 0010: bf880011
v_add_nc_u32_e32 v3, s8, v5                                             ; 0014: 4a060a08
v_cvt_f32_i32_e32 v3, v3                                                ; 0018: 7e060b03
v_mul_f32_e32 v6, 0x3b808081, v3                                        ; 001c: 100c06ff 3b808081
v_add_nc_u32_e32 v3, s9, v8                                             ; 0024: 4a061009
v_cvt_f32_i32_e32 v7, v3                                                ; 0028: 7e0e0b03
v_mbcnt_lo_u32_b32 v3, -1, 0                                            ; 002c: d7650003 000100c1
v_mbcnt_hi_u32_b32 v3, -1, v3                                           ; 0034: d7660003 000206c1
s_bfe_u32 s0, s3, 0x40018                                               ; 003c: 9380ff03 00040018
v_lshl_add_u32 v3, s0, 6, v3                                            ; 0044: d7460003 040d0c00
v_lshlrev_b32_e32 v3, 4, v3                                             ; 004c: 34060684
ds_write_b64 v3, v[6:7]                                                 ; 0050: d9340000 00000603
s_waitcnt lgkmcnt(0)                                                    ; 0058: bf8cc07f
s_barrier                                                               ; 005c: bf8a0000
s_lshr_b32 s0, s3, 8                                                    ; 0060: 90008803
s_bfm_b64 s[4:5], s0, 0                                                 ; 0064: 92848000
s_bitcmp1_b32 s0, 6                                                     ; 0068: bf0d8600
s_cselect_b64 exec, -1, s[4:5]                                          ; 006c: 85fe04c1
s_cbranch_execz 465                                                     ; 0070: bf8801d1
v_lshlrev_b32_sdwa v3, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0074: 340600f9 04860682
ds_read_b64 v[6:7], v3                                                  ; 007c: d9d80000 06000003
s_mov_b32 s0, 0x41000000                                                ; 0084: be8003ff 41000000
v_cvt_f32_i32_e32 v5, v2                                                ; 008c: 7e0a0b02
s_mov_b32 s1, 0x3d800000                                                ; 0090: be8103ff 3d800000
s_waitcnt lgkmcnt(0)                                                    ; 0098: bf8cc07f
v_fma_f32 v2, 0.5, v7, -1.0                                             ; 009c: d54b0002 03ce0ef0
v_fma_f32 v3, s1, v5, -1.0                                              ; 00a4: d54b0003 03ce0a01
v_mbcnt_lo_u32_b32 v8, -1, 0                                            ; 00ac: d7650008 000100c1
v_mbcnt_hi_u32_b32 v8, -1, v8                                           ; 00b4: d7660008 000210c1
s_bfe_u32 s4, s3, 0x40018                                               ; 00bc: 9384ff03 00040018
v_lshl_add_u32 v8, s4, 6, v8                                            ; 00c4: d7460008 04210c04
v_mul_u32_u24_e32 v8, 24, v8                                            ; 00cc: 16101098
v_lshrrev_b32_e32 v9, 5, v8                                             ; 00d0: 2c121085
v_and_b32_e32 v9, 7, v9                                                 ; 00d4: 36121287
v_xor_b32_e32 v9, v8, v9                                                ; 00d8: 3a121308
v_mul_u32_u24_e32 v9, 36, v9                                            ; 00dc: 161212a4
v_mov_b32_e32 v10, 0                                                    ; 00e0: 7e140280
v_mov_b32_e32 v11, 1.0                                                  ; 00e4: 7e1602f2
ds_write2_b32 v9, v2, v3 offset0:240 offset1:241                        ; 00e8: d838f1f0 00030209
ds_write2_b32 v9, v10, v11 offset0:242 offset1:243                      ; 00f0: d838f3f2 000b0a09
ds_write2_b32 v9, v6, v10 offset0:244 offset1:245                       ; 00f8: d838f5f4 000a0609
ds_write2_b32 v9, v10, v11 offset0:246 offset1:247                      ; 0100: d838f7f6 000b0a09
v_mov_b32_e32 v12, 4                                                    ; 0108: 7e180284
ds_write_b8 v9, v12 offset:992                                          ; 010c: d87803e0 00000c09
v_fmaak_f32 v9, 0.5, v7, 0xbf700000                                     ; 0114: 5a120ef0 bf700000
v_add_nc_u32_e32 v13, 1, v8                                             ; 011c: 4a1a1081
v_lshrrev_b32_e32 v14, 5, v13                                           ; 0120: 2c1c1a85
v_and_b32_e32 v14, 7, v14                                               ; 0124: 361c1c87
v_xor_b32_e32 v13, v13, v14                                             ; 0128: 3a1a1d0d
v_mul_u32_u24_e32 v13, 36, v13                                          ; 012c: 161a1aa4
ds_write2_b32 v13, v9, v3 offset0:240 offset1:241                       ; 0130: d838f1f0 0003090d
ds_write2_b32 v13, v10, v11 offset0:242 offset1:243                     ; 0138: d838f3f2 000b0a0d
ds_write2_b32 v13, v6, v10 offset0:244 offset1:245                      ; 0140: d838f5f4 000a060d
ds_write2_b32 v13, v10, v11 offset0:246 offset1:247                     ; 0148: d838f7f6 000b0a0d
v_mov_b32_e32 v14, 6                                                    ; 0150: 7e1c0286
ds_write_b8 v13, v14 offset:992                                         ; 0154: d87803e0 00000e0d
v_fmaak_f32 v5, s1, v5, 0xbf700000                                      ; 015c: 5a0a0a01 bf700000
v_add_nc_u32_e32 v13, 2, v8                                             ; 0164: 4a1a1082
v_lshrrev_b32_e32 v15, 5, v13                                           ; 0168: 2c1e1a85
v_and_b32_e32 v15, 7, v15                                               ; 016c: 361e1e87
v_xor_b32_e32 v13, v13, v15                                             ; 0170: 3a1a1f0d
v_mul_u32_u24_e32 v13, 36, v13                                          ; 0174: 161a1aa4
ds_write2_b32 v13, v2, v5 offset0:240 offset1:241                       ; 0178: d838f1f0 0005020d
ds_write2_b32 v13, v10, v11 offset0:242 offset1:243                     ; 0180: d838f3f2 000b0a0d
ds_write2_b32 v13, v6, v10 offset0:244 offset1:245                      ; 0188: d838f5f4 000a060d
ds_write2_b32 v13, v10, v11 offset0:246 offset1:247                     ; 0190: d838f7f6 000b0a0d
v_mov_b32_e32 v2, 5                                                     ; 0198: 7e040285
ds_write_b8 v13, v2 offset:992                                          ; 019c: d87803e0 0000020d
v_add_nc_u32_e32 v13, 3, v8                                             ; 01a4: 4a1a1083
v_lshrrev_b32_e32 v15, 5, v13                                           ; 01a8: 2c1e1a85
v_and_b32_e32 v15, 7, v15                                               ; 01ac: 361e1e87
v_xor_b32_e32 v13, v13, v15                                             ; 01b0: 3a1a1f0d
v_mul_u32_u24_e32 v13, 36, v13                                          ; 01b4: 161a1aa4
ds_write2_b32 v13, v9, v5 offset0:240 offset1:241                       ; 01b8: d838f1f0 0005090d
ds_write2_b32 v13, v10, v11 offset0:242 offset1:243                     ; 01c0: d838f3f2 000b0a0d
ds_write2_b32 v13, v6, v10 offset0:244 offset1:245                      ; 01c8: d838f5f4 000a060d
ds_write2_b32 v13, v10, v11 offset0:246 offset1:247                     ; 01d0: d838f7f6 000b0a0d
v_mov_b32_e32 v6, 7                                                     ; 01d8: 7e0c0287
ds_write_b8 v13, v6 offset:992                                          ; 01dc: d87803e0 0000060d
v_fma_f32 v9, s0, v7, 1.0                                               ; 01e4: d54b0009 03ca0e00
v_fma_f32 v13, s1, v9, -1.0                                             ; 01ec: d54b000d 03ce1201
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 01f4: 340000f9 05860682
ds_read_b32 v0, v0                                                      ; 01fc: d8d80000 00000000
v_add_nc_u32_e32 v15, 4, v8                                             ; 0204: 4a1e1084
v_lshrrev_b32_e32 v16, 5, v15                                           ; 0208: 2c201e85
v_and_b32_e32 v16, 7, v16                                               ; 020c: 36202087
v_xor_b32_e32 v15, v15, v16                                             ; 0210: 3a1e210f
v_mul_u32_u24_e32 v15, 36, v15                                          ; 0214: 161e1ea4
ds_write2_b32 v15, v13, v3 offset0:240 offset1:241                      ; 0218: d838f1f0 00030d0f
ds_write2_b32 v15, v10, v11 offset0:242 offset1:243                     ; 0220: d838f3f2 000b0a0f
s_waitcnt lgkmcnt(2)                                                    ; 0228: bf8cc27f
ds_write2_b32 v15, v0, v10 offset0:244 offset1:245                      ; 022c: d838f5f4 000a000f
ds_write2_b32 v15, v10, v11 offset0:246 offset1:247                     ; 0234: d838f7f6 000b0a0f
ds_write_b8 v15, v12 offset:992                                         ; 023c: d87803e0 00000c0f
v_fmaak_f32 v9, s1, v9, 0xbf700000                                      ; 0244: 5a121201 bf700000
v_add_nc_u32_e32 v15, 5, v8                                             ; 024c: 4a1e1085
v_lshrrev_b32_e32 v16, 5, v15                                           ; 0250: 2c201e85
v_and_b32_e32 v16, 7, v16                                               ; 0254: 36202087
v_xor_b32_e32 v15, v15, v16                                             ; 0258: 3a1e210f
v_mul_u32_u24_e32 v15, 36, v15                                          ; 025c: 161e1ea4
ds_write2_b32 v15, v9, v3 offset0:240 offset1:241                       ; 0260: d838f1f0 0003090f
ds_write2_b32 v15, v10, v11 offset0:242 offset1:243                     ; 0268: d838f3f2 000b0a0f
ds_write2_b32 v15, v0, v10 offset0:244 offset1:245                      ; 0270: d838f5f4 000a000f
ds_write2_b32 v15, v10, v11 offset0:246 offset1:247                     ; 0278: d838f7f6 000b0a0f
ds_write_b8 v15, v14 offset:992                                         ; 0280: d87803e0 00000e0f
v_add_nc_u32_e32 v15, 6, v8                                             ; 0288: 4a1e1086
v_lshrrev_b32_e32 v16, 5, v15                                           ; 028c: 2c201e85
v_and_b32_e32 v16, 7, v16                                               ; 0290: 36202087
v_xor_b32_e32 v15, v15, v16                                             ; 0294: 3a1e210f
v_mul_u32_u24_e32 v15, 36, v15                                          ; 0298: 161e1ea4
ds_write2_b32 v15, v13, v5 offset0:240 offset1:241                      ; 029c: d838f1f0 00050d0f
ds_write2_b32 v15, v10, v11 offset0:242 offset1:243                     ; 02a4: d838f3f2 000b0a0f
ds_write2_b32 v15, v0, v10 offset0:244 offset1:245                      ; 02ac: d838f5f4 000a000f
ds_write2_b32 v15, v10, v11 offset0:246 offset1:247                     ; 02b4: d838f7f6 000b0a0f
ds_write_b8 v15, v2 offset:992                                          ; 02bc: d87803e0 0000020f
v_add_nc_u32_e32 v13, 7, v8                                             ; 02c4: 4a1a1087
v_lshrrev_b32_e32 v15, 5, v13                                           ; 02c8: 2c1e1a85
v_and_b32_e32 v15, 7, v15                                               ; 02cc: 361e1e87
v_xor_b32_e32 v13, v13, v15                                             ; 02d0: 3a1a1f0d
v_mul_u32_u24_e32 v13, 36, v13                                          ; 02d4: 161a1aa4
ds_write2_b32 v13, v9, v5 offset0:240 offset1:241                       ; 02d8: d838f1f0 0005090d
ds_write2_b32 v13, v10, v11 offset0:242 offset1:243                     ; 02e0: d838f3f2 000b0a0d
ds_write2_b32 v13, v0, v10 offset0:244 offset1:245                      ; 02e8: d838f5f4 000a000d
ds_write2_b32 v13, v10, v11 offset0:246 offset1:247                     ; 02f0: d838f7f6 000b0a0d
ds_write_b8 v13, v6 offset:992                                          ; 02f8: d87803e0 0000060d
v_fma_f32 v0, s0, v7, 2.0                                               ; 0300: d54b0000 03d20e00
v_fma_f32 v9, s1, v0, -1.0                                              ; 0308: d54b0009 03ce0001
v_lshlrev_b32_sdwa v13, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0310: 341a02f9 04860682
ds_read_b32 v13, v13                                                    ; 0318: d8d80000 0d00000d
v_add_nc_u32_e32 v15, 8, v8                                             ; 0320: 4a1e1088
v_lshrrev_b32_e32 v16, 5, v15                                           ; 0324: 2c201e85
v_and_b32_e32 v16, 7, v16                                               ; 0328: 36202087
v_xor_b32_e32 v15, v15, v16                                             ; 032c: 3a1e210f
v_mul_u32_u24_e32 v15, 36, v15                                          ; 0330: 161e1ea4
ds_write2_b32 v15, v9, v3 offset0:240 offset1:241                       ; 0334: d838f1f0 0003090f
ds_write2_b32 v15, v10, v11 offset0:242 offset1:243                     ; 033c: d838f3f2 000b0a0f
s_waitcnt lgkmcnt(2)                                                    ; 0344: bf8cc27f
ds_write2_b32 v15, v13, v10 offset0:244 offset1:245                     ; 0348: d838f5f4 000a0d0f
ds_write2_b32 v15, v10, v11 offset0:246 offset1:247                     ; 0350: d838f7f6 000b0a0f
ds_write_b8 v15, v12 offset:992                                         ; 0358: d87803e0 00000c0f
v_fmaak_f32 v0, s1, v0, 0xbf700000                                      ; 0360: 5a000001 bf700000
v_add_nc_u32_e32 v15, 9, v8                                             ; 0368: 4a1e1089
v_lshrrev_b32_e32 v16, 5, v15                                           ; 036c: 2c201e85
v_and_b32_e32 v16, 7, v16                                               ; 0370: 36202087
v_xor_b32_e32 v15, v15, v16                                             ; 0374: 3a1e210f
v_mul_u32_u24_e32 v15, 36, v15                                          ; 0378: 161e1ea4
ds_write2_b32 v15, v0, v3 offset0:240 offset1:241                       ; 037c: d838f1f0 0003000f
ds_write2_b32 v15, v10, v11 offset0:242 offset1:243                     ; 0384: d838f3f2 000b0a0f
ds_write2_b32 v15, v13, v10 offset0:244 offset1:245                     ; 038c: d838f5f4 000a0d0f
ds_write2_b32 v15, v10, v11 offset0:246 offset1:247                     ; 0394: d838f7f6 000b0a0f
ds_write_b8 v15, v14 offset:992                                         ; 039c: d87803e0 00000e0f
v_add_nc_u32_e32 v15, 10, v8                                            ; 03a4: 4a1e108a
v_lshrrev_b32_e32 v16, 5, v15                                           ; 03a8: 2c201e85
v_and_b32_e32 v16, 7, v16                                               ; 03ac: 36202087
v_xor_b32_e32 v15, v15, v16                                             ; 03b0: 3a1e210f
v_mul_u32_u24_e32 v15, 36, v15                                          ; 03b4: 161e1ea4
ds_write2_b32 v15, v9, v5 offset0:240 offset1:241                       ; 03b8: d838f1f0 0005090f
ds_write2_b32 v15, v10, v11 offset0:242 offset1:243                     ; 03c0: d838f3f2 000b0a0f
ds_write2_b32 v15, v13, v10 offset0:244 offset1:245                     ; 03c8: d838f5f4 000a0d0f
ds_write2_b32 v15, v10, v11 offset0:246 offset1:247                     ; 03d0: d838f7f6 000b0a0f
ds_write_b8 v15, v2 offset:992                                          ; 03d8: d87803e0 0000020f
v_add_nc_u32_e32 v9, 11, v8                                             ; 03e0: 4a12108b
v_lshrrev_b32_e32 v15, 5, v9                                            ; 03e4: 2c1e1285
v_and_b32_e32 v15, 7, v15                                               ; 03e8: 361e1e87
v_xor_b32_e32 v9, v9, v15                                               ; 03ec: 3a121f09
v_mul_u32_u24_e32 v9, 36, v9                                            ; 03f0: 161212a4
ds_write2_b32 v9, v0, v5 offset0:240 offset1:241                        ; 03f4: d838f1f0 00050009
ds_write2_b32 v9, v10, v11 offset0:242 offset1:243                      ; 03fc: d838f3f2 000b0a09
ds_write2_b32 v9, v13, v10 offset0:244 offset1:245                      ; 0404: d838f5f4 000a0d09
ds_write2_b32 v9, v10, v11 offset0:246 offset1:247                      ; 040c: d838f7f6 000b0a09
ds_write_b8 v9, v6 offset:992                                           ; 0414: d87803e0 00000609
v_fmaak_f32 v0, s0, v7, 0x40400000                                      ; 041c: 5a000e00 40400000
v_fma_f32 v9, s1, v0, -1.0                                              ; 0424: d54b0009 03ce0001
v_lshlrev_b32_sdwa v1, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 042c: 340202f9 05860682
ds_read_b32 v1, v1                                                      ; 0434: d8d80000 01000001
v_add_nc_u32_e32 v13, 12, v8                                            ; 043c: 4a1a108c
v_lshrrev_b32_e32 v15, 5, v13                                           ; 0440: 2c1e1a85
v_and_b32_e32 v15, 7, v15                                               ; 0444: 361e1e87
v_xor_b32_e32 v13, v13, v15                                             ; 0448: 3a1a1f0d
v_mul_u32_u24_e32 v13, 36, v13                                          ; 044c: 161a1aa4
ds_write2_b32 v13, v9, v3 offset0:240 offset1:241                       ; 0450: d838f1f0 0003090d
ds_write2_b32 v13, v10, v11 offset0:242 offset1:243                     ; 0458: d838f3f2 000b0a0d
s_waitcnt lgkmcnt(2)                                                    ; 0460: bf8cc27f
ds_write2_b32 v13, v1, v10 offset0:244 offset1:245                      ; 0464: d838f5f4 000a010d
ds_write2_b32 v13, v10, v11 offset0:246 offset1:247                     ; 046c: d838f7f6 000b0a0d
ds_write_b8 v13, v12 offset:992                                         ; 0474: d87803e0 00000c0d
v_fmaak_f32 v0, s1, v0, 0xbf700000                                      ; 047c: 5a000001 bf700000
v_add_nc_u32_e32 v13, 13, v8                                            ; 0484: 4a1a108d
v_lshrrev_b32_e32 v15, 5, v13                                           ; 0488: 2c1e1a85
v_and_b32_e32 v15, 7, v15                                               ; 048c: 361e1e87
v_xor_b32_e32 v13, v13, v15                                             ; 0490: 3a1a1f0d
v_mul_u32_u24_e32 v13, 36, v13                                          ; 0494: 161a1aa4
ds_write2_b32 v13, v0, v3 offset0:240 offset1:241                       ; 0498: d838f1f0 0003000d
ds_write2_b32 v13, v10, v11 offset0:242 offset1:243                     ; 04a0: d838f3f2 000b0a0d
ds_write2_b32 v13, v1, v10 offset0:244 offset1:245                      ; 04a8: d838f5f4 000a010d
ds_write2_b32 v13, v10, v11 offset0:246 offset1:247                     ; 04b0: d838f7f6 000b0a0d
ds_write_b8 v13, v14 offset:992                                         ; 04b8: d87803e0 00000e0d
v_add_nc_u32_e32 v13, 14, v8                                            ; 04c0: 4a1a108e
v_lshrrev_b32_e32 v15, 5, v13                                           ; 04c4: 2c1e1a85
v_and_b32_e32 v15, 7, v15                                               ; 04c8: 361e1e87
v_xor_b32_e32 v13, v13, v15                                             ; 04cc: 3a1a1f0d
v_mul_u32_u24_e32 v13, 36, v13                                          ; 04d0: 161a1aa4
ds_write2_b32 v13, v9, v5 offset0:240 offset1:241                       ; 04d4: d838f1f0 0005090d
ds_write2_b32 v13, v10, v11 offset0:242 offset1:243                     ; 04dc: d838f3f2 000b0a0d
ds_write2_b32 v13, v1, v10 offset0:244 offset1:245                      ; 04e4: d838f5f4 000a010d
ds_write2_b32 v13, v10, v11 offset0:246 offset1:247                     ; 04ec: d838f7f6 000b0a0d
ds_write_b8 v13, v2 offset:992                                          ; 04f4: d87803e0 0000020d
v_add_nc_u32_e32 v9, 15, v8                                             ; 04fc: 4a12108f
v_lshrrev_b32_e32 v13, 5, v9                                            ; 0500: 2c1a1285
v_and_b32_e32 v13, 7, v13                                               ; 0504: 361a1a87
v_xor_b32_e32 v9, v9, v13                                               ; 0508: 3a121b09
v_mul_u32_u24_e32 v9, 36, v9                                            ; 050c: 161212a4
ds_write2_b32 v9, v0, v5 offset0:240 offset1:241                        ; 0510: d838f1f0 00050009
ds_write2_b32 v9, v10, v11 offset0:242 offset1:243                      ; 0518: d838f3f2 000b0a09
ds_write2_b32 v9, v1, v10 offset0:244 offset1:245                       ; 0520: d838f5f4 000a0109
ds_write2_b32 v9, v10, v11 offset0:246 offset1:247                      ; 0528: d838f7f6 000b0a09
ds_write_b8 v9, v6 offset:992                                           ; 0530: d87803e0 00000609
v_fma_f32 v9, s0, v7, 4.0                                               ; 0538: d54b0009 03da0e00
v_fma_f32 v13, s1, v9, -1.0                                             ; 0540: d54b000d 03ce1201
v_lshlrev_b32_sdwa v0, 2, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0548: 340008f9 04860682
ds_read_b32 v0, v0                                                      ; 0550: d8d80000 00000000
v_add_nc_u32_e32 v1, 16, v8                                             ; 0558: 4a021090
v_lshrrev_b32_e32 v15, 5, v1                                            ; 055c: 2c1e0285
v_and_b32_e32 v15, 7, v15                                               ; 0560: 361e1e87
v_xor_b32_e32 v1, v1, v15                                               ; 0564: 3a021f01
v_mul_u32_u24_e32 v1, 36, v1                                            ; 0568: 160202a4
ds_write2_b32 v1, v13, v3 offset0:240 offset1:241                       ; 056c: d838f1f0 00030d01
ds_write2_b32 v1, v10, v11 offset0:242 offset1:243                      ; 0574: d838f3f2 000b0a01
s_waitcnt lgkmcnt(2)                                                    ; 057c: bf8cc27f
ds_write2_b32 v1, v0, v10 offset0:244 offset1:245                       ; 0580: d838f5f4 000a0001
ds_write2_b32 v1, v10, v11 offset0:246 offset1:247                      ; 0588: d838f7f6 000b0a01
ds_write_b8 v1, v12 offset:992                                          ; 0590: d87803e0 00000c01
v_fmaak_f32 v1, s1, v9, 0xbf700000                                      ; 0598: 5a021201 bf700000
v_add_nc_u32_e32 v9, 17, v8                                             ; 05a0: 4a121091
v_lshrrev_b32_e32 v15, 5, v9                                            ; 05a4: 2c1e1285
v_and_b32_e32 v15, 7, v15                                               ; 05a8: 361e1e87
v_xor_b32_e32 v9, v9, v15                                               ; 05ac: 3a121f09
v_mul_u32_u24_e32 v9, 36, v9                                            ; 05b0: 161212a4
ds_write2_b32 v9, v1, v3 offset0:240 offset1:241                        ; 05b4: d838f1f0 00030109
ds_write2_b32 v9, v10, v11 offset0:242 offset1:243                      ; 05bc: d838f3f2 000b0a09
ds_write2_b32 v9, v0, v10 offset0:244 offset1:245                       ; 05c4: d838f5f4 000a0009
ds_write2_b32 v9, v10, v11 offset0:246 offset1:247                      ; 05cc: d838f7f6 000b0a09
ds_write_b8 v9, v14 offset:992                                          ; 05d4: d87803e0 00000e09
v_add_nc_u32_e32 v9, 18, v8                                             ; 05dc: 4a121092
v_lshrrev_b32_e32 v15, 5, v9                                            ; 05e0: 2c1e1285
v_and_b32_e32 v15, 7, v15                                               ; 05e4: 361e1e87
v_xor_b32_e32 v9, v9, v15                                               ; 05e8: 3a121f09
v_mul_u32_u24_e32 v9, 36, v9                                            ; 05ec: 161212a4
ds_write2_b32 v9, v13, v5 offset0:240 offset1:241                       ; 05f0: d838f1f0 00050d09
ds_write2_b32 v9, v10, v11 offset0:242 offset1:243                      ; 05f8: d838f3f2 000b0a09
ds_write2_b32 v9, v0, v10 offset0:244 offset1:245                       ; 0600: d838f5f4 000a0009
ds_write2_b32 v9, v10, v11 offset0:246 offset1:247                      ; 0608: d838f7f6 000b0a09
ds_write_b8 v9, v2 offset:992                                           ; 0610: d87803e0 00000209
v_add_nc_u32_e32 v9, 19, v8                                             ; 0618: 4a121093
v_lshrrev_b32_e32 v13, 5, v9                                            ; 061c: 2c1a1285
v_and_b32_e32 v13, 7, v13                                               ; 0620: 361a1a87
v_xor_b32_e32 v9, v9, v13                                               ; 0624: 3a121b09
v_mul_u32_u24_e32 v9, 36, v9                                            ; 0628: 161212a4
ds_write2_b32 v9, v1, v5 offset0:240 offset1:241                        ; 062c: d838f1f0 00050109
ds_write2_b32 v9, v10, v11 offset0:242 offset1:243                      ; 0634: d838f3f2 000b0a09
ds_write2_b32 v9, v0, v10 offset0:244 offset1:245                       ; 063c: d838f5f4 000a0009
ds_write2_b32 v9, v10, v11 offset0:246 offset1:247                      ; 0644: d838f7f6 000b0a09
ds_write_b8 v9, v6 offset:992                                           ; 064c: d87803e0 00000609
v_fmaak_f32 v7, s0, v7, 0x40a00000                                      ; 0654: 5a0e0e00 40a00000
v_fma_f32 v9, s1, v7, -1.0                                              ; 065c: d54b0009 03ce0e01
v_lshlrev_b32_sdwa v4, 2, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0664: 340808f9 05860682
ds_read_b32 v4, v4                                                      ; 066c: d8d80000 04000004
v_add_nc_u32_e32 v13, 20, v8                                            ; 0674: 4a1a1094
v_lshrrev_b32_e32 v0, 5, v13                                            ; 0678: 2c001a85
v_and_b32_e32 v0, 7, v0                                                 ; 067c: 36000087
v_xor_b32_e32 v13, v13, v0                                              ; 0680: 3a1a010d
v_mul_u32_u24_e32 v13, 36, v13                                          ; 0684: 161a1aa4
ds_write2_b32 v13, v9, v3 offset0:240 offset1:241                       ; 0688: d838f1f0 0003090d
ds_write2_b32 v13, v10, v11 offset0:242 offset1:243                     ; 0690: d838f3f2 000b0a0d
s_waitcnt lgkmcnt(2)                                                    ; 0698: bf8cc27f
ds_write2_b32 v13, v4, v10 offset0:244 offset1:245                      ; 069c: d838f5f4 000a040d
ds_write2_b32 v13, v10, v11 offset0:246 offset1:247                     ; 06a4: d838f7f6 000b0a0d
ds_write_b8 v13, v12 offset:992                                         ; 06ac: d87803e0 00000c0d
v_fmaak_f32 v7, s1, v7, 0xbf700000                                      ; 06b4: 5a0e0e01 bf700000
v_add_nc_u32_e32 v0, 21, v8                                             ; 06bc: 4a001095
v_lshrrev_b32_e32 v1, 5, v0                                             ; 06c0: 2c020085
v_and_b32_e32 v1, 7, v1                                                 ; 06c4: 36020287
v_xor_b32_e32 v0, v0, v1                                                ; 06c8: 3a000300
v_mul_u32_u24_e32 v0, 36, v0                                            ; 06cc: 160000a4
ds_write2_b32 v0, v7, v3 offset0:240 offset1:241                        ; 06d0: d838f1f0 00030700
ds_write2_b32 v0, v10, v11 offset0:242 offset1:243                      ; 06d8: d838f3f2 000b0a00
ds_write2_b32 v0, v4, v10 offset0:244 offset1:245                       ; 06e0: d838f5f4 000a0400
ds_write2_b32 v0, v10, v11 offset0:246 offset1:247                      ; 06e8: d838f7f6 000b0a00
ds_write_b8 v0, v14 offset:992                                          ; 06f0: d87803e0 00000e00
v_add_nc_u32_e32 v3, 22, v8                                             ; 06f8: 4a061096
v_lshrrev_b32_e32 v0, 5, v3                                             ; 06fc: 2c000685
v_and_b32_e32 v0, 7, v0                                                 ; 0700: 36000087
v_xor_b32_e32 v3, v3, v0                                                ; 0704: 3a060103
v_mul_u32_u24_e32 v3, 36, v3                                            ; 0708: 160606a4
ds_write2_b32 v3, v9, v5 offset0:240 offset1:241                        ; 070c: d838f1f0 00050903
ds_write2_b32 v3, v10, v11 offset0:242 offset1:243                      ; 0714: d838f3f2 000b0a03
ds_write2_b32 v3, v4, v10 offset0:244 offset1:245                       ; 071c: d838f5f4 000a0403
ds_write2_b32 v3, v10, v11 offset0:246 offset1:247                      ; 0724: d838f7f6 000b0a03
ds_write_b8 v3, v2 offset:992                                           ; 072c: d87803e0 00000203
v_add_nc_u32_e32 v8, 23, v8                                             ; 0734: 4a101097
v_lshrrev_b32_e32 v9, 5, v8                                             ; 0738: 2c121085
v_and_b32_e32 v9, 7, v9                                                 ; 073c: 36121287
v_xor_b32_e32 v8, v8, v9                                                ; 0740: 3a101308
v_mul_u32_u24_e32 v8, 36, v8                                            ; 0744: 161010a4
ds_write2_b32 v8, v7, v5 offset0:240 offset1:241                        ; 0748: d838f1f0 00050708
ds_write2_b32 v8, v10, v11 offset0:242 offset1:243                      ; 0750: d838f3f2 000b0a08
ds_write2_b32 v8, v4, v10 offset0:244 offset1:245                       ; 0758: d838f5f4 000a0408
ds_write2_b32 v8, v10, v11 offset0:246 offset1:247                      ; 0760: d838f7f6 000b0a08
ds_write_b8 v8, v6 offset:992                                           ; 0768: d87803e0 00000608
s_and_b32 s0, s10, 1                                                    ; 0770: 8700810a
s_cmp_lg_u32 src_scc, 0                                                 ; 0774: bf0780fd
s_cbranch_scc0 15                                                       ; 0778: bf84000f
s_mov_b32 s0, src_scc                                                   ; 077c: be8003fd
s_and_b64 s[4:5], -1, exec                                              ; 0780: 87847ec1
s_bcnt1_i32_b64 s1, s[4:5]                                              ; 0784: be811004
s_mul_i32 s1, s1, 12                                                    ; 0788: 93018c01
s_ff1_i32_b64 s4, exec                                                  ; 078c: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 0790: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 0794: be842404
s_cbranch_execz 7                                                       ; 0798: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 079c: bf018000
s_cbranch_scc0 5                                                        ; 07a0: bf840005
s_movk_i32 m0, 0x100                                                    ; 07a4: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 07a8: 7e000201
v_mov_b32_e32 v1, 16                                                    ; 07ac: 7e020290
ds_add_u32 v1, v0 gds                                                   ; 07b0: d8020000 00000001
s_waitcnt expcnt(0)                                                     ; 07b8: bf8cff0f
s_mov_b64 exec, -1                                                      ; 07bc: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 07c0: bf8cc07f
s_barrier                                                               ; 07c4: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 07c8: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 07d0: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 07d8: 9380ff03 00040018
v_lshl_add_u32 v0, s0, 6, v0                                            ; 07e0: d7460000 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 07e8: 9381ff02 0009000c
v_lshrrev_b32_e32 v1, 5, v0                                             ; 07f0: 2c020085
v_and_b32_e32 v1, 7, v1                                                 ; 07f4: 36020287
v_xor_b32_e32 v1, v0, v1                                                ; 07f8: 3a020300
v_mul_u32_u24_e32 v1, 36, v1                                            ; 07fc: 160202a4
s_cmp_eq_i32 s0, 0                                                      ; 0800: bf008000
s_cbranch_scc0 3                                                        ; 0804: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 0808: 8f008c01
s_or_b32 m0, s0, s1                                                     ; 080c: 887c0100
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0810: bf900009
v_cmpx_gt_i32_e32 s1, v0                                                ; 0814: 7d280001
s_mov_b64 vcc, exec                                                     ; 0818: beea047e
s_cbranch_execz 2                                                       ; 081c: bf880002
ds_read_u8 v2, v1 offset:992                                            ; 0820: d8e803e0 02000001
s_andn2_b64 exec, -1, exec                                              ; 0828: 8afe7ec1
v_mov_b32_e32 v2, 0                                                     ; 082c: 7e040280
s_mov_b64 exec, vcc                                                     ; 0830: befe046a
s_cbranch_execz 17                                                      ; 0834: bf880011
v_add_nc_u32_e32 v3, -2, v0                                             ; 0838: 4a0600c2
s_waitcnt lgkmcnt(0)                                                    ; 083c: bf8cc07f
v_bfe_u32 v4, v2, 1, 1                                                  ; 0840: d5480004 02050302
v_sub_nc_u32_e32 v5, v0, v4                                             ; 0848: 4c0a0900
v_add_lshl_u32 v0, v0, v4, 10                                           ; 084c: d7470000 022a0900
v_add_nc_u32_e32 v0, 0xfffffc00, v0                                     ; 0854: 4a0000ff fffffc00
v_lshlrev_b32_e32 v4, 20, v5                                            ; 085c: 34080a94
v_or3_b32 v0, v4, v3, v0                                                ; 0860: d7720000 04020704
v_not_b32_e32 v2, v2                                                    ; 0868: 7e046f02
v_lshl_or_b32 v0, v2, 31, v0                                            ; 086c: d76f0000 04013f02
exp prim v0, off, off, off done                                         ; 0874: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 087c: bf8cff0f
s_mov_b64 exec, vcc                                                     ; 0880: befe046a
s_cbranch_execz 14                                                      ; 0884: bf88000e
ds_read2_b32 v[2:3], v1 offset0:240 offset1:241                         ; 0888: d8dcf1f0 02000001
ds_read2_b32 v[4:5], v1 offset0:242 offset1:243                         ; 0890: d8dcf3f2 04000001
s_waitcnt lgkmcnt(0)                                                    ; 0898: bf8cc07f
exp pos0 v2, v3, v4, v5 done                                            ; 089c: f80008cf 05040302
ds_read2_b32 v[6:7], v1 offset0:244 offset1:245                         ; 08a4: d8dcf5f4 06000001
ds_read2_b32 v[0:1], v1 offset0:246 offset1:247                         ; 08ac: d8dcf7f6 00000001
s_waitcnt lgkmcnt(0)                                                    ; 08b4: bf8cc07f
exp param0 v6, v7, v0, v1                                               ; 08b8: f800020f 01000706
s_endpgm                                                                ; 08c0: bf810000
