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
s_cbranch_execz 154                                                     ; 0070: bf88009a
v_lshlrev_b32_sdwa v3, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0074: 340600f9 04860682
ds_read_b64 v[4:5], v3                                                  ; 007c: d9d80000 04000003
s_mov_b32 s0, 0x41000000                                                ; 0084: be8003ff 41000000
v_cvt_f32_i32_e32 v2, v2                                                ; 008c: 7e040b02
s_mov_b32 s1, 0x3d800000                                                ; 0090: be8103ff 3d800000
s_waitcnt lgkmcnt(0)                                                    ; 0098: bf8cc07f
v_fmaak_f32 v3, 0.5, v5, 0xbf780000                                     ; 009c: 5a060af0 bf780000
v_fmaak_f32 v2, s1, v2, 0xbf780000                                      ; 00a4: 5a040401 bf780000
v_mbcnt_lo_u32_b32 v6, -1, 0                                            ; 00ac: d7650006 000100c1
v_mbcnt_hi_u32_b32 v6, -1, v6                                           ; 00b4: d7660006 00020cc1
s_bfe_u32 s4, s3, 0x40018                                               ; 00bc: 9384ff03 00040018
v_lshl_add_u32 v6, s4, 6, v6                                            ; 00c4: d7460006 04190c04
v_lshlrev_b32_e32 v6, 2, v6                                             ; 00cc: 340c0c82
v_lshrrev_b32_e32 v7, 5, v6                                             ; 00d0: 2c0e0c85
v_and_b32_e32 v7, 3, v7                                                 ; 00d4: 360e0e83
v_xor_b32_e32 v7, v6, v7                                                ; 00d8: 3a0e0f06
v_mul_u32_u24_e32 v7, 52, v7                                            ; 00dc: 160e0eb4
v_mov_b32_e32 v8, 0                                                     ; 00e0: 7e100280
v_mov_b32_e32 v9, 1.0                                                   ; 00e4: 7e1202f2
v_add_nc_u32_e32 v10, 0x800, v7                                         ; 00e8: 4a140eff 00000800
ds_write2_b32 v10, v3, v2 offset1:1                                     ; 00f0: d8380100 0002030a
ds_write2_b32 v10, v8, v9 offset0:2 offset1:3                           ; 00f8: d8380302 0009080a
ds_write_b32 v7, v9 offset:2064                                         ; 0100: d8340810 00000907
v_add_nc_u32_e32 v3, 0x820, v7                                          ; 0108: 4a060eff 00000820
ds_write2_b32 v3, v4, v8 offset1:1                                      ; 0110: d8380100 00080403
ds_write2_b32 v3, v8, v9 offset0:2 offset1:3                            ; 0118: d8380302 00090803
v_mov_b32_e32 v3, 5                                                     ; 0120: 7e060285
ds_write_b8 v7, v3 offset:2096                                          ; 0124: d8780830 00000307
v_fma_f32 v4, s0, v5, 1.0                                               ; 012c: d54b0004 03ca0a00
v_fmaak_f32 v4, s1, v4, 0xbf780000                                      ; 0134: 5a080801 bf780000
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 013c: 340000f9 05860682
ds_read_b32 v0, v0                                                      ; 0144: d8d80000 00000000
v_add_nc_u32_e32 v7, 1, v6                                              ; 014c: 4a0e0c81
v_lshrrev_b32_e32 v10, 5, v7                                            ; 0150: 2c140e85
v_and_b32_e32 v10, 3, v10                                               ; 0154: 36141483
v_xor_b32_e32 v7, v7, v10                                               ; 0158: 3a0e1507
v_mul_u32_u24_e32 v7, 52, v7                                            ; 015c: 160e0eb4
v_add_nc_u32_e32 v10, 0x800, v7                                         ; 0160: 4a140eff 00000800
ds_write2_b32 v10, v4, v2 offset1:1                                     ; 0168: d8380100 0002040a
ds_write2_b32 v10, v8, v9 offset0:2 offset1:3                           ; 0170: d8380302 0009080a
ds_write_b32 v7, v9 offset:2064                                         ; 0178: d8340810 00000907
v_add_nc_u32_e32 v4, 0x820, v7                                          ; 0180: 4a080eff 00000820
s_waitcnt lgkmcnt(3)                                                    ; 0188: bf8cc37f
ds_write2_b32 v4, v0, v8 offset1:1                                      ; 018c: d8380100 00080004
ds_write2_b32 v4, v8, v9 offset0:2 offset1:3                            ; 0194: d8380302 00090804
ds_write_b8 v7, v3 offset:2096                                          ; 019c: d8780830 00000307
v_fma_f32 v0, s0, v5, 2.0                                               ; 01a4: d54b0000 03d20a00
v_fmaak_f32 v0, s1, v0, 0xbf780000                                      ; 01ac: 5a000001 bf780000
v_lshlrev_b32_sdwa v4, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 01b4: 340802f9 04860682
ds_read_b32 v4, v4                                                      ; 01bc: d8d80000 04000004
v_add_nc_u32_e32 v7, 2, v6                                              ; 01c4: 4a0e0c82
v_lshrrev_b32_e32 v10, 5, v7                                            ; 01c8: 2c140e85
v_and_b32_e32 v10, 3, v10                                               ; 01cc: 36141483
v_xor_b32_e32 v7, v7, v10                                               ; 01d0: 3a0e1507
v_mul_u32_u24_e32 v7, 52, v7                                            ; 01d4: 160e0eb4
v_add_nc_u32_e32 v10, 0x800, v7                                         ; 01d8: 4a140eff 00000800
ds_write2_b32 v10, v0, v2 offset1:1                                     ; 01e0: d8380100 0002000a
ds_write2_b32 v10, v8, v9 offset0:2 offset1:3                           ; 01e8: d8380302 0009080a
ds_write_b32 v7, v9 offset:2064                                         ; 01f0: d8340810 00000907
v_add_nc_u32_e32 v0, 0x820, v7                                          ; 01f8: 4a000eff 00000820
s_waitcnt lgkmcnt(3)                                                    ; 0200: bf8cc37f
ds_write2_b32 v0, v4, v8 offset1:1                                      ; 0204: d8380100 00080400
ds_write2_b32 v0, v8, v9 offset0:2 offset1:3                            ; 020c: d8380302 00090800
ds_write_b8 v7, v3 offset:2096                                          ; 0214: d8780830 00000307
v_fmaak_f32 v0, s0, v5, 0x40400000                                      ; 021c: 5a000a00 40400000
v_fmaak_f32 v0, s1, v0, 0xbf780000                                      ; 0224: 5a000001 bf780000
v_lshlrev_b32_sdwa v1, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 022c: 340202f9 05860682
ds_read_b32 v1, v1                                                      ; 0234: d8d80000 01000001
v_add_nc_u32_e32 v4, 3, v6                                              ; 023c: 4a080c83
v_lshrrev_b32_e32 v5, 5, v4                                             ; 0240: 2c0a0885
v_and_b32_e32 v5, 3, v5                                                 ; 0244: 360a0a83
v_xor_b32_e32 v4, v4, v5                                                ; 0248: 3a080b04
v_mul_u32_u24_e32 v4, 52, v4                                            ; 024c: 160808b4
v_add_nc_u32_e32 v5, 0x800, v4                                          ; 0250: 4a0a08ff 00000800
ds_write2_b32 v5, v0, v2 offset1:1                                      ; 0258: d8380100 00020005
ds_write2_b32 v5, v8, v9 offset0:2 offset1:3                            ; 0260: d8380302 00090805
ds_write_b32 v4, v9 offset:2064                                         ; 0268: d8340810 00000904
v_add_nc_u32_e32 v0, 0x820, v4                                          ; 0270: 4a0008ff 00000820
s_waitcnt lgkmcnt(3)                                                    ; 0278: bf8cc37f
ds_write2_b32 v0, v1, v8 offset1:1                                      ; 027c: d8380100 00080100
ds_write2_b32 v0, v8, v9 offset0:2 offset1:3                            ; 0284: d8380302 00090800
ds_write_b8 v4, v3 offset:2096                                          ; 028c: d8780830 00000304
s_and_b32 s0, s10, 1                                                    ; 0294: 8700810a
s_cmp_lg_u32 src_scc, 0                                                 ; 0298: bf0780fd
s_cbranch_scc0 15                                                       ; 029c: bf84000f
s_mov_b32 s0, src_scc                                                   ; 02a0: be8003fd
s_and_b64 s[4:5], -1, exec                                              ; 02a4: 87847ec1
s_bcnt1_i32_b64 s1, s[4:5]                                              ; 02a8: be811004
s_lshl_b32 s1, s1, 2                                                    ; 02ac: 8f018201
s_ff1_i32_b64 s4, exec                                                  ; 02b0: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 02b4: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 02b8: be842404
s_cbranch_execz 7                                                       ; 02bc: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 02c0: bf018000
s_cbranch_scc0 5                                                        ; 02c4: bf840005
s_movk_i32 m0, 0x100                                                    ; 02c8: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 02cc: 7e000201
v_mov_b32_e32 v1, 16                                                    ; 02d0: 7e020290
ds_add_u32 v1, v0 gds                                                   ; 02d4: d8020000 00000001
s_waitcnt expcnt(0)                                                     ; 02dc: bf8cff0f
s_mov_b64 exec, -1                                                      ; 02e0: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 02e4: bf8cc07f
s_barrier                                                               ; 02e8: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 02ec: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 02f4: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 02fc: 9380ff03 00040018
v_lshl_add_u32 v0, s0, 6, v0                                            ; 0304: d7460000 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 030c: 9381ff02 0009000c
v_lshrrev_b32_e32 v1, 5, v0                                             ; 0314: 2c020085
v_and_b32_e32 v1, 3, v1                                                 ; 0318: 36020283
v_xor_b32_e32 v1, v0, v1                                                ; 031c: 3a020300
v_mul_u32_u24_e32 v1, 52, v1                                            ; 0320: 160202b4
s_cmp_eq_i32 s0, 0                                                      ; 0324: bf008000
s_cbranch_scc0 3                                                        ; 0328: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 032c: 8f008c01
s_or_b32 m0, s0, s1                                                     ; 0330: 887c0100
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0334: bf900009
v_cmpx_gt_i32_e32 s1, v0                                                ; 0338: 7d280001
s_mov_b64 vcc, exec                                                     ; 033c: beea047e
s_cbranch_execz 2                                                       ; 0340: bf880002
ds_read_u8 v2, v1 offset:2096                                           ; 0344: d8e80830 02000001
s_andn2_b64 exec, -1, exec                                              ; 034c: 8afe7ec1
v_mov_b32_e32 v2, 0                                                     ; 0350: 7e040280
s_mov_b64 exec, vcc                                                     ; 0354: befe046a
s_cbranch_execz 6                                                       ; 0358: bf880006
s_waitcnt lgkmcnt(0)                                                    ; 035c: bf8cc07f
v_not_b32_e32 v2, v2                                                    ; 0360: 7e046f02
v_lshl_or_b32 v0, v2, 31, v0                                            ; 0364: d76f0000 04013f02
exp prim v0, off, off, off done                                         ; 036c: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 0374: bf8cff0f
s_mov_b64 exec, vcc                                                     ; 0378: befe046a
s_cbranch_execz 21                                                      ; 037c: bf880015
v_add_nc_u32_e32 v0, 0x7f8, v1                                          ; 0380: 4a0002ff 000007f8
ds_read2_b32 v[2:3], v0 offset0:2 offset1:3                             ; 0388: d8dc0302 02000000
ds_read2_b32 v[4:5], v0 offset0:4 offset1:5                             ; 0390: d8dc0504 04000000
s_waitcnt lgkmcnt(0)                                                    ; 0398: bf8cc07f
exp pos0 v2, v3, v4, v5                                                 ; 039c: f80000cf 05040302
ds_read_b32 v1, v1 offset:2064                                          ; 03a4: d8d80810 01000001
s_waitcnt lgkmcnt(0)                                                    ; 03ac: bf8cc07f
exp pos1 v1, off, off, off done                                         ; 03b0: f80008d1 80808001
ds_read2_b32 v[6:7], v0 offset0:10 offset1:11                           ; 03b8: d8dc0b0a 06000000
ds_read2_b32 v[8:9], v0 offset0:12 offset1:13                           ; 03c0: d8dc0d0c 08000000
s_waitcnt lgkmcnt(0)                                                    ; 03c8: bf8cc07f
exp param0 v6, v7, v8, v9                                               ; 03cc: f800020f 09080706
s_endpgm                                                                ; 03d4: bf810000
