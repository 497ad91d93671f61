s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[6:7], s3, 0                                                 ; 0004: 92868003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[6:7]                                          ; 000c: 85fe06c1
s_cbranch_execz 43                                                      ; 0010: bf88002b
s_load_dwordx4 s[12:15], s[0:1], 0x60                                   ; 0014: f4080300 fa000060
v_mul_u32_u24_e32 v2, 48, v7                                            ; 001c: 16040eb0
s_waitcnt lgkmcnt(0)                                                    ; 0020: bf8cc07f
s_clause 0x2                                                            ; 0024: bfa10002
buffer_load_dwordx2 v[10:11], v2, s[12:15], s4 offen glc dlc            ; 0028: e034d000 04030a02
buffer_load_dwordx2 v[12:13], v2, s[12:15], s4 offen offset:16 glc dlc  ; 0030: e034d010 04030c02
buffer_load_dwordx2 v[14:15], v2, s[12:15], s4 offen offset:32 glc dlc  ; 0038: e034d020 04030e02
v_mul_f32_e32 v16, v5, v5                                               ; 0040: 10200b05
v_mul_f32_e32 v17, v6, v6                                               ; 0044: 10220d06
v_cvt_f32_i32_e32 v2, v8                                                ; 0048: 7e040b08
v_mul_f32_e32 v18, 0x3e800000, v2                                       ; 004c: 102404ff 3e800000
v_mbcnt_lo_u32_b32 v2, -1, 0                                            ; 0054: d7650002 000100c1
v_mbcnt_hi_u32_b32 v2, -1, v2                                           ; 005c: d7660002 000204c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0064: 9380ff03 00040018
v_lshl_add_u32 v2, s0, 6, v2                                            ; 006c: d7460002 04090c00
v_lshlrev_b32_e32 v2, 5, v2                                             ; 0074: 34040485
ds_write_b96 v2, v[16:18] offset:16                                     ; 0078: db780010 00001002
s_waitcnt vmcnt(1)                                                      ; 0080: bf8c3f71
v_sub_f32_e32 v4, v12, v10                                              ; 0084: 0808150c
v_sub_f32_e32 v12, v13, v11                                             ; 0088: 0818170d
v_fma_f32 v4, v4, v5, v10                                               ; 008c: d54b0004 042a0b04
v_fma_f32 v5, v12, v5, v11                                              ; 0094: d54b0005 042e0b0c
s_waitcnt vmcnt(0)                                                      ; 009c: bf8c3f70
v_sub_f32_e32 v14, v14, v10                                             ; 00a0: 081c150e
v_sub_f32_e32 v7, v15, v11                                              ; 00a4: 080e170f
v_fmac_f32_e32 v4, v14, v6                                              ; 00a8: 56080d0e
v_fmac_f32_e32 v5, v7, v6                                               ; 00ac: 560a0d07
v_mov_b32_e32 v6, 0                                                     ; 00b0: 7e0c0280
v_mov_b32_e32 v7, 1.0                                                   ; 00b4: 7e0e02f2
ds_write_b128 v2, v[4:7]                                                ; 00b8: db7c0000 00000402
s_waitcnt lgkmcnt(0)                                                    ; 00c0: bf8cc07f
s_barrier                                                               ; 00c4: bf8a0000
s_lshr_b32 s0, s3, 8                                                    ; 00c8: 90008803
s_bfm_b64 s[4:5], s0, 0                                                 ; 00cc: 92848000
s_bitcmp1_b32 s0, 6                                                     ; 00d0: bf0d8600
s_cselect_b64 exec, -1, s[4:5]                                          ; 00d4: 85fe04c1
s_cbranch_execz 150                                                     ; 00d8: bf880096
v_lshlrev_b32_sdwa v2, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00dc: 340400f9 04860682
ds_read_b128 v[4:7], v2                                                 ; 00e4: dbfc0000 04000002
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 00ec: 340000f9 05860682
ds_read_b128 v[8:11], v0                                                ; 00f4: dbfc0000 08000000
s_waitcnt lgkmcnt(0)                                                    ; 00fc: bf8cc07f
v_add_f32_e32 v12, v4, v8                                               ; 0100: 06181104
v_add_f32_e32 v13, v5, v9                                               ; 0104: 061a1305
v_add_f32_e32 v14, v6, v10                                              ; 0108: 061c1506
v_add_f32_e32 v15, v7, v11                                              ; 010c: 061e1707
v_lshlrev_b32_sdwa v1, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0110: 340202f9 04860682
ds_read_b128 v[16:19], v1                                               ; 0118: dbfc0000 10000001
s_waitcnt lgkmcnt(0)                                                    ; 0120: bf8cc07f
v_add_f32_e32 v12, v12, v16                                             ; 0124: 0618210c
v_add_f32_e32 v13, v13, v17                                             ; 0128: 061a230d
v_add_f32_e32 v14, v14, v18                                             ; 012c: 061c250e
v_add_f32_e32 v15, v15, v19                                             ; 0130: 061e270f
s_mov_b32 s0, 0x3eaaaaab                                                ; 0134: be8003ff 3eaaaaab
v_mul_f32_e32 v12, s0, v12                                              ; 013c: 10181800
v_mul_f32_e32 v13, s0, v13                                              ; 0140: 101a1a00
v_mul_f32_e32 v14, s0, v14                                              ; 0144: 101c1c00
v_mul_f32_e32 v15, s0, v15                                              ; 0148: 101e1e00
v_and_b32_e64 v3, 0x7f, v3                                              ; 014c: d51b0003 000206ff 0000007f
v_cvt_f32_i32_e32 v3, v3                                                ; 0158: 7e060b03
s_mov_b32 s0, 0x3e800000                                                ; 015c: be8003ff 3e800000
ds_read_b96 v[20:22], v2 offset:16                                      ; 0164: dbf80010 14000002
s_waitcnt lgkmcnt(0)                                                    ; 016c: bf8cc07f
v_fmac_f32_e32 v20, s0, v3                                              ; 0170: 56280600
v_fmac_f32_e32 v21, s0, v3                                              ; 0174: 562a0600
v_fmaak_f32 v2, 0.5, v3, 0x3e000000                                     ; 0178: 5a0406f0 3e000000
v_fma_f32 v23, 0.5, -v3, 0x3f600000                                     ; 0180: d54b0017 43fe06f0 3f600000
v_mul_f32_e32 v12, v12, v2                                              ; 018c: 1018050c
v_fma_f32 v4, v4, v23, v12                                              ; 0190: d54b0004 04322f04
v_mul_f32_e32 v13, v13, v2                                              ; 0198: 101a050d
v_fma_f32 v5, v5, v23, v13                                              ; 019c: d54b0005 04362f05
v_mul_f32_e32 v14, v14, v2                                              ; 01a4: 101c050e
v_fma_f32 v6, v6, v23, v14                                              ; 01a8: d54b0006 043a2f06
v_mul_f32_e32 v2, v15, v2                                               ; 01b0: 1004050f
v_fma_f32 v7, v7, v23, v2                                               ; 01b4: d54b0007 040a2f07
v_mbcnt_lo_u32_b32 v15, -1, 0                                           ; 01bc: d765000f 000100c1
v_mbcnt_hi_u32_b32 v15, -1, v15                                         ; 01c4: d766000f 00021ec1
s_bfe_u32 s1, s3, 0x40018                                               ; 01cc: 9381ff03 00040018
v_lshl_add_u32 v15, s1, 6, v15                                          ; 01d4: d746000f 043d0c01
v_mul_u32_u24_e32 v15, 0x6c, v15                                        ; 01dc: 161e1eff 0000006c
v_add_nc_u32_e32 v24, 0xfc0, v15                                        ; 01e4: 4a301eff 00000fc0
ds_write2_b32 v24, v4, v5 offset1:1                                     ; 01ec: d8380100 00050418
ds_write2_b32 v24, v6, v7 offset0:2 offset1:3                           ; 01f4: d8380302 00070618
v_add_nc_u32_e32 v4, 0xfd0, v15                                         ; 01fc: 4a081eff 00000fd0
ds_write2_b32 v4, v20, v21 offset1:1                                    ; 0204: d8380100 00151404
ds_write_b32 v15, v22 offset:4056                                       ; 020c: d8340fd8 0000160f
v_mov_b32_e32 v22, 4                                                    ; 0214: 7e2c0284
ds_write_b8 v15, v22 offset:4064                                        ; 0218: d8780fe0 0000160f
ds_read_b96 v[20:22], v0 offset:16                                      ; 0220: dbf80010 14000000
s_waitcnt lgkmcnt(0)                                                    ; 0228: bf8cc07f
v_fmac_f32_e32 v20, s0, v3                                              ; 022c: 56280600
v_fmac_f32_e32 v21, s0, v3                                              ; 0230: 562a0600
v_fma_f32 v0, v8, v23, v12                                              ; 0234: d54b0000 04322f08
v_fma_f32 v4, v9, v23, v13                                              ; 023c: d54b0004 04362f09
v_fma_f32 v5, v10, v23, v14                                             ; 0244: d54b0005 043a2f0a
v_fma_f32 v6, v11, v23, v2                                              ; 024c: d54b0006 040a2f0b
v_add_nc_u32_e32 v7, 0xfe4, v15                                         ; 0254: 4a0e1eff 00000fe4
ds_write2_b32 v7, v0, v4 offset1:1                                      ; 025c: d8380100 00040007
ds_write2_b32 v7, v5, v6 offset0:2 offset1:3                            ; 0264: d8380302 00060507
v_add_nc_u32_e32 v0, 0xff4, v15                                         ; 026c: 4a001eff 00000ff4
ds_write2_b32 v0, v20, v21 offset1:1                                    ; 0274: d8380100 00151400
ds_write_b32 v15, v22 offset:4092                                       ; 027c: d8340ffc 0000160f
v_mov_b32_e32 v0, 6                                                     ; 0284: 7e000286
ds_write_b8 v15, v0 offset:4100                                         ; 0288: d8781004 0000000f
ds_read_b96 v[20:22], v1 offset:16                                      ; 0290: dbf80010 14000001
s_waitcnt lgkmcnt(0)                                                    ; 0298: bf8cc07f
v_fmac_f32_e32 v20, s0, v3                                              ; 029c: 56280600
v_fmac_f32_e32 v21, s0, v3                                              ; 02a0: 562a0600
v_fmac_f32_e32 v12, v16, v23                                            ; 02a4: 56182f10
v_fmac_f32_e32 v13, v17, v23                                            ; 02a8: 561a2f11
v_fmac_f32_e32 v14, v18, v23                                            ; 02ac: 561c2f12
v_fmac_f32_e32 v2, v19, v23                                             ; 02b0: 56042f13
v_add_nc_u32_e32 v0, 0x1008, v15                                        ; 02b4: 4a001eff 00001008
ds_write2_b32 v0, v12, v13 offset1:1                                    ; 02bc: d8380100 000d0c00
ds_write2_b32 v0, v14, v2 offset0:2 offset1:3                           ; 02c4: d8380302 00020e00
v_add_nc_u32_e32 v16, 0x1018, v15                                       ; 02cc: 4a201eff 00001018
ds_write2_b32 v16, v20, v21 offset1:1                                   ; 02d4: d8380100 00151410
ds_write_b32 v15, v22 offset:4128                                       ; 02dc: d8341020 0000160f
v_mov_b32_e32 v14, 5                                                    ; 02e4: 7e1c0285
ds_write_b8 v15, v14 offset:4136                                        ; 02e8: d8781028 00000e0f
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
