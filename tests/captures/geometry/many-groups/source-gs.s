s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[0:1], s3, 0                                                 ; 0004: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[0:1]                                          ; 000c: 85fe00c1
s_mov_b64 s[0:1], exec                                                  ; 0010: be80047e
s_cbranch_execz 58                                                      ; 0014: bf88003a
v_add_nc_u32_e32 v6, s8, v5                                             ; 0018: 4a0c0a08
v_mul_hi_i32 v7, v6, 0x55555556                                         ; 001c: d56c0007 0001ff06 55555556
v_lshrrev_b32_e32 v4, 31, v7                                            ; 0028: 2c080e9f
v_add_nc_u32_e32 v7, v7, v4                                             ; 002c: 4a0e0907
v_lshl_add_u32 v4, v7, 1, v7                                            ; 0030: d7460004 041d0307
v_sub_nc_u32_e32 v4, v6, v4                                             ; 0038: 4c080906
v_add_nc_u32_e32 v2, 3, v4                                              ; 003c: 4a040883
v_cmp_le_i32_e32 vcc, 0, v6                                             ; 0040: 7d060c80
v_cmp_eq_i32_e64 s[4:5], 0, v4                                          ; 0044: d4820004 00020880
s_or_b64 vcc, s[4:5], vcc                                               ; 004c: 88ea6a04
v_cndmask_b32_e32 v6, v2, v4, vcc                                       ; 0050: 020c0902
v_mul_hi_i32 v4, v7, 0x4ec4ec4f                                         ; 0054: d56c0004 0001ff07 4ec4ec4f
v_ashrrev_i32_e32 v4, 2, v4                                             ; 0060: 30080882
v_lshrrev_b32_e32 v2, 31, v4                                            ; 0064: 2c04089f
v_add_nc_u32_e32 v4, v4, v2                                             ; 0068: 4a080504
v_mul_lo_u32 v4, 13, v4                                                 ; 006c: d5690004 0002088d
v_sub_nc_u32_e32 v4, v7, v4                                             ; 0074: 4c080907
v_add_nc_u32_e32 v2, 13, v4                                             ; 0078: 4a04088d
v_cmp_le_i32_e32 vcc, 0, v7                                             ; 007c: 7d060e80
v_cmp_eq_i32_e64 s[4:5], 0, v4                                          ; 0080: d4820004 00020880
s_or_b64 vcc, s[4:5], vcc                                               ; 0088: 88ea6a04
v_cndmask_b32_e32 v4, v2, v4, vcc                                       ; 008c: 02080902
v_add_nc_u32_e32 v2, s9, v8                                             ; 0090: 4a041009
v_and_b32_e32 v3, 63, v7                                                ; 0094: 36060ebf
v_cvt_f32_i32_e32 v3, v3                                                ; 0098: 7e060b03
v_ashrrev_i32_e32 v7, 6, v7                                             ; 009c: 300e0e86
v_cvt_f32_i32_e32 v7, v7                                                ; 00a0: 7e0e0b07
v_and_b32_e32 v9, 1, v6                                                 ; 00a4: 36120c81
v_cvt_f32_i32_e32 v9, v9                                                ; 00a8: 7e120b09
v_ashrrev_i32_e32 v6, 1, v6                                             ; 00ac: 300c0c81
v_cvt_f32_i32_e32 v6, v6                                                ; 00b0: 7e0c0b06
v_fmamk_f32 v3, v9, 0x3fa00000, v3                                      ; 00b4: 58060709 3fa00000
v_fmamk_f32 v6, v6, 0x3fa00000, v7                                      ; 00bc: 580c0f06 3fa00000
v_cmp_lt_i32_e32 vcc, v4, v2                                            ; 00c4: 7d020504
v_mov_b32_e32 v2, 0x42c80000                                            ; 00c8: 7e0402ff 42c80000
v_cndmask_b32_e32 v2, 0x3e000000, v2, vcc                               ; 00d0: 020404ff 3e000000
v_add_f32_e32 v7, v3, v2                                                ; 00d8: 060e0503
v_add_f32_e32 v6, v6, v2                                                ; 00dc: 060c0506
v_fma_f32 v7, 0x3d000000, v7, -1.0                                      ; 00e0: d54b0007 03ce0eff 3d000000
v_fma_f32 v6, 0x3d000000, v6, -1.0                                      ; 00ec: d54b0006 03ce0cff 3d000000
s_mov_b64 s[4:5], 0x3f800000                                            ; 00f8: be8404ff 3f800000
s_mov_b64 exec, -1                                                      ; 0100: befe04c1
s_lshr_b32 s6, s3, 8                                                    ; 0104: 90068803
s_bfm_b64 s[16:17], s6, 0                                               ; 0108: 92908006
s_bitcmp1_b32 s6, 6                                                     ; 010c: bf0d8606
s_cselect_b64 s[6:7], -1, s[16:17]                                      ; 0110: 858610c1
s_and_b32 s15, s10, 11                                                  ; 0114: 870f8b0a
s_cbranch_scc0 247                                                      ; 0118: bf8400f7
v_mbcnt_lo_u32_b32 v4, -1, 0                                            ; 011c: d7650004 000100c1
v_mbcnt_hi_u32_b32 v4, -1, v4                                           ; 0124: d7660004 000208c1
s_bfe_u32 s15, s3, 0x40018                                              ; 012c: 938fff03 00040018
v_lshl_add_u32 v2, s15, 6, v4                                           ; 0134: d7460002 04110c0f
v_mul_u32_u24_e32 v3, 28, v2                                            ; 013c: 1606049c
s_mov_b64 exec, s[0:1]                                                  ; 0140: befe0400
v_mov_b32_e32 v9, s4                                                    ; 0144: 7e120204
ds_write_b32 v3, v9 offset:12                                           ; 0148: d834000c 00000903
v_rcp_f32_e32 v9, s4                                                    ; 0150: 7e125404
v_mul_f32_e32 v10, v7, v9                                               ; 0154: 10141307
v_mul_f32_e32 v9, v6, v9                                                ; 0158: 10121306
ds_write2_b32 v3, v10, v9 offset1:1                                     ; 015c: d8380100 00090a03
v_mov_b32_e32 v9, 0                                                     ; 0164: 7e120280
ds_write_b8 v3, v9 offset:16                                            ; 0168: d8780010 00000903
s_waitcnt lgkmcnt(0)                                                    ; 0170: bf8cc07f
s_barrier                                                               ; 0174: bf8a0000
s_mov_b64 exec, s[6:7]                                                  ; 0178: befe0406
s_cbranch_execz 114                                                     ; 017c: bf880072
v_mul_u32_u24_sdwa v9, 28, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0180: 161200f9 0486069c
ds_read_b32 v10, v9 offset:12                                           ; 0188: d8d8000c 0a000009
v_mul_u32_u24_sdwa v0, 28, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0190: 160000f9 0586069c
ds_read_b32 v11, v0 offset:12                                           ; 0198: d8d8000c 0b000000
v_mul_u32_u24_sdwa v1, 28, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 01a0: 160202f9 0486069c
ds_read_b32 v12, v1 offset:12                                           ; 01a8: d8d8000c 0c000001
ds_read2_b32 v[14:15], v9 offset1:1                                     ; 01b0: d8dc0100 0e000009
ds_read2_b32 v[16:17], v0 offset1:1                                     ; 01b8: d8dc0100 10000000
ds_read2_b32 v[18:19], v1 offset1:1                                     ; 01c0: d8dc0100 12000001
s_waitcnt lgkmcnt(4)                                                    ; 01c8: bf8cc47f
v_cmp_gt_f32_e32 vcc, 0, v11                                            ; 01cc: 7c081680
v_cmp_gt_f32_e64 s[16:17], 0, v10                                       ; 01d0: d4040010 00021480
s_xor_b64 s[18:19], vcc, s[16:17]                                       ; 01d8: 8992106a
s_or_b64 s[20:21], vcc, s[16:17]                                        ; 01dc: 8894106a
s_and_b64 s[16:17], vcc, s[16:17]                                       ; 01e0: 8790106a
s_waitcnt lgkmcnt(3)                                                    ; 01e4: bf8cc37f
v_cmp_gt_f32_e32 vcc, 0, v12                                            ; 01e8: 7c081880
s_xor_b64 s[18:19], vcc, s[18:19]                                       ; 01ec: 8992126a
s_or_b64 s[20:21], vcc, s[20:21]                                        ; 01f0: 8894146a
s_and_b64 s[16:17], vcc, s[16:17]                                       ; 01f4: 8790106a
s_waitcnt lgkmcnt(0)                                                    ; 01f8: bf8cc07f
v_sub_f32_e32 v10, v18, v14                                             ; 01fc: 08141d12
v_sub_f32_e32 v11, v17, v15                                             ; 0200: 08161f11
v_sub_f32_e32 v12, v14, v16                                             ; 0204: 0818210e
v_sub_f32_e32 v13, v15, v19                                             ; 0208: 081a270f
v_mul_f32_e32 v10, v10, v11                                             ; 020c: 1014170a
v_fma_f32 v10, v12, -v13, v10                                           ; 0210: d54b000a 442a1b0c
v_cndmask_b32_e64 v10, v10, -v10, s[18:19]                              ; 0218: d501000a 404a150a
s_and_b32 s18, s10, 4                                                   ; 0220: 8712840a
v_cmp_gt_f32_e32 vcc, 0, v10                                            ; 0224: 7c081480
v_cmp_lt_f32_e64 s[18:19], 0, v10                                       ; 0228: d4010012 00021480
s_cselect_b64 s[18:19], s[18:19], vcc                                   ; 0230: 85926a12
s_and_b32 s23, s10, 2                                                   ; 0234: 8717820a
s_cselect_b64 s[24:25], -1, 0                                           ; 0238: 859880c1
s_and_b32 s22, s10, 1                                                   ; 023c: 8716810a
s_cselect_b64 s[22:23], -1, 0                                           ; 0240: 859680c1
s_and_b64 s[22:23], s[18:19], s[22:23]                                  ; 0244: 87961612
s_andn2_b64 s[18:19], s[24:25], s[18:19]                                ; 0248: 8a921218
s_or_b64 s[18:19], s[22:23], s[18:19]                                   ; 024c: 88921216
v_cmp_gt_f32_e64 s[22:23], 0x7f800000, |v10|                            ; 0250: d4040216 000214ff 7f800000
s_and_b64 s[18:19], s[18:19], s[22:23]                                  ; 025c: 87921612
s_nor_b64 s[16:17], s[16:17], s[18:19]                                  ; 0260: 8d901210
s_and_saveexec_b64 s[16:17], s[16:17]                                   ; 0264: be902410
s_cbranch_execz 52                                                      ; 0268: bf880034
v_min3_f32 v10, v14, v16, v18                                           ; 026c: d551000a 044a210e
v_max3_f32 v16, v14, v16, v18                                           ; 0274: d5540010 044a210e
v_min3_f32 v18, v15, v17, v19                                           ; 027c: d5510012 044e230f
v_max3_f32 v17, v15, v17, v19                                           ; 0284: d5540011 044e230f
v_min_f32_e32 v11, v16, v17                                             ; 028c: 1e162310
v_max_f32_e32 v12, v10, v18                                             ; 0290: 2018250a
v_cmp_lt_f32_e32 vcc, 1.0, v12                                          ; 0294: 7c0218f2
v_cmp_gt_f32_e64 s[18:19], -1.0, v11                                    ; 0298: d4040012 000216f3
s_or_b64 s[18:19], vcc, s[18:19]                                        ; 02a0: 8892126a
s_and_b32 s22, s10, 8                                                   ; 02a4: 8716880a
s_cbranch_scc0 23                                                       ; 02a8: bf840017
s_ashr_i32 s10, s10, 24                                                 ; 02ac: 910a980a
v_ldexp_f32 v11, 1.0, s10                                               ; 02b0: d762000b 000014f2
v_fma_f32 v10, v10, s11, s13                                            ; 02b8: d54b000a 0034170a
v_fma_f32 v16, v16, s11, s13                                            ; 02c0: d54b0010 00341710
v_sub_f32_e32 v10, v10, v11                                             ; 02c8: 0814170a
v_add_f32_e32 v16, v16, v11                                             ; 02cc: 06201710
v_rndne_f32_e32 v10, v10                                                ; 02d0: 7e14470a
v_rndne_f32_e32 v16, v16                                                ; 02d4: 7e204710
v_cmp_eq_f32_e32 vcc, v10, v16                                          ; 02d8: 7c04210a
s_or_b64 s[10:11], s[18:19], vcc                                        ; 02dc: 888a6a12
v_fma_f32 v10, v18, s12, s14                                            ; 02e0: d54b000a 00381912
v_fma_f32 v12, v17, s12, s14                                            ; 02e8: d54b000c 00381911
v_sub_f32_e32 v10, v10, v11                                             ; 02f0: 0814170a
v_add_f32_e32 v11, v12, v11                                             ; 02f4: 0616170c
v_rndne_f32_e32 v10, v10                                                ; 02f8: 7e14470a
v_rndne_f32_e32 v11, v11                                                ; 02fc: 7e16470b
v_cmp_eq_f32_e32 vcc, v10, v11                                          ; 0300: 7c04170a
s_or_b64 s[18:19], s[10:11], vcc                                        ; 0304: 88926a0a
s_orn2_b64 s[10:11], s[20:21], s[18:19]                                 ; 0308: 8b8a1214
s_and_saveexec_b64 s[10:11], s[10:11]                                   ; 030c: be8a240a
v_mov_b32_e32 v10, 1                                                    ; 0310: 7e140281
ds_write_b8 v9, v10 offset:16                                           ; 0314: d8780010 00000a09
ds_write_b8 v0, v10 offset:16                                           ; 031c: d8780010 00000a00
ds_write_b8 v1, v10 offset:16                                           ; 0324: d8780010 00000a01
s_mov_b64 s[12:13], -1                                                  ; 032c: be8c04c1
s_andn2_b64 exec, s[10:11], exec                                        ; 0330: 8afe7e0a
s_orn2_b64 s[12:13], 0, exec                                            ; 0334: 8b8c7e80
s_mov_b64 exec, s[10:11]                                                ; 0338: befe040a
s_andn2_b64 exec, s[16:17], exec                                        ; 033c: 8afe7e10
s_andn2_b64 s[12:13], s[12:13], exec                                    ; 0340: 8a8c7e0c
s_mov_b64 exec, s[16:17]                                                ; 0344: befe0410
s_andn2_b64 exec, -1, exec                                              ; 0348: 8afe7ec1
s_andn2_b64 s[12:13], s[12:13], exec                                    ; 034c: 8a8c7e0c
s_waitcnt lgkmcnt(0)                                                    ; 0350: bf8cc07f
s_barrier                                                               ; 0354: bf8a0000
s_mov_b64 exec, s[0:1]                                                  ; 0358: befe0400
ds_read_u8_d16 v10, v3 offset:16                                        ; 035c: da880010 0a000003
s_waitcnt lgkmcnt(0)                                                    ; 0364: bf8cc07f
v_cmp_ne_i16_e32 vcc, 0, v10                                            ; 0368: 7d1a1480
s_andn2_b64 exec, -1, exec                                              ; 036c: 8afe7ec1
s_andn2_b64 vcc, vcc, exec                                              ; 0370: 8aea7e6a
s_bcnt1_i32_b64 s14, vcc                                                ; 0374: be8e106a
s_mov_b64 exec, 1                                                       ; 0378: befe0481
v_mov_b32_e32 v10, s15                                                  ; 037c: 7e14020f
v_mov_b32_e32 v11, s14                                                  ; 0380: 7e16020e
ds_write_b8 v10, v11 offset:3584                                        ; 0384: d8780e00 00000b0a
s_waitcnt lgkmcnt(0)                                                    ; 038c: bf8cc07f
s_barrier                                                               ; 0390: bf8a0000
v_mov_b32_e32 v10, 0                                                    ; 0394: 7e140280
ds_read_b32 v10, v10 offset:3584                                        ; 0398: d8d80e00 0a00000a
s_mov_b64 exec, -1                                                      ; 03a0: befe04c1
s_bfe_u32 s3, s3, 0x4001c                                               ; 03a4: 9383ff03 0004001c
v_mad_i32_i24 v4, v4, -4, 16                                            ; 03ac: d5420004 02418904
v_lshrrev_b32_e64 v11, v4, 0x1010101                                    ; 03b4: d516000b 0001ff04 01010101
v_lshrrev_b32_e32 v4, v4, v11                                           ; 03c0: 2c081704
s_waitcnt lgkmcnt(0)                                                    ; 03c4: bf8cc07f
v_permlane16_b32 v10, v10, 0, 0                                         ; 03c8: d777000a 0201010a
v_dot4_u32_u8 v4, v10, v4, 0                                            ; 03d0: cc174004 1a02090a
v_readlane_b32 s14, v4, s15                                             ; 03d8: d760000e 00001f04
v_readlane_b32 s3, v4, s3                                               ; 03e0: d7600003 00000704
s_mov_b64 s[0:1], vcc                                                   ; 03e8: be80046a
v_mbcnt_lo_u32_b32 v4, s0, s14                                          ; 03ec: d7650004 00001c00
v_mbcnt_hi_u32_b32 v4, s1, v4                                           ; 03f4: d7660004 00020801
s_bfe_u32 s14, s2, 0x90016                                              ; 03fc: 938eff02 00090016
s_cmp_eq_i32 s3, 0                                                      ; 0404: bf008003
s_cselect_b64 s[0:1], -1, 0                                             ; 0408: 858080c1
s_cselect_b32 s2, 0, s14                                                ; 040c: 85020e80
s_cmp_eq_i32 s15, 0                                                     ; 0410: bf00800f
s_cbranch_scc0 3                                                        ; 0414: bf840003
s_lshl_b32 s2, s2, 12                                                   ; 0418: 8f028c02
s_or_b32 m0, s2, s3                                                     ; 041c: 887c0302
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0420: bf900009
s_mov_b64 exec, vcc                                                     ; 0424: befe046a
s_cbranch_execz 14                                                      ; 0428: bf88000e
v_mul_lo_u32 v10, 28, v4                                                ; 042c: d569000a 0002089c
ds_write_b8 v3, v4 offset:17                                            ; 0434: d8780011 00000403
v_mov_b32_e32 v4, s5                                                    ; 043c: 7e080205
v_mov_b32_e32 v11, s4                                                   ; 0440: 7e160204
ds_write2_b32 v10, v7, v6 offset1:1                                     ; 0444: d8380100 0006070a
ds_write2_b32 v10, v4, v11 offset0:2 offset1:3                          ; 044c: d8380302 000b040a
ds_write_b32 v10, v5 offset:20                                          ; 0454: d8340014 0000050a
ds_write_b32 v10, v8 offset:24                                          ; 045c: d8340018 0000080a
s_mov_b64 exec, -1                                                      ; 0464: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 0468: bf8cc07f
s_barrier                                                               ; 046c: bf8a0000
v_cmpx_gt_i32_e32 s3, v2                                                ; 0470: 7d280403
s_mov_b64 vcc, exec                                                     ; 0474: beea047e
s_cbranch_execz 12                                                      ; 0478: bf88000c
ds_read2_b32 v[7:8], v3 offset1:1                                       ; 047c: d8dc0100 07000003
ds_read2_b32 v[4:5], v3 offset0:2 offset1:3                             ; 0484: d8dc0302 04000003
ds_read_b32 v2, v3 offset:20                                            ; 048c: d8d80014 02000003
ds_read_b32 v3, v3 offset:24                                            ; 0494: d8d80018 03000003
s_waitcnt lgkmcnt(3)                                                    ; 049c: bf8cc37f
v_mov_b32_e32 v6, v8                                                    ; 04a0: 7e0c0308
s_waitcnt lgkmcnt(0)                                                    ; 04a4: bf8cc07f
v_mov_b32_e32 v8, v3                                                    ; 04a8: 7e100303
s_mov_b64 exec, s[12:13]                                                ; 04ac: befe040c
s_cbranch_execz 12                                                      ; 04b0: bf88000c
ds_read_u8 v3, v9 offset:17                                             ; 04b4: d8e80011 03000009
ds_read_u8 v0, v0 offset:17                                             ; 04bc: d8e80011 00000000
ds_read_u8 v1, v1 offset:17                                             ; 04c4: d8e80011 01000001
s_waitcnt lgkmcnt(1)                                                    ; 04cc: bf8cc17f
v_lshl_or_b32 v0, v0, 10, v3                                            ; 04d0: d76f0000 040d1500
s_waitcnt lgkmcnt(0)                                                    ; 04d8: bf8cc07f
v_lshl_or_b32 v3, v1, 20, v0                                            ; 04dc: d76f0003 04012901
s_andn2_b64 exec, -1, exec                                              ; 04e4: 8afe7ec1
v_bfrev_b32_e32 v3, 1                                                   ; 04e8: 7e067081
s_andn2_b64 s[6:7], s[6:7], s[0:1]                                      ; 04ec: 8a860006
s_mov_b64 s[0:1], vcc                                                   ; 04f0: be80046a
s_branch 19                                                             ; 04f4: bf820013
s_bfe_u32 s3, s3, 0x40018                                               ; 04f8: 9383ff03 00040018
s_cbranch_scc1 7                                                        ; 0500: bf850007
s_bfe_u32 s3, s2, 0x9000c                                               ; 0504: 9383ff02 0009000c
s_bfe_u32 s2, s2, 0x90016                                               ; 050c: 9382ff02 00090016
s_lshl_b32 s2, s2, 12                                                   ; 0514: 8f028c02
s_or_b32 m0, s2, s3                                                     ; 0518: 887c0302
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 051c: bf900009
v_lshlrev_b32_sdwa v4, 10, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0520: 340800f9 0586068a
v_or_b32_sdwa v0, v0, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD ; 0528: 380008f9 06040600
v_lshl_or_b32 v3, v1, 20, v0                                            ; 0530: d76f0003 04012901
v_mov_b32_e32 v2, v5                                                    ; 0538: 7e040305
v_mov_b32_e32 v4, s5                                                    ; 053c: 7e080205
v_mov_b32_e32 v5, s4                                                    ; 0540: 7e0a0204
s_mov_b64 exec, s[6:7]                                                  ; 0544: befe0406
s_cbranch_execz 2                                                       ; 0548: bf880002
exp prim v3, off, off, off done                                         ; 054c: f8000941 80808003
s_waitcnt expcnt(0)                                                     ; 0554: bf8cff0f
s_mov_b64 exec, s[0:1]                                                  ; 0558: befe0400
s_cbranch_execz 23                                                      ; 055c: bf880017
exp pos0 v7, v6, v4, v5 done                                            ; 0560: f80008cf 05040607
v_add_nc_u32_e32 v0, s8, v2                                             ; 0568: 4a000408
v_mul_hi_i32 v0, v0, 0x55555556                                         ; 056c: d56c0000 0001ff00 55555556
v_lshrrev_b32_e32 v1, 31, v0                                            ; 0578: 2c02009f
v_add_nc_u32_e32 v0, v0, v1                                             ; 057c: 4a000300
v_cvt_f32_i32_sdwa v1, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 ; 0580: 7e020af9 00000600
v_ashrrev_i32_e32 v0, 8, v0                                             ; 0588: 30000088
v_cvt_f32_i32_e32 v0, v0                                                ; 058c: 7e000b00
v_add_lshl_u32 v2, s9, v8, 4                                            ; 0590: d7470002 02121009
v_cvt_f32_i32_e32 v2, v2                                                ; 0598: 7e040b02
v_mul_f32_e32 v1, 0x3b808081, v1                                        ; 059c: 100202ff 3b808081
v_mul_f32_e32 v0, 0x3b808081, v0                                        ; 05a4: 100000ff 3b808081
v_mul_f32_e32 v2, 0x3b808081, v2                                        ; 05ac: 100404ff 3b808081
exp param0 v1, v0, v2, off                                              ; 05b4: f8000207 80020001
s_endpgm                                                                ; 05bc: bf810000
