s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[6:7], s3, 0                                                 ; 0004: 92868003
s_mov_b32 exec_lo, s6                                                   ; 0008: befe0306
s_cbranch_execz 28                                                      ; 000c: bf88001c
s_load_dwordx4 s[16:19], s[0:1], 0x60                                   ; 0010: f4080400 fa000060
v_mul_u32_u24_e32 v7, 48, v7                                            ; 0018: 160e0eb0
s_waitcnt lgkmcnt(0)                                                    ; 001c: bf8cc07f
s_clause 0x2                                                            ; 0020: bfa10002
buffer_load_dwordx2 v[2:3], v7, s[16:19], s4 offen offset:32 glc dlc    ; 0024: e034d020 04040207
buffer_load_dwordx2 v[10:11], v7, s[16:19], s4 offen offset:16 glc dlc  ; 002c: e034d010 04040a07
buffer_load_dwordx2 v[12:13], v7, s[16:19], s4 offen glc dlc            ; 0034: e034d000 04040c07
v_add_f32_e32 v4, v5, v6                                                ; 003c: 06080d05
v_sub_f32_e32 v4, 1.0, v4                                               ; 0040: 080808f2
s_waitcnt vmcnt(2)                                                      ; 0044: bf8c3f72
v_mul_f32_e32 v2, v2, v4                                                ; 0048: 10040902
v_mul_f32_e32 v7, v3, v4                                                ; 004c: 100e0903
s_waitcnt vmcnt(1)                                                      ; 0050: bf8c3f71
v_fmac_f32_e32 v2, v10, v6                                              ; 0054: 56040d0a
v_fmac_f32_e32 v7, v11, v6                                              ; 0058: 560e0d0b
s_waitcnt vmcnt(0)                                                      ; 005c: bf8c3f70
v_fmac_f32_e32 v2, v12, v5                                              ; 0060: 56040b0c
v_fmac_f32_e32 v7, v13, v5                                              ; 0064: 560e0b0d
v_mul_f32_e32 v4, 0x3fb33333, v2                                        ; 0068: 100804ff 3fb33333
v_mul_f32_e32 v7, 0x3fb33333, v7                                        ; 0070: 100e0eff 3fb33333
s_mov_b32 s0, 0                                                         ; 0078: be800380
s_mov_b32 s7, 1.0                                                       ; 007c: be8703f2
s_mov_b32 exec_lo, -1                                                   ; 0080: befe03c1
s_lshr_b32 s1, s3, 8                                                    ; 0084: 90018803
s_bfm_b64 s[4:5], s1, 0                                                 ; 0088: 92848001
s_and_b32 s1, s8, 11                                                    ; 008c: 87018b08
s_cbranch_scc0 245                                                      ; 0090: bf8400f5
v_mbcnt_lo_u32_b32 v2, -1, 0                                            ; 0094: d7650002 000100c1
s_bfe_u32 s1, s3, 0x40018                                               ; 009c: 9381ff03 00040018
v_lshl_add_u32 v3, s1, 5, v2                                            ; 00a4: d7460003 04090a01
v_mul_u32_u24_e32 v9, 36, v3                                            ; 00ac: 161206a4
s_mov_b32 exec_lo, s6                                                   ; 00b0: befe0306
v_mov_b32_e32 v10, s7                                                   ; 00b4: 7e140207
ds_write_b32 v9, v10 offset:12                                          ; 00b8: d834000c 00000a09
v_rcp_f32_e32 v10, s7                                                   ; 00c0: 7e145407
v_mul_f32_e32 v11, v4, v10                                              ; 00c4: 10161504
v_mul_f32_e32 v10, v7, v10                                              ; 00c8: 10141507
ds_write2_b32 v9, v11, v10 offset1:1                                    ; 00cc: d8380100 000a0b09
v_mov_b32_e32 v10, 0                                                    ; 00d4: 7e140280
ds_write_b8 v9, v10 offset:16                                           ; 00d8: d8780010 00000a09
s_waitcnt lgkmcnt(0)                                                    ; 00e0: bf8cc07f
s_barrier                                                               ; 00e4: bf8a0000
s_mov_b32 exec_lo, s4                                                   ; 00e8: befe0304
s_cbranch_execz 114                                                     ; 00ec: bf880072
v_mul_u32_u24_sdwa v10, 36, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00f0: 161400f9 048606a4
ds_read_b32 v11, v10 offset:12                                          ; 00f8: d8d8000c 0b00000a
v_mul_u32_u24_sdwa v0, 36, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0100: 160000f9 058606a4
ds_read_b32 v12, v0 offset:12                                           ; 0108: d8d8000c 0c000000
v_mul_u32_u24_sdwa v1, 36, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0110: 160202f9 048606a4
ds_read_b32 v13, v1 offset:12                                           ; 0118: d8d8000c 0d000001
ds_read2_b32 v[14:15], v10 offset1:1                                    ; 0120: d8dc0100 0e00000a
ds_read2_b32 v[16:17], v0 offset1:1                                     ; 0128: d8dc0100 10000000
ds_read2_b32 v[18:19], v1 offset1:1                                     ; 0130: d8dc0100 12000001
s_waitcnt lgkmcnt(4)                                                    ; 0138: bf8cc47f
v_cmp_gt_f32_e32 vcc_lo, 0, v12                                         ; 013c: 7c081880
v_cmp_gt_f32_e64 s5, 0, v11                                             ; 0140: d4040005 00021680
s_xor_b32 vcc_hi, vcc_lo, s5                                            ; 0148: 896b056a
s_or_b32 s13, vcc_lo, s5                                                ; 014c: 880d056a
s_and_b32 s5, vcc_lo, s5                                                ; 0150: 8705056a
s_waitcnt lgkmcnt(3)                                                    ; 0154: bf8cc37f
v_cmp_gt_f32_e32 vcc_lo, 0, v13                                         ; 0158: 7c081a80
s_xor_b32 vcc_hi, vcc_lo, vcc_hi                                        ; 015c: 896b6b6a
s_or_b32 s13, vcc_lo, s13                                               ; 0160: 880d0d6a
s_and_b32 s5, vcc_lo, s5                                                ; 0164: 8705056a
s_waitcnt lgkmcnt(0)                                                    ; 0168: bf8cc07f
v_sub_f32_e32 v11, v18, v14                                             ; 016c: 08161d12
v_sub_f32_e32 v12, v17, v15                                             ; 0170: 08181f11
v_sub_f32_e32 v13, v14, v16                                             ; 0174: 081a210e
v_sub_f32_e32 v20, v15, v19                                             ; 0178: 0828270f
v_mul_f32_e32 v11, v11, v12                                             ; 017c: 1016190b
v_fma_f32 v11, v13, -v20, v11                                           ; 0180: d54b000b 442e290d
v_cndmask_b32_e64 v11, v11, -v11, vcc_hi                                ; 0188: d501000b 41ae170b
s_and_b32 s14, s8, 4                                                    ; 0190: 870e8408
v_cmp_gt_f32_e32 vcc_lo, 0, v11                                         ; 0194: 7c081680
v_cmp_lt_f32_e64 vcc_hi, 0, v11                                         ; 0198: d401006b 00021680
s_cselect_b32 s14, vcc_hi, vcc_lo                                       ; 01a0: 850e6a6b
s_and_b32 s16, s8, 2                                                    ; 01a4: 87108208
s_cselect_b32 s16, -1, 0                                                ; 01a8: 851080c1
s_and_b32 s15, s8, 1                                                    ; 01ac: 870f8108
s_cselect_b32 s15, -1, 0                                                ; 01b0: 850f80c1
s_and_b32 s15, s14, s15                                                 ; 01b4: 870f0f0e
s_andn2_b32 s14, s16, s14                                               ; 01b8: 8a0e0e10
s_or_b32 s14, s15, s14                                                  ; 01bc: 880e0e0f
v_cmp_gt_f32_e64 s15, 0x7f800000, |v11|                                 ; 01c0: d404020f 000216ff 7f800000
s_and_b32 s14, s14, s15                                                 ; 01cc: 870e0f0e
s_nor_b32 s5, s5, s14                                                   ; 01d0: 8d050e05
s_and_saveexec_b32 s5, s5                                               ; 01d4: be853c05
s_cbranch_execz 52                                                      ; 01d8: bf880034
v_min3_f32 v11, v14, v16, v18                                           ; 01dc: d551000b 044a210e
v_max3_f32 v16, v14, v16, v18                                           ; 01e4: d5540010 044a210e
v_min3_f32 v18, v15, v17, v19                                           ; 01ec: d5510012 044e230f
v_max3_f32 v17, v15, v17, v19                                           ; 01f4: d5540011 044e230f
v_min_f32_e32 v12, v16, v17                                             ; 01fc: 1e182310
v_max_f32_e32 v13, v11, v18                                             ; 0200: 201a250b
v_cmp_lt_f32_e32 vcc_lo, 1.0, v13                                       ; 0204: 7c021af2
v_cmp_gt_f32_e64 vcc_hi, -1.0, v12                                      ; 0208: d404006b 000218f3
s_or_b32 s14, vcc_lo, vcc_hi                                            ; 0210: 880e6b6a
s_and_b32 s15, s8, 8                                                    ; 0214: 870f8808
s_cbranch_scc0 23                                                       ; 0218: bf840017
s_ashr_i32 s8, s8, 24                                                   ; 021c: 91089808
v_ldexp_f32 v12, 1.0, s8                                                ; 0220: d762000c 000010f2
v_fma_f32 v11, v11, s9, s11                                             ; 0228: d54b000b 002c130b
v_fma_f32 v16, v16, s9, s11                                             ; 0230: d54b0010 002c1310
v_sub_f32_e32 v11, v11, v12                                             ; 0238: 0816190b
v_add_f32_e32 v16, v16, v12                                             ; 023c: 06201910
v_rndne_f32_e32 v11, v11                                                ; 0240: 7e16470b
v_rndne_f32_e32 v16, v16                                                ; 0244: 7e204710
v_cmp_eq_f32_e32 vcc_lo, v11, v16                                       ; 0248: 7c04210b
s_or_b32 s11, s14, vcc_lo                                               ; 024c: 880b6a0e
v_fma_f32 v11, v18, s10, s12                                            ; 0250: d54b000b 00301512
v_fma_f32 v13, v17, s10, s12                                            ; 0258: d54b000d 00301511
v_sub_f32_e32 v11, v11, v12                                             ; 0260: 0816190b
v_add_f32_e32 v12, v13, v12                                             ; 0264: 0618190d
v_rndne_f32_e32 v11, v11                                                ; 0268: 7e16470b
v_rndne_f32_e32 v12, v12                                                ; 026c: 7e18470c
v_cmp_eq_f32_e32 vcc_lo, v11, v12                                       ; 0270: 7c04190b
s_or_b32 s14, s11, vcc_lo                                               ; 0274: 880e6a0b
s_orn2_b32 s8, s13, s14                                                 ; 0278: 8b080e0d
s_and_saveexec_b32 s8, s8                                               ; 027c: be883c08
v_mov_b32_e32 v11, 1                                                    ; 0280: 7e160281
ds_write_b8 v10, v11 offset:16                                          ; 0284: d8780010 00000b0a
ds_write_b8 v0, v11 offset:16                                           ; 028c: d8780010 00000b00
ds_write_b8 v1, v11 offset:16                                           ; 0294: d8780010 00000b01
s_mov_b32 s9, -1                                                        ; 029c: be8903c1
s_andn2_b32 exec_lo, s8, exec_lo                                        ; 02a0: 8a7e7e08
s_orn2_b32 s9, 0, exec_lo                                               ; 02a4: 8b097e80
s_mov_b32 exec_lo, s8                                                   ; 02a8: befe0308
s_andn2_b32 exec_lo, s5, exec_lo                                        ; 02ac: 8a7e7e05
s_andn2_b32 s9, s9, exec_lo                                             ; 02b0: 8a097e09
s_mov_b32 exec_lo, s5                                                   ; 02b4: befe0305
s_andn2_b32 exec_lo, -1, exec_lo                                        ; 02b8: 8a7e7ec1
s_andn2_b32 s9, s9, exec_lo                                             ; 02bc: 8a097e09
s_waitcnt lgkmcnt(0)                                                    ; 02c0: bf8cc07f
s_barrier                                                               ; 02c4: bf8a0000
s_mov_b32 exec_lo, s6                                                   ; 02c8: befe0306
ds_read_u8_d16 v11, v9 offset:16                                        ; 02cc: da880010 0b000009
s_waitcnt lgkmcnt(0)                                                    ; 02d4: bf8cc07f
v_cmp_ne_i16_e32 vcc_lo, 0, v11                                         ; 02d8: 7d1a1680
s_andn2_b32 exec_lo, -1, exec_lo                                        ; 02dc: 8a7e7ec1
s_andn2_b32 vcc_lo, vcc_lo, exec_lo                                     ; 02e0: 8a6a7e6a
s_bcnt1_i32_b32 s8, vcc_lo                                              ; 02e4: be880f6a
s_mov_b32 exec_lo, 1                                                    ; 02e8: befe0381
v_mov_b32_e32 v11, s1                                                   ; 02ec: 7e160201
v_mov_b32_e32 v12, s8                                                   ; 02f0: 7e180208
ds_write_b8 v11, v12 offset:4608                                        ; 02f4: d8781200 00000c0b
s_waitcnt lgkmcnt(0)                                                    ; 02fc: bf8cc07f
s_barrier                                                               ; 0300: bf8a0000
v_mov_b32_e32 v11, 0                                                    ; 0304: 7e160280
ds_read_b32 v11, v11 offset:4608                                        ; 0308: d8d81200 0b00000b
s_mov_b32 exec_lo, -1                                                   ; 0310: befe03c1
s_bfe_u32 s3, s3, 0x4001c                                               ; 0314: 9383ff03 0004001c
v_mad_i32_i24 v2, v2, -4, 16                                            ; 031c: d5420002 02418902
v_lshrrev_b32_e64 v12, v2, 0x1010101                                    ; 0324: d516000c 0001ff02 01010101
v_lshrrev_b32_e32 v2, v2, v12                                           ; 0330: 2c041902
s_waitcnt lgkmcnt(0)                                                    ; 0334: bf8cc07f
v_permlane16_b32 v11, v11, 0, 0                                         ; 0338: d777000b 0201010b
v_dot4_u32_u8 v2, v11, v2, 0                                            ; 0340: cc174002 1a02050b
v_readlane_b32 s8, v2, s1                                               ; 0348: d7600008 00000302
v_readlane_b32 s3, v2, s3                                               ; 0350: d7600003 00000702
v_mbcnt_lo_u32_b32 v2, vcc_lo, s8                                       ; 0358: d7650002 0000106a
s_bfe_u32 s2, s2, 0x90016                                               ; 0360: 9382ff02 00090016
s_cmp_eq_i32 s3, 0                                                      ; 0368: bf008003
s_cselect_b32 s8, -1, 0                                                 ; 036c: 850880c1
s_cselect_b32 s2, 0, s2                                                 ; 0370: 85020280
s_cmp_eq_i32 s1, 0                                                      ; 0374: bf008001
s_cbranch_scc0 3                                                        ; 0378: bf840003
s_lshl_b32 vcc_hi, s2, 12                                               ; 037c: 8f6b8c02
s_or_b32 m0, vcc_hi, s3                                                 ; 0380: 887c036b
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0384: bf900009
s_mov_b32 exec_lo, vcc_lo                                               ; 0388: befe036a
s_cbranch_execz 16                                                      ; 038c: bf880010
v_mul_lo_u32 v11, 36, v2                                                ; 0390: d569000b 000204a4
ds_write_b8 v9, v2 offset:17                                            ; 0398: d8780011 00000209
v_mov_b32_e32 v2, s0                                                    ; 03a0: 7e040200
v_mov_b32_e32 v12, s7                                                   ; 03a4: 7e180207
ds_write2_b32 v11, v4, v7 offset1:1                                     ; 03a8: d8380100 0007040b
ds_write2_b32 v11, v2, v12 offset0:2 offset1:3                          ; 03b0: d8380302 000c020b
ds_write_b32 v11, v5 offset:20                                          ; 03b8: d8340014 0000050b
ds_write_b32 v11, v6 offset:24                                          ; 03c0: d8340018 0000060b
ds_write_b32 v11, v8 offset:28                                          ; 03c8: d834001c 0000080b
s_mov_b32 exec_lo, -1                                                   ; 03d0: befe03c1
s_waitcnt lgkmcnt(0)                                                    ; 03d4: bf8cc07f
s_barrier                                                               ; 03d8: bf8a0000
v_cmpx_gt_i32_e32 s3, v3                                                ; 03dc: 7d280603
s_mov_b32 s6, exec_lo                                                   ; 03e0: be86037e
s_cbranch_execz 14                                                      ; 03e4: bf88000e
ds_read2_b32 v[4:5], v9 offset1:1                                       ; 03e8: d8dc0100 04000009
ds_read2_b32 v[2:3], v9 offset0:2 offset1:3                             ; 03f0: d8dc0302 02000009
ds_read_b32 v8, v9 offset:20                                            ; 03f8: d8d80014 08000009
ds_read_b32 v6, v9 offset:24                                            ; 0400: d8d80018 06000009
ds_read_b32 v7, v9 offset:28                                            ; 0408: d8d8001c 07000009
s_waitcnt lgkmcnt(2)                                                    ; 0410: bf8cc27f
v_swap_b32 v5, v8                                                       ; 0414: 7e0acb08
s_waitcnt lgkmcnt(0)                                                    ; 0418: bf8cc07f
v_swap_b32 v7, v8                                                       ; 041c: 7e0ecb08
s_mov_b32 exec_lo, s9                                                   ; 0420: befe0309
s_cbranch_execz 12                                                      ; 0424: bf88000c
ds_read_u8 v9, v10 offset:17                                            ; 0428: d8e80011 0900000a
ds_read_u8 v0, v0 offset:17                                             ; 0430: d8e80011 00000000
ds_read_u8 v1, v1 offset:17                                             ; 0438: d8e80011 01000001
s_waitcnt lgkmcnt(1)                                                    ; 0440: bf8cc17f
v_lshl_or_b32 v0, v0, 10, v9                                            ; 0444: d76f0000 04251500
s_waitcnt lgkmcnt(0)                                                    ; 044c: bf8cc07f
v_lshl_or_b32 v0, v1, 20, v0                                            ; 0450: d76f0000 04012901
s_andn2_b32 exec_lo, -1, exec_lo                                        ; 0458: 8a7e7ec1
v_bfrev_b32_e32 v0, 1                                                   ; 045c: 7e007081
s_andn2_b32 s4, s4, s8                                                  ; 0460: 8a040804
s_branch 18                                                             ; 0464: bf820012
s_bfe_u32 s1, s3, 0x40018                                               ; 0468: 9381ff03 00040018
s_cbranch_scc1 7                                                        ; 0470: bf850007
s_bfe_u32 s1, s2, 0x9000c                                               ; 0474: 9381ff02 0009000c
s_bfe_u32 s5, s2, 0x90016                                               ; 047c: 9385ff02 00090016
s_lshl_b32 s5, s5, 12                                                   ; 0484: 8f058c05
s_or_b32 m0, s5, s1                                                     ; 0488: 887c0105
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 048c: bf900009
v_lshlrev_b32_sdwa v2, 10, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0490: 340400f9 0586068a
v_or_b32_sdwa v0, v0, v2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD ; 0498: 380004f9 06040600
v_lshl_or_b32 v0, v1, 20, v0                                            ; 04a0: d76f0000 04012901
v_mov_b32_e32 v2, s0                                                    ; 04a8: 7e040200
v_mov_b32_e32 v3, s7                                                    ; 04ac: 7e060207
s_mov_b32 exec_lo, s4                                                   ; 04b0: befe0304
s_cbranch_execz 2                                                       ; 04b4: bf880002
exp prim v0, off, off, off done                                         ; 04b8: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 04c0: bf8cff0f
s_mov_b32 exec_lo, s6                                                   ; 04c4: befe0306
s_cbranch_execz 9                                                       ; 04c8: bf880009
exp pos0 v4, v7, v2, v3 done                                            ; 04cc: f80008cf 03020704
v_mul_f32_e32 v5, v5, v5                                                ; 04d4: 100a0b05
v_mul_f32_e32 v6, v6, v6                                                ; 04d8: 100c0d06
v_cvt_f32_i32_e32 v0, v8                                                ; 04dc: 7e000b08
v_mul_f32_e32 v0, 0x3e800000, v0                                        ; 04e0: 100000ff 3e800000
exp param0 v5, v6, v0, off                                              ; 04e8: f8000207 80000605
s_endpgm                                                                ; 04f0: bf810000
