s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[6:7], s3, 0                                                 ; 0004: 92868003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[6:7]                                          ; 000c: 85fe06c1
s_cbranch_execz 41                                                      ; 0010: bf880029
s_load_dwordx4 s[12:15], s[0:1], 0x60                                   ; 0014: f4080300 fa000060
v_mul_u32_u24_e32 v4, 48, v7                                            ; 001c: 16080eb0
s_waitcnt lgkmcnt(0)                                                    ; 0020: bf8cc07f
s_clause 0x2                                                            ; 0024: bfa10002
buffer_load_dwordx2 v[8:9], v4, s[12:15], s4 offen glc dlc              ; 0028: e034d000 04030804
buffer_load_dwordx2 v[10:11], v4, s[12:15], s4 offen offset:16 glc dlc  ; 0030: e034d010 04030a04
buffer_load_dwordx2 v[12:13], v4, s[12:15], s4 offen offset:32 glc dlc  ; 0038: e034d020 04030c04
v_mul_f32_e32 v14, v5, v5                                               ; 0040: 101c0b05
v_mul_f32_e32 v15, v6, v6                                               ; 0044: 101e0d06
v_mbcnt_lo_u32_b32 v4, -1, 0                                            ; 0048: d7650004 000100c1
v_mbcnt_hi_u32_b32 v4, -1, v4                                           ; 0050: d7660004 000208c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0058: 9380ff03 00040018
v_lshl_add_u32 v4, s0, 6, v4                                            ; 0060: d7460004 04110c00
v_lshlrev_b32_e32 v4, 5, v4                                             ; 0068: 34080885
ds_write_b64 v4, v[14:15] offset:16                                     ; 006c: d9340010 00000e04
s_waitcnt vmcnt(1)                                                      ; 0074: bf8c3f71
v_sub_f32_e32 v7, v10, v8                                               ; 0078: 080e110a
v_sub_f32_e32 v10, v11, v9                                              ; 007c: 0814130b
v_fma_f32 v7, v7, v5, v8                                                ; 0080: d54b0007 04220b07
v_fma_f32 v5, v10, v5, v9                                               ; 0088: d54b0005 04260b0a
s_waitcnt vmcnt(0)                                                      ; 0090: bf8c3f70
v_sub_f32_e32 v8, v12, v8                                               ; 0094: 0810110c
v_sub_f32_e32 v9, v13, v9                                               ; 0098: 0812130d
v_fmac_f32_e32 v7, v8, v6                                               ; 009c: 560e0d08
v_fmac_f32_e32 v5, v9, v6                                               ; 00a0: 560a0d09
v_mov_b32_e32 v8, v5                                                    ; 00a4: 7e100305
v_mov_b32_e32 v9, 0                                                     ; 00a8: 7e120280
v_mov_b32_e32 v10, 1.0                                                  ; 00ac: 7e1402f2
ds_write_b128 v4, v[7:10]                                               ; 00b0: db7c0000 00000704
s_waitcnt lgkmcnt(0)                                                    ; 00b8: bf8cc07f
s_barrier                                                               ; 00bc: bf8a0000
s_lshr_b32 s0, s3, 8                                                    ; 00c0: 90008803
s_bfm_b64 s[4:5], s0, 0                                                 ; 00c4: 92848000
s_bitcmp1_b32 s0, 6                                                     ; 00c8: bf0d8600
s_cselect_b64 exec, -1, s[4:5]                                          ; 00cc: 85fe04c1
s_cbranch_execz 152                                                     ; 00d0: bf880098
v_lshlrev_b32_sdwa v4, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00d4: 340800f9 04860682
ds_read_b128 v[8:11], v4                                                ; 00dc: dbfc0000 08000004
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 00e4: 340000f9 05860682
ds_read_b128 v[12:15], v0                                               ; 00ec: dbfc0000 0c000000
s_waitcnt lgkmcnt(0)                                                    ; 00f4: bf8cc07f
v_add_f32_e32 v5, v8, v12                                               ; 00f8: 060a1908
v_add_f32_e32 v6, v9, v13                                               ; 00fc: 060c1b09
v_add_f32_e32 v7, v10, v14                                              ; 0100: 060e1d0a
v_add_f32_e32 v16, v11, v15                                             ; 0104: 06201f0b
v_lshlrev_b32_sdwa v1, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0108: 340202f9 04860682
ds_read_b128 v[20:23], v1                                               ; 0110: dbfc0000 14000001
s_waitcnt lgkmcnt(0)                                                    ; 0118: bf8cc07f
v_add_f32_e32 v5, v5, v20                                               ; 011c: 060a2905
v_add_f32_e32 v6, v6, v21                                               ; 0120: 060c2b06
v_add_f32_e32 v7, v7, v22                                               ; 0124: 060e2d07
v_add_f32_e32 v16, v16, v23                                             ; 0128: 06202f10
s_mov_b32 s0, 0x3eaaaaab                                                ; 012c: be8003ff 3eaaaaab
v_mul_f32_e32 v5, s0, v5                                                ; 0134: 100a0a00
v_mul_f32_e32 v6, s0, v6                                                ; 0138: 100c0c00
v_mul_f32_e32 v7, s0, v7                                                ; 013c: 100e0e00
v_mul_f32_e32 v16, s0, v16                                              ; 0140: 10202000
v_and_b32_e64 v3, 0x7f, v3                                              ; 0144: d51b0003 000206ff 0000007f
v_cvt_f32_i32_e32 v3, v3                                                ; 0150: 7e060b03
s_mov_b32 s0, 0x3e800000                                                ; 0154: be8003ff 3e800000
ds_read_b64 v[18:19], v4 offset:16                                      ; 015c: d9d80010 12000004
s_waitcnt lgkmcnt(0)                                                    ; 0164: bf8cc07f
v_fmac_f32_e32 v18, s0, v3                                              ; 0168: 56240600
v_fmac_f32_e32 v19, s0, v3                                              ; 016c: 56260600
v_cvt_f32_i32_e32 v2, v2                                                ; 0170: 7e040b02
v_mul_f32_e32 v2, s0, v2                                                ; 0174: 10040400
v_fmaak_f32 v4, 0.5, v3, 0x3e000000                                     ; 0178: 5a0806f0 3e000000
v_fma_f32 v17, 0.5, -v3, 0x3f600000                                     ; 0180: d54b0011 43fe06f0 3f600000
v_mul_f32_e32 v5, v5, v4                                                ; 018c: 100a0905
v_fma_f32 v8, v8, v17, v5                                               ; 0190: d54b0008 04162308
v_mul_f32_e32 v6, v6, v4                                                ; 0198: 100c0906
v_fma_f32 v9, v9, v17, v6                                               ; 019c: d54b0009 041a2309
v_mul_f32_e32 v7, v7, v4                                                ; 01a4: 100e0907
v_fma_f32 v10, v10, v17, v7                                             ; 01a8: d54b000a 041e230a
v_mul_f32_e32 v4, v16, v4                                               ; 01b0: 10080910
v_fma_f32 v11, v11, v17, v4                                             ; 01b4: d54b000b 0412230b
v_mbcnt_lo_u32_b32 v16, -1, 0                                           ; 01bc: d7650010 000100c1
v_mbcnt_hi_u32_b32 v16, -1, v16                                         ; 01c4: d7660010 000220c1
s_bfe_u32 s1, s3, 0x40018                                               ; 01cc: 9381ff03 00040018
v_lshl_add_u32 v16, s1, 6, v16                                          ; 01d4: d7460010 04410c01
v_mul_u32_u24_e32 v16, 0x6c, v16                                        ; 01dc: 162020ff 0000006c
v_add_nc_u32_e32 v24, 0xfc0, v16                                        ; 01e4: 4a3020ff 00000fc0
ds_write2_b32 v24, v8, v9 offset1:1                                     ; 01ec: d8380100 00090818
ds_write2_b32 v24, v10, v11 offset0:2 offset1:3                         ; 01f4: d8380302 000b0a18
v_add_nc_u32_e32 v8, 0xfd0, v16                                         ; 01fc: 4a1020ff 00000fd0
ds_write2_b32 v8, v18, v19 offset1:1                                    ; 0204: d8380100 00131208
ds_write_b32 v16, v2 offset:4056                                        ; 020c: d8340fd8 00000210
v_mov_b32_e32 v18, 4                                                    ; 0214: 7e240284
ds_write_b8 v16, v18 offset:4064                                        ; 0218: d8780fe0 00001210
ds_read_b64 v[8:9], v0 offset:16                                        ; 0220: d9d80010 08000000
s_waitcnt lgkmcnt(0)                                                    ; 0228: bf8cc07f
v_fmac_f32_e32 v8, s0, v3                                               ; 022c: 56100600
v_fmac_f32_e32 v9, s0, v3                                               ; 0230: 56120600
v_fma_f32 v0, v12, v17, v5                                              ; 0234: d54b0000 0416230c
v_fma_f32 v18, v13, v17, v6                                             ; 023c: d54b0012 041a230d
v_fma_f32 v19, v14, v17, v7                                             ; 0244: d54b0013 041e230e
v_fma_f32 v10, v15, v17, v4                                             ; 024c: d54b000a 0412230f
v_add_nc_u32_e32 v11, 0xfe4, v16                                        ; 0254: 4a1620ff 00000fe4
ds_write2_b32 v11, v0, v18 offset1:1                                    ; 025c: d8380100 0012000b
ds_write2_b32 v11, v19, v10 offset0:2 offset1:3                         ; 0264: d8380302 000a130b
v_add_nc_u32_e32 v0, 0xff4, v16                                         ; 026c: 4a0020ff 00000ff4
ds_write2_b32 v0, v8, v9 offset1:1                                      ; 0274: d8380100 00090800
ds_write_b32 v16, v2 offset:4092                                        ; 027c: d8340ffc 00000210
v_mov_b32_e32 v0, 6                                                     ; 0284: 7e000286
ds_write_b8 v16, v0 offset:4100                                         ; 0288: d8781004 00000010
ds_read_b64 v[0:1], v1 offset:16                                        ; 0290: d9d80010 00000001
s_waitcnt lgkmcnt(0)                                                    ; 0298: bf8cc07f
v_fmac_f32_e32 v0, s0, v3                                               ; 029c: 56000600
v_fmac_f32_e32 v1, s0, v3                                               ; 02a0: 56020600
v_fmac_f32_e32 v5, v20, v17                                             ; 02a4: 560a2314
v_fmac_f32_e32 v6, v21, v17                                             ; 02a8: 560c2315
v_fmac_f32_e32 v7, v22, v17                                             ; 02ac: 560e2316
v_fmac_f32_e32 v4, v23, v17                                             ; 02b0: 56082317
v_add_nc_u32_e32 v3, 0x1008, v16                                        ; 02b4: 4a0620ff 00001008
ds_write2_b32 v3, v5, v6 offset1:1                                      ; 02bc: d8380100 00060503
ds_write2_b32 v3, v7, v4 offset0:2 offset1:3                            ; 02c4: d8380302 00040703
v_add_nc_u32_e32 v3, 0x1018, v16                                        ; 02cc: 4a0620ff 00001018
ds_write2_b32 v3, v0, v1 offset1:1                                      ; 02d4: d8380100 00010003
ds_write_b32 v16, v2 offset:4128                                        ; 02dc: d8341020 00000210
v_mov_b32_e32 v0, 5                                                     ; 02e4: 7e000285
ds_write_b8 v16, v0 offset:4136                                         ; 02e8: d8781028 00000010
s_and_b32 s0, s8, 1                                                     ; 02f0: 87008108
s_cmp_lg_u32 src_scc, 0                                                 ; 02f4: bf0780fd
s_cbranch_scc0 14                                                       ; 02f8: bf84000e
s_mov_b32 s0, src_scc                                                   ; 02fc: be8003fd
s_and_b64 s[4:5], -1, exec                                              ; 0300: 87847ec1
s_bcnt1_i32_b64 s1, s[4:5]                                              ; 0304: be811004
s_ff1_i32_b64 s4, exec                                                  ; 0308: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 030c: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 0310: be842404
s_cbranch_execz 7                                                       ; 0314: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 0318: bf018000
s_cbranch_scc0 5                                                        ; 031c: bf840005
s_movk_i32 m0, 0x100                                                    ; 0320: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 0324: 7e000201
v_mov_b32_e32 v1, 16                                                    ; 0328: 7e020290
ds_add_u32 v1, v0 gds                                                   ; 032c: d8020000 00000001
s_waitcnt expcnt(0)                                                     ; 0334: bf8cff0f
s_mov_b64 exec, -1                                                      ; 0338: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 033c: bf8cc07f
s_barrier                                                               ; 0340: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 0344: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 034c: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0354: 9380ff03 00040018
v_lshl_add_u32 v0, s0, 6, v0                                            ; 035c: d7460000 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 0364: 9381ff02 0009000c
v_mul_u32_u24_e32 v1, 36, v0                                            ; 036c: 160200a4
s_cmp_eq_i32 s0, 0                                                      ; 0370: bf008000
s_cbranch_scc0 3                                                        ; 0374: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 0378: 8f008c01
s_or_b32 m0, s0, s1                                                     ; 037c: 887c0100
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0380: bf900009
v_cmpx_gt_i32_e32 s1, v0                                                ; 0384: 7d280001
s_mov_b64 vcc, exec                                                     ; 0388: beea047e
s_cbranch_execz 2                                                       ; 038c: bf880002
ds_read_u8 v2, v1 offset:4064                                           ; 0390: d8e80fe0 02000001
s_andn2_b64 exec, -1, exec                                              ; 0398: 8afe7ec1
v_mov_b32_e32 v2, 0                                                     ; 039c: 7e040280
s_mov_b64 exec, vcc                                                     ; 03a0: befe046a
s_cbranch_execz 17                                                      ; 03a4: bf880011
v_add_nc_u32_e32 v3, -2, v0                                             ; 03a8: 4a0600c2
s_waitcnt lgkmcnt(0)                                                    ; 03ac: bf8cc07f
v_bfe_u32 v4, v2, 1, 1                                                  ; 03b0: d5480004 02050302
v_sub_nc_u32_e32 v5, v0, v4                                             ; 03b8: 4c0a0900
v_add_lshl_u32 v0, v0, v4, 10                                           ; 03bc: d7470000 022a0900
v_add_nc_u32_e32 v0, 0xfffffc00, v0                                     ; 03c4: 4a0000ff fffffc00
v_lshlrev_b32_e32 v4, 20, v5                                            ; 03cc: 34080a94
v_or3_b32 v0, v4, v3, v0                                                ; 03d0: d7720000 04020704
v_not_b32_e32 v2, v2                                                    ; 03d8: 7e046f02
v_lshl_or_b32 v0, v2, 31, v0                                            ; 03dc: d76f0000 04013f02
exp prim v0, off, off, off done                                         ; 03e4: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 03ec: bf8cff0f
s_mov_b64 exec, vcc                                                     ; 03f0: befe046a
s_cbranch_execz 16                                                      ; 03f4: bf880010
v_add_nc_u32_e32 v0, 0xbf4, v1                                          ; 03f8: 4a0002ff 00000bf4
ds_read2_b32 v[2:3], v0 offset0:243 offset1:244                         ; 0400: d8dcf4f3 02000000
ds_read2_b32 v[4:5], v0 offset0:245 offset1:246                         ; 0408: d8dcf6f5 04000000
s_waitcnt lgkmcnt(0)                                                    ; 0410: bf8cc07f
exp pos0 v2, v3, v4, v5 done                                            ; 0414: f80008cf 05040302
ds_read2_b32 v[6:7], v0 offset0:247 offset1:248                         ; 041c: d8dcf8f7 06000000
ds_read_b32 v0, v1 offset:4056                                          ; 0424: d8d80fd8 00000001
s_waitcnt lgkmcnt(0)                                                    ; 042c: bf8cc07f
exp param0 v6, v7, v0, off                                              ; 0430: f8000207 80000706
s_endpgm                                                                ; 0438: bf810000
