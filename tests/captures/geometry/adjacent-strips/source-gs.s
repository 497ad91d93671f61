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
s_cbranch_execz 214                                                     ; 0070: bf8800d6
v_lshlrev_b32_sdwa v3, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0074: 340600f9 04860682
ds_read_b64 v[6:7], v3                                                  ; 007c: d9d80000 06000003
s_mov_b32 s0, 0x41000000                                                ; 0084: be8003ff 41000000
v_cvt_f32_i32_e32 v5, v2                                                ; 008c: 7e0a0b02
s_mov_b32 s1, 0x3d800000                                                ; 0090: be8103ff 3d800000
s_waitcnt lgkmcnt(0)                                                    ; 0098: bf8cc07f
v_fmaak_f32 v2, 0.5, v7, 0xbf780000                                     ; 009c: 5a040ef0 bf780000
v_fmaak_f32 v3, s1, v5, 0xbf780000                                      ; 00a4: 5a060a01 bf780000
v_mbcnt_lo_u32_b32 v5, -1, 0                                            ; 00ac: d7650005 000100c1
v_mbcnt_hi_u32_b32 v5, -1, v5                                           ; 00b4: d7660005 00020ac1
s_bfe_u32 s4, s3, 0x40018                                               ; 00bc: 9384ff03 00040018
v_lshl_add_u32 v5, s4, 6, v5                                            ; 00c4: d7460005 04150c04
v_mul_u32_u24_e32 v5, 6, v5                                             ; 00cc: 160a0a86
v_lshrrev_b32_e32 v8, 5, v5                                             ; 00d0: 2c100a85
v_and_b32_e32 v8, 1, v8                                                 ; 00d4: 36101081
v_xor_b32_e32 v8, v5, v8                                                ; 00d8: 3a101105
v_mul_u32_u24_e32 v8, 52, v8                                            ; 00dc: 161010b4
v_mov_b32_e32 v9, 0                                                     ; 00e0: 7e120280
v_mov_b32_e32 v10, 1.0                                                  ; 00e4: 7e1402f2
v_add_nc_u32_e32 v11, 0x800, v8                                         ; 00e8: 4a1610ff 00000800
ds_write2_b32 v11, v2, v3 offset1:1                                     ; 00f0: d8380100 0003020b
ds_write2_b32 v11, v9, v10 offset0:2 offset1:3                          ; 00f8: d8380302 000a090b
ds_write_b32 v8, v10 offset:2064                                        ; 0100: d8340810 00000a08
v_add_nc_u32_e32 v2, 0x820, v8                                          ; 0108: 4a0410ff 00000820
ds_write2_b32 v2, v6, v9 offset1:1                                      ; 0110: d8380100 00090602
ds_write2_b32 v2, v9, v10 offset0:2 offset1:3                           ; 0118: d8380302 000a0902
v_mov_b32_e32 v2, 5                                                     ; 0120: 7e040285
ds_write_b8 v8, v2 offset:2096                                          ; 0124: d8780830 00000208
v_fma_f32 v6, s0, v7, 1.0                                               ; 012c: d54b0006 03ca0e00
v_fmaak_f32 v6, s1, v6, 0xbf780000                                      ; 0134: 5a0c0c01 bf780000
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 013c: 340000f9 05860682
ds_read_b32 v0, v0                                                      ; 0144: d8d80000 00000000
v_add_nc_u32_e32 v8, 1, v5                                              ; 014c: 4a100a81
v_lshrrev_b32_e32 v11, 5, v8                                            ; 0150: 2c161085
v_and_b32_e32 v11, 1, v11                                               ; 0154: 36161681
v_xor_b32_e32 v8, v8, v11                                               ; 0158: 3a101708
v_mul_u32_u24_e32 v8, 52, v8                                            ; 015c: 161010b4
v_add_nc_u32_e32 v11, 0x800, v8                                         ; 0160: 4a1610ff 00000800
ds_write2_b32 v11, v6, v3 offset1:1                                     ; 0168: d8380100 0003060b
ds_write2_b32 v11, v9, v10 offset0:2 offset1:3                          ; 0170: d8380302 000a090b
ds_write_b32 v8, v10 offset:2064                                        ; 0178: d8340810 00000a08
v_add_nc_u32_e32 v6, 0x820, v8                                          ; 0180: 4a0c10ff 00000820
s_waitcnt lgkmcnt(3)                                                    ; 0188: bf8cc37f
ds_write2_b32 v6, v0, v9 offset1:1                                      ; 018c: d8380100 00090006
ds_write2_b32 v6, v9, v10 offset0:2 offset1:3                           ; 0194: d8380302 000a0906
ds_write_b8 v8, v2 offset:2096                                          ; 019c: d8780830 00000208
v_fma_f32 v0, s0, v7, 2.0                                               ; 01a4: d54b0000 03d20e00
v_fmaak_f32 v0, s1, v0, 0xbf780000                                      ; 01ac: 5a000001 bf780000
v_lshlrev_b32_sdwa v6, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 01b4: 340c02f9 04860682
ds_read_b32 v6, v6                                                      ; 01bc: d8d80000 06000006
v_add_nc_u32_e32 v8, 2, v5                                              ; 01c4: 4a100a82
v_lshrrev_b32_e32 v11, 5, v8                                            ; 01c8: 2c161085
v_and_b32_e32 v11, 1, v11                                               ; 01cc: 36161681
v_xor_b32_e32 v8, v8, v11                                               ; 01d0: 3a101708
v_mul_u32_u24_e32 v8, 52, v8                                            ; 01d4: 161010b4
v_add_nc_u32_e32 v11, 0x800, v8                                         ; 01d8: 4a1610ff 00000800
ds_write2_b32 v11, v0, v3 offset1:1                                     ; 01e0: d8380100 0003000b
ds_write2_b32 v11, v9, v10 offset0:2 offset1:3                          ; 01e8: d8380302 000a090b
ds_write_b32 v8, v10 offset:2064                                        ; 01f0: d8340810 00000a08
v_add_nc_u32_e32 v0, 0x820, v8                                          ; 01f8: 4a0010ff 00000820
s_waitcnt lgkmcnt(3)                                                    ; 0200: bf8cc37f
ds_write2_b32 v0, v6, v9 offset1:1                                      ; 0204: d8380100 00090600
ds_write2_b32 v0, v9, v10 offset0:2 offset1:3                           ; 020c: d8380302 000a0900
ds_write_b8 v8, v2 offset:2096                                          ; 0214: d8780830 00000208
v_fmaak_f32 v0, s0, v7, 0x40400000                                      ; 021c: 5a000e00 40400000
v_fmaak_f32 v0, s1, v0, 0xbf780000                                      ; 0224: 5a000001 bf780000
v_lshlrev_b32_sdwa v1, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 022c: 340202f9 05860682
ds_read_b32 v1, v1                                                      ; 0234: d8d80000 01000001
v_add_nc_u32_e32 v6, 3, v5                                              ; 023c: 4a0c0a83
v_lshrrev_b32_e32 v8, 5, v6                                             ; 0240: 2c100c85
v_and_b32_e32 v8, 1, v8                                                 ; 0244: 36101081
v_xor_b32_e32 v6, v6, v8                                                ; 0248: 3a0c1106
v_mul_u32_u24_e32 v6, 52, v6                                            ; 024c: 160c0cb4
v_add_nc_u32_e32 v8, 0x800, v6                                          ; 0250: 4a100cff 00000800
ds_write2_b32 v8, v0, v3 offset1:1                                      ; 0258: d8380100 00030008
ds_write2_b32 v8, v9, v10 offset0:2 offset1:3                           ; 0260: d8380302 000a0908
ds_write_b32 v6, v10 offset:2064                                        ; 0268: d8340810 00000a06
v_add_nc_u32_e32 v0, 0x820, v6                                          ; 0270: 4a000cff 00000820
s_waitcnt lgkmcnt(3)                                                    ; 0278: bf8cc37f
ds_write2_b32 v0, v1, v9 offset1:1                                      ; 027c: d8380100 00090100
ds_write2_b32 v0, v9, v10 offset0:2 offset1:3                           ; 0284: d8380302 000a0900
ds_write_b8 v6, v2 offset:2096                                          ; 028c: d8780830 00000206
v_fma_f32 v6, s0, v7, 4.0                                               ; 0294: d54b0006 03da0e00
v_fmaak_f32 v6, s1, v6, 0xbf780000                                      ; 029c: 5a0c0c01 bf780000
v_lshlrev_b32_sdwa v8, 2, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 02a4: 341008f9 04860682
ds_read_b32 v8, v8                                                      ; 02ac: d8d80000 08000008
v_add_nc_u32_e32 v0, 4, v5                                              ; 02b4: 4a000a84
v_lshrrev_b32_e32 v1, 5, v0                                             ; 02b8: 2c020085
v_and_b32_e32 v1, 1, v1                                                 ; 02bc: 36020281
v_xor_b32_e32 v0, v0, v1                                                ; 02c0: 3a000300
v_mul_u32_u24_e32 v0, 52, v0                                            ; 02c4: 160000b4
v_add_nc_u32_e32 v1, 0x800, v0                                          ; 02c8: 4a0200ff 00000800
ds_write2_b32 v1, v6, v3 offset1:1                                      ; 02d0: d8380100 00030601
ds_write2_b32 v1, v9, v10 offset0:2 offset1:3                           ; 02d8: d8380302 000a0901
ds_write_b32 v0, v10 offset:2064                                        ; 02e0: d8340810 00000a00
v_add_nc_u32_e32 v1, 0x820, v0                                          ; 02e8: 4a0200ff 00000820
s_waitcnt lgkmcnt(3)                                                    ; 02f0: bf8cc37f
ds_write2_b32 v1, v8, v9 offset1:1                                      ; 02f4: d8380100 00090801
ds_write2_b32 v1, v9, v10 offset0:2 offset1:3                           ; 02fc: d8380302 000a0901
ds_write_b8 v0, v2 offset:2096                                          ; 0304: d8780830 00000200
v_fmaak_f32 v0, s0, v7, 0x40a00000                                      ; 030c: 5a000e00 40a00000
v_fmaak_f32 v0, s1, v0, 0xbf780000                                      ; 0314: 5a000001 bf780000
v_lshlrev_b32_sdwa v1, 2, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 031c: 340208f9 05860682
ds_read_b32 v1, v1                                                      ; 0324: d8d80000 01000001
v_add_nc_u32_e32 v8, 5, v5                                              ; 032c: 4a100a85
v_lshrrev_b32_e32 v4, 5, v8                                             ; 0330: 2c081085
v_and_b32_e32 v4, 1, v4                                                 ; 0334: 36080881
v_xor_b32_e32 v8, v8, v4                                                ; 0338: 3a100908
v_mul_u32_u24_e32 v8, 52, v8                                            ; 033c: 161010b4
v_add_nc_u32_e32 v4, 0x800, v8                                          ; 0340: 4a0810ff 00000800
ds_write2_b32 v4, v0, v3 offset1:1                                      ; 0348: d8380100 00030004
ds_write2_b32 v4, v9, v10 offset0:2 offset1:3                           ; 0350: d8380302 000a0904
ds_write_b32 v8, v10 offset:2064                                        ; 0358: d8340810 00000a08
v_add_nc_u32_e32 v0, 0x820, v8                                          ; 0360: 4a0010ff 00000820
s_waitcnt lgkmcnt(3)                                                    ; 0368: bf8cc37f
ds_write2_b32 v0, v1, v9 offset1:1                                      ; 036c: d8380100 00090100
ds_write2_b32 v0, v9, v10 offset0:2 offset1:3                           ; 0374: d8380302 000a0900
ds_write_b8 v8, v2 offset:2096                                          ; 037c: d8780830 00000208
s_and_b32 s0, s10, 1                                                    ; 0384: 8700810a
s_cmp_lg_u32 src_scc, 0                                                 ; 0388: bf0780fd
s_cbranch_scc0 15                                                       ; 038c: bf84000f
s_mov_b32 s0, src_scc                                                   ; 0390: be8003fd
s_and_b64 s[4:5], -1, exec                                              ; 0394: 87847ec1
s_bcnt1_i32_b64 s1, s[4:5]                                              ; 0398: be811004
s_mul_i32 s1, s1, 6                                                     ; 039c: 93018601
s_ff1_i32_b64 s4, exec                                                  ; 03a0: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 03a4: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 03a8: be842404
s_cbranch_execz 7                                                       ; 03ac: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 03b0: bf018000
s_cbranch_scc0 5                                                        ; 03b4: bf840005
s_movk_i32 m0, 0x100                                                    ; 03b8: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 03bc: 7e000201
v_mov_b32_e32 v1, 16                                                    ; 03c0: 7e020290
ds_add_u32 v1, v0 gds                                                   ; 03c4: d8020000 00000001
s_waitcnt expcnt(0)                                                     ; 03cc: bf8cff0f
s_mov_b64 exec, -1                                                      ; 03d0: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 03d4: bf8cc07f
s_barrier                                                               ; 03d8: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 03dc: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 03e4: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 03ec: 9380ff03 00040018
v_lshl_add_u32 v0, s0, 6, v0                                            ; 03f4: d7460000 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 03fc: 9381ff02 0009000c
v_lshrrev_b32_e32 v1, 5, v0                                             ; 0404: 2c020085
v_and_b32_e32 v1, 1, v1                                                 ; 0408: 36020281
v_xor_b32_e32 v1, v0, v1                                                ; 040c: 3a020300
v_mul_u32_u24_e32 v1, 52, v1                                            ; 0410: 160202b4
s_cmp_eq_i32 s0, 0                                                      ; 0414: bf008000
s_cbranch_scc0 3                                                        ; 0418: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 041c: 8f008c01
s_or_b32 m0, s0, s1                                                     ; 0420: 887c0100
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0424: bf900009
v_cmpx_gt_i32_e32 s1, v0                                                ; 0428: 7d280001
s_mov_b64 vcc, exec                                                     ; 042c: beea047e
s_cbranch_execz 2                                                       ; 0430: bf880002
ds_read_u8 v2, v1 offset:2096                                           ; 0434: d8e80830 02000001
s_andn2_b64 exec, -1, exec                                              ; 043c: 8afe7ec1
v_mov_b32_e32 v2, 0                                                     ; 0440: 7e040280
s_mov_b64 exec, vcc                                                     ; 0444: befe046a
s_cbranch_execz 6                                                       ; 0448: bf880006
s_waitcnt lgkmcnt(0)                                                    ; 044c: bf8cc07f
v_not_b32_e32 v2, v2                                                    ; 0450: 7e046f02
v_lshl_or_b32 v0, v2, 31, v0                                            ; 0454: d76f0000 04013f02
exp prim v0, off, off, off done                                         ; 045c: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 0464: bf8cff0f
s_mov_b64 exec, vcc                                                     ; 0468: befe046a
s_cbranch_execz 21                                                      ; 046c: bf880015
v_add_nc_u32_e32 v0, 0x7f8, v1                                          ; 0470: 4a0002ff 000007f8
ds_read2_b32 v[2:3], v0 offset0:2 offset1:3                             ; 0478: d8dc0302 02000000
ds_read2_b32 v[4:5], v0 offset0:4 offset1:5                             ; 0480: d8dc0504 04000000
s_waitcnt lgkmcnt(0)                                                    ; 0488: bf8cc07f
exp pos0 v2, v3, v4, v5                                                 ; 048c: f80000cf 05040302
ds_read_b32 v1, v1 offset:2064                                          ; 0494: d8d80810 01000001
s_waitcnt lgkmcnt(0)                                                    ; 049c: bf8cc07f
exp pos1 v1, off, off, off done                                         ; 04a0: f80008d1 80808001
ds_read2_b32 v[6:7], v0 offset0:10 offset1:11                           ; 04a8: d8dc0b0a 06000000
ds_read2_b32 v[8:9], v0 offset0:12 offset1:13                           ; 04b0: d8dc0d0c 08000000
s_waitcnt lgkmcnt(0)                                                    ; 04b8: bf8cc07f
exp param0 v6, v7, v8, v9                                               ; 04bc: f800020f 09080706
s_endpgm                                                                ; 04c4: bf810000
