s_mov_b64 exec, -1                                                      ; 0000: befe04c1
s_setprio 3                                                             ; 0004: bf8f0003
v_bfe_u32 v3, v0, 0, 16                                                 ; 0008: d5480003 02410100
s_bfm_b64 s[0:1], s3, 0                                                 ; 0010: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0014: bf0d8603
s_cselect_b64 exec, -1, s[0:1]                                          ; 0018: 85fe00c1
s_mov_b64 s[0:1], exec                                                  ; 001c: be80047e
s_cbranch_execz 18                                                      ; 0020: bf880012
s_mov_b32 s4, s8                                                        ; 0024: be840308
s_movk_i32 s5, 0x8000                                                   ; 0028: b0058000
s_load_dwordx4 s[4:7], s[4:5], null                                     ; 002c: f4080102 fa000000
v_add_nc_u32_e32 v4, s9, v5                                             ; 0034: 4a080a09
s_waitcnt lgkmcnt(0)                                                    ; 0038: bf8cc07f
buffer_load_dwordx2 v[6:7], v4, s[4:7], 0 idxen                         ; 003c: e0342000 80010604
v_add_nc_u32_e32 v4, s10, v8                                            ; 0044: 4a08100a
v_cvt_f32_i32_e32 v4, v4                                                ; 0048: 7e080b04
v_fma_f32 v4, 0x3e800000, -v4, 1.0                                      ; 004c: d54b0004 43ca08ff 3e800000
s_waitcnt vmcnt(0)                                                      ; 0058: bf8c3f70
v_mul_f32_e32 v6, v6, v4                                                ; 005c: 100c0906
v_mul_f32_e32 v4, v7, v4                                                ; 0060: 10080907
s_mov_b64 s[4:5], 0x3f800000                                            ; 0064: be8404ff 3f800000
s_mov_b64 exec, -1                                                      ; 006c: befe04c1
s_lshr_b32 s6, s3, 8                                                    ; 0070: 90068803
s_bfm_b64 s[16:17], s6, 0                                               ; 0074: 92908006
s_bitcmp1_b32 s6, 6                                                     ; 0078: bf0d8606
s_cselect_b64 s[6:7], -1, s[16:17]                                      ; 007c: 858610c1
s_and_b32 s16, s11, 11                                                  ; 0080: 87108b0b
s_cbranch_scc0 241                                                      ; 0084: bf8400f1
v_mbcnt_lo_u32_b32 v7, -1, 0                                            ; 0088: d7650007 000100c1
v_mbcnt_hi_u32_b32 v7, -1, v7                                           ; 0090: d7660007 00020ec1
s_bfe_u32 s16, s3, 0x40018                                              ; 0098: 9390ff03 00040018
v_lshl_add_u32 v9, s16, 6, v7                                           ; 00a0: d7460009 041d0c10
v_mul_u32_u24_e32 v10, 28, v9                                           ; 00a8: 1614129c
s_mov_b64 exec, s[0:1]                                                  ; 00ac: befe0400
v_mov_b32_e32 v11, s4                                                   ; 00b0: 7e160204
ds_write_b32 v10, v11 offset:12                                         ; 00b4: d834000c 00000b0a
v_rcp_f32_e32 v11, s4                                                   ; 00bc: 7e165404
v_mul_f32_e32 v12, v6, v11                                              ; 00c0: 10181706
v_mul_f32_e32 v11, v4, v11                                              ; 00c4: 10161704
ds_write2_b32 v10, v12, v11 offset1:1                                   ; 00c8: d8380100 000b0c0a
v_mov_b32_e32 v11, 0                                                    ; 00d0: 7e160280
ds_write_b8 v10, v11 offset:16                                          ; 00d4: d8780010 00000b0a
s_waitcnt lgkmcnt(0)                                                    ; 00dc: bf8cc07f
s_barrier                                                               ; 00e0: bf8a0000
s_mov_b64 exec, s[6:7]                                                  ; 00e4: befe0406
s_cbranch_execz 113                                                     ; 00e8: bf880071
v_mul_u32_u24_e32 v11, 28, v3                                           ; 00ec: 1616069c
ds_read_b32 v12, v11 offset:12                                          ; 00f0: d8d8000c 0c00000b
v_mul_u32_u24_sdwa v0, 28, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 00f8: 160000f9 0586069c
ds_read_b32 v13, v0 offset:12                                           ; 0100: d8d8000c 0d000000
v_mul_u32_u24_sdwa v1, 28, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0108: 160202f9 0486069c
ds_read_b32 v14, v1 offset:12                                           ; 0110: d8d8000c 0e000001
ds_read2_b32 v[16:17], v11 offset1:1                                    ; 0118: d8dc0100 1000000b
ds_read2_b32 v[18:19], v0 offset1:1                                     ; 0120: d8dc0100 12000000
ds_read2_b32 v[20:21], v1 offset1:1                                     ; 0128: d8dc0100 14000001
s_waitcnt lgkmcnt(4)                                                    ; 0130: bf8cc47f
v_cmp_gt_f32_e32 vcc, 0, v13                                            ; 0134: 7c081a80
v_cmp_gt_f32_e64 s[18:19], 0, v12                                       ; 0138: d4040012 00021880
s_xor_b64 s[20:21], vcc, s[18:19]                                       ; 0140: 8994126a
s_or_b64 s[22:23], vcc, s[18:19]                                        ; 0144: 8896126a
s_and_b64 s[18:19], vcc, s[18:19]                                       ; 0148: 8792126a
s_waitcnt lgkmcnt(3)                                                    ; 014c: bf8cc37f
v_cmp_gt_f32_e32 vcc, 0, v14                                            ; 0150: 7c081c80
s_xor_b64 s[20:21], vcc, s[20:21]                                       ; 0154: 8994146a
s_or_b64 s[22:23], vcc, s[22:23]                                        ; 0158: 8896166a
s_and_b64 s[18:19], vcc, s[18:19]                                       ; 015c: 8792126a
s_waitcnt lgkmcnt(0)                                                    ; 0160: bf8cc07f
v_sub_f32_e32 v12, v20, v16                                             ; 0164: 08182114
v_sub_f32_e32 v13, v19, v17                                             ; 0168: 081a2313
v_sub_f32_e32 v14, v16, v18                                             ; 016c: 081c2510
v_sub_f32_e32 v15, v17, v21                                             ; 0170: 081e2b11
v_mul_f32_e32 v12, v12, v13                                             ; 0174: 10181b0c
v_fma_f32 v12, v14, -v15, v12                                           ; 0178: d54b000c 44321f0e
v_cndmask_b32_e64 v12, v12, -v12, s[20:21]                              ; 0180: d501000c 4052190c
s_and_b32 s17, s11, 4                                                   ; 0188: 8711840b
v_cmp_gt_f32_e32 vcc, 0, v12                                            ; 018c: 7c081880
v_cmp_lt_f32_e64 s[20:21], 0, v12                                       ; 0190: d4010014 00021880
s_cselect_b64 s[20:21], s[20:21], vcc                                   ; 0198: 85946a14
s_and_b32 s24, s11, 2                                                   ; 019c: 8718820b
s_cselect_b64 s[24:25], -1, 0                                           ; 01a0: 859880c1
s_and_b32 s17, s11, 1                                                   ; 01a4: 8711810b
s_cselect_b64 s[26:27], -1, 0                                           ; 01a8: 859a80c1
s_and_b64 s[26:27], s[20:21], s[26:27]                                  ; 01ac: 879a1a14
s_andn2_b64 s[20:21], s[24:25], s[20:21]                                ; 01b0: 8a941418
s_or_b64 s[20:21], s[26:27], s[20:21]                                   ; 01b4: 8894141a
v_cmp_gt_f32_e64 s[24:25], 0x7f800000, |v12|                            ; 01b8: d4040218 000218ff 7f800000
s_and_b64 s[20:21], s[20:21], s[24:25]                                  ; 01c4: 87941814
s_nor_b64 s[18:19], s[18:19], s[20:21]                                  ; 01c8: 8d921412
s_and_saveexec_b64 s[18:19], s[18:19]                                   ; 01cc: be922412
s_cbranch_execz 52                                                      ; 01d0: bf880034
v_min3_f32 v12, v16, v18, v20                                           ; 01d4: d551000c 04522510
v_max3_f32 v18, v16, v18, v20                                           ; 01dc: d5540012 04522510
v_min3_f32 v20, v17, v19, v21                                           ; 01e4: d5510014 04562711
v_max3_f32 v19, v17, v19, v21                                           ; 01ec: d5540013 04562711
v_min_f32_e32 v13, v18, v19                                             ; 01f4: 1e1a2712
v_max_f32_e32 v14, v12, v20                                             ; 01f8: 201c290c
v_cmp_lt_f32_e32 vcc, 1.0, v14                                          ; 01fc: 7c021cf2
v_cmp_gt_f32_e64 s[20:21], -1.0, v13                                    ; 0200: d4040014 00021af3
s_or_b64 s[20:21], vcc, s[20:21]                                        ; 0208: 8894146a
s_and_b32 s17, s11, 8                                                   ; 020c: 8711880b
s_cbranch_scc0 23                                                       ; 0210: bf840017
s_ashr_i32 s11, s11, 24                                                 ; 0214: 910b980b
v_ldexp_f32 v13, 1.0, s11                                               ; 0218: d762000d 000016f2
v_fma_f32 v12, v12, s12, s14                                            ; 0220: d54b000c 0038190c
v_fma_f32 v18, v18, s12, s14                                            ; 0228: d54b0012 00381912
v_sub_f32_e32 v12, v12, v13                                             ; 0230: 08181b0c
v_add_f32_e32 v18, v18, v13                                             ; 0234: 06241b12
v_rndne_f32_e32 v12, v12                                                ; 0238: 7e18470c
v_rndne_f32_e32 v18, v18                                                ; 023c: 7e244712
v_cmp_eq_f32_e32 vcc, v12, v18                                          ; 0240: 7c04250c
s_or_b64 s[20:21], s[20:21], vcc                                        ; 0244: 88946a14
v_fma_f32 v12, v20, s13, s15                                            ; 0248: d54b000c 003c1b14
v_fma_f32 v14, v19, s13, s15                                            ; 0250: d54b000e 003c1b13
v_sub_f32_e32 v12, v12, v13                                             ; 0258: 08181b0c
v_add_f32_e32 v13, v14, v13                                             ; 025c: 061a1b0e
v_rndne_f32_e32 v12, v12                                                ; 0260: 7e18470c
v_rndne_f32_e32 v13, v13                                                ; 0264: 7e1a470d
v_cmp_eq_f32_e32 vcc, v12, v13                                          ; 0268: 7c041b0c
s_or_b64 s[20:21], s[20:21], vcc                                        ; 026c: 88946a14
s_orn2_b64 s[12:13], s[22:23], s[20:21]                                 ; 0270: 8b8c1416
s_and_saveexec_b64 s[12:13], s[12:13]                                   ; 0274: be8c240c
v_mov_b32_e32 v12, 1                                                    ; 0278: 7e180281
ds_write_b8 v11, v12 offset:16                                          ; 027c: d8780010 00000c0b
ds_write_b8 v0, v12 offset:16                                           ; 0284: d8780010 00000c00
ds_write_b8 v1, v12 offset:16                                           ; 028c: d8780010 00000c01
s_mov_b64 s[14:15], -1                                                  ; 0294: be8e04c1
s_andn2_b64 exec, s[12:13], exec                                        ; 0298: 8afe7e0c
s_orn2_b64 s[14:15], 0, exec                                            ; 029c: 8b8e7e80
s_mov_b64 exec, s[12:13]                                                ; 02a0: befe040c
s_andn2_b64 exec, s[18:19], exec                                        ; 02a4: 8afe7e12
s_andn2_b64 s[14:15], s[14:15], exec                                    ; 02a8: 8a8e7e0e
s_mov_b64 exec, s[18:19]                                                ; 02ac: befe0412
s_andn2_b64 exec, -1, exec                                              ; 02b0: 8afe7ec1
s_andn2_b64 s[14:15], s[14:15], exec                                    ; 02b4: 8a8e7e0e
s_waitcnt lgkmcnt(0)                                                    ; 02b8: bf8cc07f
s_barrier                                                               ; 02bc: bf8a0000
s_mov_b64 exec, s[0:1]                                                  ; 02c0: befe0400
ds_read_u8_d16 v12, v10 offset:16                                       ; 02c4: da880010 0c00000a
s_waitcnt lgkmcnt(0)                                                    ; 02cc: bf8cc07f
v_cmp_ne_i16_e32 vcc, 0, v12                                            ; 02d0: 7d1a1880
s_andn2_b64 exec, -1, exec                                              ; 02d4: 8afe7ec1
s_andn2_b64 vcc, vcc, exec                                              ; 02d8: 8aea7e6a
s_bcnt1_i32_b64 s0, vcc                                                 ; 02dc: be80106a
s_mov_b64 exec, 1                                                       ; 02e0: befe0481
v_mov_b32_e32 v12, s16                                                  ; 02e4: 7e180210
v_mov_b32_e32 v13, s0                                                   ; 02e8: 7e1a0200
ds_write_b8 v12, v13 offset:3584                                        ; 02ec: d8780e00 00000d0c
s_waitcnt lgkmcnt(0)                                                    ; 02f4: bf8cc07f
s_barrier                                                               ; 02f8: bf8a0000
v_mov_b32_e32 v12, 0                                                    ; 02fc: 7e180280
ds_read_b32 v12, v12 offset:3584                                        ; 0300: d8d80e00 0c00000c
s_mov_b64 exec, -1                                                      ; 0308: befe04c1
s_bfe_u32 s0, s3, 0x4001c                                               ; 030c: 9380ff03 0004001c
v_mad_i32_i24 v7, v7, -4, 16                                            ; 0314: d5420007 02418907
v_lshrrev_b32_e64 v13, v7, 0x1010101                                    ; 031c: d516000d 0001ff07 01010101
v_lshrrev_b32_e32 v7, v7, v13                                           ; 0328: 2c0e1b07
s_waitcnt lgkmcnt(0)                                                    ; 032c: bf8cc07f
v_permlane16_b32 v12, v12, 0, 0                                         ; 0330: d777000c 0201010c
v_dot4_u32_u8 v7, v12, v7, 0                                            ; 0338: cc174007 1a020f0c
v_readlane_b32 s1, v7, s16                                              ; 0340: d7600001 00002107
v_readlane_b32 s0, v7, s0                                               ; 0348: d7600000 00000107
s_mov_b64 s[12:13], vcc                                                 ; 0350: be8c046a
v_mbcnt_lo_u32_b32 v7, s12, s1                                          ; 0354: d7650007 0000020c
v_mbcnt_hi_u32_b32 v7, s13, v7                                          ; 035c: d7660007 00020e0d
s_bfe_u32 s1, s2, 0x90016                                               ; 0364: 9381ff02 00090016
s_cmp_eq_i32 s0, 0                                                      ; 036c: bf008000
s_cselect_b64 s[12:13], -1, 0                                           ; 0370: 858c80c1
s_cselect_b32 s11, 0, s1                                                ; 0374: 850b0180
s_cmp_eq_i32 s16, 0                                                     ; 0378: bf008010
s_cbranch_scc0 3                                                        ; 037c: bf840003
s_lshl_b32 s11, s11, 12                                                 ; 0380: 8f0b8c0b
s_or_b32 m0, s11, s0                                                    ; 0384: 887c000b
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0388: bf900009
s_mov_b64 exec, vcc                                                     ; 038c: befe046a
s_cbranch_execz 14                                                      ; 0390: bf88000e
v_mul_lo_u32 v12, 28, v7                                                ; 0394: d569000c 00020e9c
ds_write_b8 v10, v7 offset:17                                           ; 039c: d8780011 0000070a
v_mov_b32_e32 v7, s5                                                    ; 03a4: 7e0e0205
v_mov_b32_e32 v13, s4                                                   ; 03a8: 7e1a0204
ds_write2_b32 v12, v6, v4 offset1:1                                     ; 03ac: d8380100 0004060c
ds_write2_b32 v12, v7, v13 offset0:2 offset1:3                          ; 03b4: d8380302 000d070c
ds_write_b32 v12, v5 offset:20                                          ; 03bc: d8340014 0000050c
ds_write_b32 v12, v8 offset:24                                          ; 03c4: d8340018 0000080c
s_mov_b64 exec, -1                                                      ; 03cc: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 03d0: bf8cc07f
s_barrier                                                               ; 03d4: bf8a0000
v_cmpx_gt_i32_e32 s0, v9                                                ; 03d8: 7d281200
s_mov_b64 s[0:1], exec                                                  ; 03dc: be80047e
s_cbranch_execz 8                                                       ; 03e0: bf880008
ds_read2_b32 v[6:7], v10 offset1:1                                      ; 03e4: d8dc0100 0600000a
ds_read2_b32 v[4:5], v10 offset0:2 offset1:3                            ; 03ec: d8dc0302 0400000a
ds_read_b32 v8, v10 offset:20                                           ; 03f4: d8d80014 0800000a
ds_read_b32 v9, v10 offset:24                                           ; 03fc: d8d80018 0900000a
s_mov_b64 exec, s[14:15]                                                ; 0404: befe040e
s_cbranch_execz 12                                                      ; 0408: bf88000c
ds_read_u8 v3, v11 offset:17                                            ; 040c: d8e80011 0300000b
ds_read_u8 v0, v0 offset:17                                             ; 0414: d8e80011 00000000
ds_read_u8 v1, v1 offset:17                                             ; 041c: d8e80011 01000001
s_waitcnt lgkmcnt(1)                                                    ; 0424: bf8cc17f
v_lshl_or_b32 v0, v0, 10, v3                                            ; 0428: d76f0000 040d1500
s_waitcnt lgkmcnt(0)                                                    ; 0430: bf8cc07f
v_lshl_or_b32 v0, v1, 20, v0                                            ; 0434: d76f0000 04012901
s_andn2_b64 exec, -1, exec                                              ; 043c: 8afe7ec1
v_bfrev_b32_e32 v0, 1                                                   ; 0440: 7e007081
s_andn2_b64 s[6:7], s[6:7], s[12:13]                                    ; 0444: 8a860c06
s_branch 20                                                             ; 0448: bf820014
s_bfe_u32 s11, s3, 0x40018                                              ; 044c: 938bff03 00040018
s_cbranch_scc1 7                                                        ; 0454: bf850007
s_bfe_u32 s11, s2, 0x9000c                                              ; 0458: 938bff02 0009000c
s_bfe_u32 s2, s2, 0x90016                                               ; 0460: 9382ff02 00090016
s_lshl_b32 s2, s2, 12                                                   ; 0468: 8f028c02
s_or_b32 m0, s2, s11                                                    ; 046c: 887c0b02
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0470: bf900009
v_lshlrev_b32_sdwa v0, 10, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0474: 340000f9 0586068a
v_lshlrev_b32_e32 v1, 20, v1                                            ; 047c: 34020294
v_or3_b32 v0, v1, v3, v0                                                ; 0480: d7720000 04020701
v_mov_b32_e32 v9, v8                                                    ; 0488: 7e120308
v_lshrrev_b64 v[7:8], 0, v[4:5]                                         ; 048c: d7000007 00020880
v_mov_b32_e32 v4, s5                                                    ; 0494: 7e080205
v_mov_b32_e32 v5, s4                                                    ; 0498: 7e0a0204
s_mov_b64 exec, s[6:7]                                                  ; 049c: befe0406
s_cbranch_execz 2                                                       ; 04a0: bf880002
exp prim v0, off, off, off done                                         ; 04a4: f8000941 80808000
s_waitcnt lgkmcnt(0)                                                    ; 04ac: bf8cc07f
s_barrier                                                               ; 04b0: bf8a0000
s_waitcnt expcnt(0)                                                     ; 04b4: bf8cff0f
s_mov_b64 exec, s[6:7]                                                  ; 04b8: befe0406
s_cbranch_execz 3                                                       ; 04bc: bf880003
v_lshlrev_b32_e32 v3, 2, v3                                             ; 04c0: 34060682
ds_write_b32 v3, v2                                                     ; 04c4: d8340000 00000203
s_waitcnt lgkmcnt(0)                                                    ; 04cc: bf8cc07f
s_barrier                                                               ; 04d0: bf8a0000
s_mov_b64 exec, s[0:1]                                                  ; 04d4: befe0400
s_cbranch_execz 39                                                      ; 04d8: bf880027
s_mov_b32 s2, s9                                                        ; 04dc: be820309
s_movk_i32 s9, 0x8000                                                   ; 04e0: b0098000
s_load_dwordx4 s[4:7], s[8:9], null                                     ; 04e4: f4080104 fa000000
v_add_nc_u32_e32 v8, s2, v8                                             ; 04ec: 4a101002
v_cvt_f32_i32_e32 v0, v8                                                ; 04f0: 7e000b08
s_waitcnt lgkmcnt(0)                                                    ; 04f4: bf8cc07f
buffer_load_dword v8, v8, s[4:7], 0 idxen                               ; 04f8: e0302000 80010808
exp pos0 v6, v7, v4, v5 done                                            ; 0500: f80008cf 05040706
v_mul_f32_e32 v0, 0x3e300000, v0                                        ; 0508: 100000ff 3e300000
v_add_nc_u32_e32 v1, s10, v9                                            ; 0510: 4a02120a
v_cvt_f32_i32_e32 v1, v1                                                ; 0514: 7e020b01
v_mul_f32_e32 v1, 0x3ec00000, v1                                        ; 0518: 100202ff 3ec00000
v_fract_f32_e32 v0, v0                                                  ; 0520: 7e004100
v_fract_f32_e32 v1, v1                                                  ; 0524: 7e024101
v_mbcnt_lo_u32_b32 v2, -1, 0                                            ; 0528: d7650002 000100c1
v_mbcnt_hi_u32_b32 v2, -1, v2                                           ; 0530: d7660002 000204c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0538: 9380ff03 00040018
v_lshl_add_u32 v2, s0, 6, v2                                            ; 0540: d7460002 04090c00
v_lshlrev_b32_e32 v2, 2, v2                                             ; 0548: 34040482
ds_read_b32 v2, v2                                                      ; 054c: d8d80000 02000002
s_waitcnt vmcnt(0)                                                      ; 0554: bf8c3f70
v_mul_f32_e32 v3, 0x40400000, v8                                        ; 0558: 100610ff 40400000
v_fract_f32_e32 v3, v3                                                  ; 0560: 7e064103
s_waitcnt lgkmcnt(0)                                                    ; 0564: bf8cc07f
exp param1 v2, off, off, off                                            ; 0568: f8000211 80808002
exp param0 v0, v1, v3, off                                              ; 0570: f8000207 80030100
s_endpgm                                                                ; 0578: bf810000
