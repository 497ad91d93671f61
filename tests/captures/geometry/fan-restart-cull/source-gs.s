s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[0:1], s3, 0                                                 ; 0004: 92808003
s_mov_b32 exec_lo, s0                                                   ; 0008: befe0300
s_cbranch_execz 18                                                      ; 000c: bf880012
s_mov_b32 s4, s8                                                        ; 0010: be840308
s_movk_i32 s5, 0x8000                                                   ; 0014: b0058000
s_load_dwordx4 s[4:7], s[4:5], null                                     ; 0018: f4080102 fa000000
v_add_nc_u32_e32 v6, s9, v5                                             ; 0020: 4a0c0a09
s_waitcnt lgkmcnt(0)                                                    ; 0024: bf8cc07f
buffer_load_dwordx2 v[2:3], v6, s[4:7], 0 idxen                         ; 0028: e0342000 80010206
v_add_nc_u32_e32 v4, s10, v8                                            ; 0030: 4a08100a
v_cvt_f32_i32_e32 v4, v4                                                ; 0034: 7e080b04
v_fma_f32 v4, 0x3e800000, -v4, 1.0                                      ; 0038: d54b0004 43ca08ff 3e800000
s_waitcnt vmcnt(0)                                                      ; 0044: bf8c3f70
v_mul_f32_e32 v2, v2, v4                                                ; 0048: 10040902
v_mul_f32_e32 v3, v3, v4                                                ; 004c: 10060903
s_mov_b32 s1, 1.0                                                       ; 0050: be8103f2
s_mov_b32 s4, 0                                                         ; 0054: be840380
s_mov_b32 exec_lo, -1                                                   ; 0058: befe03c1
s_lshr_b32 s5, s3, 8                                                    ; 005c: 90058803
s_bfm_b64 s[6:7], s5, 0                                                 ; 0060: 92868005
s_and_b32 s5, s11, 11                                                   ; 0064: 87058b0b
s_cbranch_scc0 237                                                      ; 0068: bf8400ed
v_mbcnt_lo_u32_b32 v4, -1, 0                                            ; 006c: d7650004 000100c1
s_bfe_u32 s5, s3, 0x40018                                               ; 0074: 9385ff03 00040018
v_lshl_add_u32 v6, s5, 5, v4                                            ; 007c: d7460006 04110a05
v_mul_u32_u24_e32 v7, 28, v6                                            ; 0084: 160e0c9c
s_mov_b32 exec_lo, s0                                                   ; 0088: befe0300
v_mov_b32_e32 v9, s1                                                    ; 008c: 7e120201
ds_write_b32 v7, v9 offset:12                                           ; 0090: d834000c 00000907
v_rcp_f32_e32 v9, s1                                                    ; 0098: 7e125401
v_mul_f32_e32 v10, v2, v9                                               ; 009c: 10141302
v_mul_f32_e32 v9, v3, v9                                                ; 00a0: 10121303
ds_write2_b32 v7, v10, v9 offset1:1                                     ; 00a4: d8380100 00090a07
v_mov_b32_e32 v9, 0                                                     ; 00ac: 7e120280
ds_write_b8 v7, v9 offset:16                                            ; 00b0: d8780010 00000907
s_waitcnt lgkmcnt(0)                                                    ; 00b8: bf8cc07f
s_barrier                                                               ; 00bc: bf8a0000
s_mov_b32 exec_lo, s6                                                   ; 00c0: befe0306
s_cbranch_execz 114                                                     ; 00c4: bf880072
v_mul_u32_u24_sdwa v9, 28, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00c8: 161200f9 0486069c
ds_read_b32 v10, v9 offset:12                                           ; 00d0: d8d8000c 0a000009
v_mul_u32_u24_sdwa v0, 28, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 00d8: 160000f9 0586069c
ds_read_b32 v11, v0 offset:12                                           ; 00e0: d8d8000c 0b000000
v_mul_u32_u24_sdwa v1, 28, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00e8: 160202f9 0486069c
ds_read_b32 v12, v1 offset:12                                           ; 00f0: d8d8000c 0c000001
ds_read2_b32 v[14:15], v9 offset1:1                                     ; 00f8: d8dc0100 0e000009
ds_read2_b32 v[16:17], v0 offset1:1                                     ; 0100: d8dc0100 10000000
ds_read2_b32 v[18:19], v1 offset1:1                                     ; 0108: d8dc0100 12000001
s_waitcnt lgkmcnt(4)                                                    ; 0110: bf8cc47f
v_cmp_gt_f32_e32 vcc_lo, 0, v11                                         ; 0114: 7c081680
v_cmp_gt_f32_e64 s7, 0, v10                                             ; 0118: d4040007 00021480
s_xor_b32 vcc_hi, vcc_lo, s7                                            ; 0120: 896b076a
s_or_b32 s16, vcc_lo, s7                                                ; 0124: 8810076a
s_and_b32 s7, vcc_lo, s7                                                ; 0128: 8707076a
s_waitcnt lgkmcnt(3)                                                    ; 012c: bf8cc37f
v_cmp_gt_f32_e32 vcc_lo, 0, v12                                         ; 0130: 7c081880
s_xor_b32 vcc_hi, vcc_lo, vcc_hi                                        ; 0134: 896b6b6a
s_or_b32 s16, vcc_lo, s16                                               ; 0138: 8810106a
s_and_b32 s7, vcc_lo, s7                                                ; 013c: 8707076a
s_waitcnt lgkmcnt(0)                                                    ; 0140: bf8cc07f
v_sub_f32_e32 v10, v18, v14                                             ; 0144: 08141d12
v_sub_f32_e32 v11, v17, v15                                             ; 0148: 08161f11
v_sub_f32_e32 v12, v14, v16                                             ; 014c: 0818210e
v_sub_f32_e32 v13, v15, v19                                             ; 0150: 081a270f
v_mul_f32_e32 v10, v10, v11                                             ; 0154: 1014170a
v_fma_f32 v10, v12, -v13, v10                                           ; 0158: d54b000a 442a1b0c
v_cndmask_b32_e64 v10, v10, -v10, vcc_hi                                ; 0160: d501000a 41ae150a
s_and_b32 s17, s11, 4                                                   ; 0168: 8711840b
v_cmp_gt_f32_e32 vcc_lo, 0, v10                                         ; 016c: 7c081480
v_cmp_lt_f32_e64 vcc_hi, 0, v10                                         ; 0170: d401006b 00021480
s_cselect_b32 s17, vcc_hi, vcc_lo                                       ; 0178: 85116a6b
s_and_b32 s19, s11, 2                                                   ; 017c: 8713820b
s_cselect_b32 s19, -1, 0                                                ; 0180: 851380c1
s_and_b32 s18, s11, 1                                                   ; 0184: 8712810b
s_cselect_b32 s18, -1, 0                                                ; 0188: 851280c1
s_and_b32 s18, s17, s18                                                 ; 018c: 87121211
s_andn2_b32 s17, s19, s17                                               ; 0190: 8a111113
s_or_b32 s17, s18, s17                                                  ; 0194: 88111112
v_cmp_gt_f32_e64 s18, 0x7f800000, |v10|                                 ; 0198: d4040212 000214ff 7f800000
s_and_b32 s17, s17, s18                                                 ; 01a4: 87111211
s_nor_b32 s7, s7, s17                                                   ; 01a8: 8d071107
s_and_saveexec_b32 s7, s7                                               ; 01ac: be873c07
s_cbranch_execz 52                                                      ; 01b0: bf880034
v_min3_f32 v10, v14, v16, v18                                           ; 01b4: d551000a 044a210e
v_max3_f32 v16, v14, v16, v18                                           ; 01bc: d5540010 044a210e
v_min3_f32 v18, v15, v17, v19                                           ; 01c4: d5510012 044e230f
v_max3_f32 v17, v15, v17, v19                                           ; 01cc: d5540011 044e230f
v_min_f32_e32 v11, v16, v17                                             ; 01d4: 1e162310
v_max_f32_e32 v12, v10, v18                                             ; 01d8: 2018250a
v_cmp_lt_f32_e32 vcc_lo, 1.0, v12                                       ; 01dc: 7c0218f2
v_cmp_gt_f32_e64 vcc_hi, -1.0, v11                                      ; 01e0: d404006b 000216f3
s_or_b32 s17, vcc_lo, vcc_hi                                            ; 01e8: 88116b6a
s_and_b32 s18, s11, 8                                                   ; 01ec: 8712880b
s_cbranch_scc0 23                                                       ; 01f0: bf840017
s_ashr_i32 s11, s11, 24                                                 ; 01f4: 910b980b
v_ldexp_f32 v11, 1.0, s11                                               ; 01f8: d762000b 000016f2
v_fma_f32 v10, v10, s12, s14                                            ; 0200: d54b000a 0038190a
v_fma_f32 v16, v16, s12, s14                                            ; 0208: d54b0010 00381910
v_sub_f32_e32 v10, v10, v11                                             ; 0210: 0814170a
v_add_f32_e32 v16, v16, v11                                             ; 0214: 06201710
v_rndne_f32_e32 v10, v10                                                ; 0218: 7e14470a
v_rndne_f32_e32 v16, v16                                                ; 021c: 7e204710
v_cmp_eq_f32_e32 vcc_lo, v10, v16                                       ; 0220: 7c04210a
s_or_b32 s14, s17, vcc_lo                                               ; 0224: 880e6a11
v_fma_f32 v10, v18, s13, s15                                            ; 0228: d54b000a 003c1b12
v_fma_f32 v12, v17, s13, s15                                            ; 0230: d54b000c 003c1b11
v_sub_f32_e32 v10, v10, v11                                             ; 0238: 0814170a
v_add_f32_e32 v11, v12, v11                                             ; 023c: 0616170c
v_rndne_f32_e32 v10, v10                                                ; 0240: 7e14470a
v_rndne_f32_e32 v11, v11                                                ; 0244: 7e16470b
v_cmp_eq_f32_e32 vcc_lo, v10, v11                                       ; 0248: 7c04170a
s_or_b32 s17, s14, vcc_lo                                               ; 024c: 88116a0e
s_orn2_b32 s11, s16, s17                                                ; 0250: 8b0b1110
s_and_saveexec_b32 s11, s11                                             ; 0254: be8b3c0b
v_mov_b32_e32 v10, 1                                                    ; 0258: 7e140281
ds_write_b8 v9, v10 offset:16                                           ; 025c: d8780010 00000a09
ds_write_b8 v0, v10 offset:16                                           ; 0264: d8780010 00000a00
ds_write_b8 v1, v10 offset:16                                           ; 026c: d8780010 00000a01
s_mov_b32 s12, -1                                                       ; 0274: be8c03c1
s_andn2_b32 exec_lo, s11, exec_lo                                       ; 0278: 8a7e7e0b
s_orn2_b32 s12, 0, exec_lo                                              ; 027c: 8b0c7e80
s_mov_b32 exec_lo, s11                                                  ; 0280: befe030b
s_andn2_b32 exec_lo, s7, exec_lo                                        ; 0284: 8a7e7e07
s_andn2_b32 s12, s12, exec_lo                                           ; 0288: 8a0c7e0c
s_mov_b32 exec_lo, s7                                                   ; 028c: befe0307
s_andn2_b32 exec_lo, -1, exec_lo                                        ; 0290: 8a7e7ec1
s_andn2_b32 s12, s12, exec_lo                                           ; 0294: 8a0c7e0c
s_waitcnt lgkmcnt(0)                                                    ; 0298: bf8cc07f
s_barrier                                                               ; 029c: bf8a0000
s_mov_b32 exec_lo, s0                                                   ; 02a0: befe0300
ds_read_u8_d16 v10, v7 offset:16                                        ; 02a4: da880010 0a000007
s_waitcnt lgkmcnt(0)                                                    ; 02ac: bf8cc07f
v_cmp_ne_i16_e32 vcc_lo, 0, v10                                         ; 02b0: 7d1a1480
s_andn2_b32 exec_lo, -1, exec_lo                                        ; 02b4: 8a7e7ec1
s_andn2_b32 vcc_lo, vcc_lo, exec_lo                                     ; 02b8: 8a6a7e6a
s_bcnt1_i32_b32 s0, vcc_lo                                              ; 02bc: be800f6a
s_mov_b32 exec_lo, 1                                                    ; 02c0: befe0381
v_mov_b32_e32 v10, s5                                                   ; 02c4: 7e140205
v_mov_b32_e32 v11, s0                                                   ; 02c8: 7e160200
ds_write_b8 v10, v11 offset:3584                                        ; 02cc: d8780e00 00000b0a
s_waitcnt lgkmcnt(0)                                                    ; 02d4: bf8cc07f
s_barrier                                                               ; 02d8: bf8a0000
v_mov_b32_e32 v10, 0                                                    ; 02dc: 7e140280
ds_read_b32 v10, v10 offset:3584                                        ; 02e0: d8d80e00 0a00000a
s_mov_b32 exec_lo, -1                                                   ; 02e8: befe03c1
s_bfe_u32 s0, s3, 0x4001c                                               ; 02ec: 9380ff03 0004001c
v_mad_i32_i24 v4, v4, -4, 16                                            ; 02f4: d5420004 02418904
v_lshrrev_b32_e64 v11, v4, 0x1010101                                    ; 02fc: d516000b 0001ff04 01010101
v_lshrrev_b32_e32 v4, v4, v11                                           ; 0308: 2c081704
s_waitcnt lgkmcnt(0)                                                    ; 030c: bf8cc07f
v_permlane16_b32 v10, v10, 0, 0                                         ; 0310: d777000a 0201010a
v_dot4_u32_u8 v4, v10, v4, 0                                            ; 0318: cc174004 1a02090a
v_readlane_b32 s3, v4, s5                                               ; 0320: d7600003 00000b04
v_readlane_b32 s0, v4, s0                                               ; 0328: d7600000 00000104
v_mbcnt_lo_u32_b32 v4, vcc_lo, s3                                       ; 0330: d7650004 0000066a
s_bfe_u32 s7, s2, 0x90016                                               ; 0338: 9387ff02 00090016
s_cmp_eq_i32 s0, 0                                                      ; 0340: bf008000
s_cselect_b32 s11, -1, 0                                                ; 0344: 850b80c1
s_cselect_b32 s7, 0, s7                                                 ; 0348: 85070780
s_cmp_eq_i32 s5, 0                                                      ; 034c: bf008005
s_cbranch_scc0 3                                                        ; 0350: bf840003
s_lshl_b32 s5, s7, 12                                                   ; 0354: 8f058c07
s_or_b32 m0, s5, s0                                                     ; 0358: 887c0005
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 035c: bf900009
s_mov_b32 exec_lo, vcc_lo                                               ; 0360: befe036a
s_cbranch_execz 14                                                      ; 0364: bf88000e
v_mul_lo_u32 v10, 28, v4                                                ; 0368: d569000a 0002089c
ds_write_b8 v7, v4 offset:17                                            ; 0370: d8780011 00000407
v_mov_b32_e32 v4, s4                                                    ; 0378: 7e080204
v_mov_b32_e32 v11, s1                                                   ; 037c: 7e160201
ds_write2_b32 v10, v2, v3 offset1:1                                     ; 0380: d8380100 0003020a
ds_write2_b32 v10, v4, v11 offset0:2 offset1:3                          ; 0388: d8380302 000b040a
ds_write_b32 v10, v5 offset:20                                          ; 0390: d8340014 0000050a
ds_write_b32 v10, v8 offset:24                                          ; 0398: d8340018 0000080a
s_mov_b32 exec_lo, -1                                                   ; 03a0: befe03c1
s_waitcnt lgkmcnt(0)                                                    ; 03a4: bf8cc07f
s_barrier                                                               ; 03a8: bf8a0000
v_cmpx_gt_i32_e32 s0, v6                                                ; 03ac: 7d280c00
s_mov_b32 s0, exec_lo                                                   ; 03b0: be80037e
s_cbranch_execz 8                                                       ; 03b4: bf880008
ds_read2_b32 v[2:3], v7 offset1:1                                       ; 03b8: d8dc0100 02000007
ds_read2_b32 v[4:5], v7 offset0:2 offset1:3                             ; 03c0: d8dc0302 04000007
ds_read_b32 v6, v7 offset:20                                            ; 03c8: d8d80014 06000007
ds_read_b32 v8, v7 offset:24                                            ; 03d0: d8d80018 08000007
s_mov_b32 exec_lo, s12                                                  ; 03d8: befe030c
s_cbranch_execz 12                                                      ; 03dc: bf88000c
ds_read_u8 v7, v9 offset:17                                             ; 03e0: d8e80011 07000009
ds_read_u8 v0, v0 offset:17                                             ; 03e8: d8e80011 00000000
ds_read_u8 v1, v1 offset:17                                             ; 03f0: d8e80011 01000001
s_waitcnt lgkmcnt(1)                                                    ; 03f8: bf8cc17f
v_lshl_or_b32 v0, v0, 10, v7                                            ; 03fc: d76f0000 041d1500
s_waitcnt lgkmcnt(0)                                                    ; 0404: bf8cc07f
v_lshl_or_b32 v7, v1, 20, v0                                            ; 0408: d76f0007 04012901
s_andn2_b32 exec_lo, -1, exec_lo                                        ; 0410: 8a7e7ec1
v_bfrev_b32_e32 v7, 1                                                   ; 0414: 7e0e7081
s_andn2_b32 s6, s6, s11                                                 ; 0418: 8a060b06
s_branch 19                                                             ; 041c: bf820013
s_bfe_u32 s3, s3, 0x40018                                               ; 0420: 9383ff03 00040018
s_cbranch_scc1 7                                                        ; 0428: bf850007
s_bfe_u32 s3, s2, 0x9000c                                               ; 042c: 9383ff02 0009000c
s_bfe_u32 s2, s2, 0x90016                                               ; 0434: 9382ff02 00090016
s_lshl_b32 s2, s2, 12                                                   ; 043c: 8f028c02
s_or_b32 m0, s2, s3                                                     ; 0440: 887c0302
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0444: bf900009
v_lshlrev_b32_sdwa v4, 10, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0448: 340800f9 0586068a
v_or_b32_sdwa v0, v0, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD ; 0450: 380008f9 06040600
v_lshl_or_b32 v7, v1, 20, v0                                            ; 0458: d76f0007 04012901
v_mov_b32_e32 v4, s4                                                    ; 0460: 7e080204
v_mov_b32_e32 v6, v5                                                    ; 0464: 7e0c0305
v_mov_b32_e32 v5, s1                                                    ; 0468: 7e0a0201
s_mov_b32 exec_lo, s6                                                   ; 046c: befe0306
s_cbranch_execz 2                                                       ; 0470: bf880002
exp prim v7, off, off, off done                                         ; 0474: f8000941 80808007
s_waitcnt expcnt(0)                                                     ; 047c: bf8cff0f
s_mov_b32 exec_lo, s0                                                   ; 0480: befe0300
s_cbranch_execz 26                                                      ; 0484: bf88001a
s_mov_b32 s0, s9                                                        ; 0488: be800309
s_movk_i32 s9, 0x8000                                                   ; 048c: b0098000
s_load_dwordx4 s[4:7], s[8:9], null                                     ; 0490: f4080104 fa000000
s_waitcnt lgkmcnt(1)                                                    ; 0498: bf8cc17f
v_add_nc_u32_e32 v0, s0, v6                                             ; 049c: 4a000c00
v_cvt_f32_i32_e32 v1, v0                                                ; 04a0: 7e020b00
s_waitcnt lgkmcnt(0)                                                    ; 04a4: bf8cc07f
buffer_load_dword v0, v0, s[4:7], 0 idxen                               ; 04a8: e0302000 80010000
exp pos0 v2, v3, v4, v5 done                                            ; 04b0: f80008cf 05040302
v_mul_f32_e32 v1, 0x3e300000, v1                                        ; 04b8: 100202ff 3e300000
v_add_nc_u32_e32 v6, s10, v8                                            ; 04c0: 4a0c100a
v_cvt_f32_i32_e32 v6, v6                                                ; 04c4: 7e0c0b06
v_mul_f32_e32 v6, 0x3ec00000, v6                                        ; 04c8: 100c0cff 3ec00000
v_fract_f32_e32 v1, v1                                                  ; 04d0: 7e024101
v_fract_f32_e32 v6, v6                                                  ; 04d4: 7e0c4106
s_waitcnt vmcnt(0)                                                      ; 04d8: bf8c3f70
v_mul_f32_e32 v0, 0x40400000, v0                                        ; 04dc: 100000ff 40400000
v_fract_f32_e32 v0, v0                                                  ; 04e4: 7e004100
exp param0 v1, v6, v0, off                                              ; 04e8: f8000207 80000601
s_endpgm                                                                ; 04f0: bf810000
