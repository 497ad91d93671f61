s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[0:1], s3, 0                                                 ; 0004: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[0:1]                                          ; 000c: 85fe00c1
s_cbranch_execz 35                                                      ; 0010: bf880023
s_mov_b32 s0, s9                                                        ; 0014: be800309
s_movk_i32 s9, 0x8000                                                   ; 0018: b0098000
s_load_dwordx4 s[4:7], s[8:9], null                                     ; 001c: f4080104 fa000000
v_add_nc_u32_e32 v1, s0, v5                                             ; 0024: 4a020a00
v_cvt_f32_i32_e32 v3, v1                                                ; 0028: 7e060b01
s_waitcnt lgkmcnt(0)                                                    ; 002c: bf8cc07f
buffer_load_dwordx2 v[4:5], v1, s[4:7], 0 idxen                         ; 0030: e0342000 80010401
v_mul_f32_e32 v1, 0x3e300000, v3                                        ; 0038: 100206ff 3e300000
v_add_nc_u32_e32 v3, s10, v8                                            ; 0040: 4a06100a
v_cvt_f32_i32_e32 v3, v3                                                ; 0044: 7e060b03
v_fract_f32_e32 v1, v1                                                  ; 0048: 7e024101
v_fma_f32 v3, 0x3e800000, -v3, 1.0                                      ; 004c: d54b0003 43ca06ff 3e800000
v_mbcnt_lo_u32_b32 v6, -1, 0                                            ; 0058: d7650006 000100c1
v_mbcnt_hi_u32_b32 v6, -1, v6                                           ; 0060: d7660006 00020cc1
s_bfe_u32 s0, s3, 0x40018                                               ; 0068: 9380ff03 00040018
v_lshl_add_u32 v6, s0, 6, v6                                            ; 0070: d7460006 04190c00
v_lshlrev_b32_e32 v6, 5, v6                                             ; 0078: 340c0c85
ds_write_b32 v6, v1 offset:16                                           ; 007c: d8340010 00000106
s_waitcnt vmcnt(0)                                                      ; 0084: bf8c3f70
v_mul_f32_e32 v8, v4, v3                                                ; 0088: 10100704
v_mul_f32_e32 v9, v5, v3                                                ; 008c: 10120705
v_mov_b32_e32 v10, 0                                                    ; 0090: 7e140280
v_mov_b32_e32 v11, 1.0                                                  ; 0094: 7e1602f2
ds_write_b128 v6, v[8:11]                                               ; 0098: db7c0000 00000806
s_mov_b64 exec, -1                                                      ; 00a0: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 00a4: bf8cc07f
s_barrier                                                               ; 00a8: bf8a0000
s_lshr_b32 s0, s3, 8                                                    ; 00ac: 90008803
s_bfm_b64 s[4:5], s0, 0                                                 ; 00b0: 92848000
s_bitcmp1_b32 s0, 6                                                     ; 00b4: bf0d8600
s_cselect_b64 s[0:1], -1, s[4:5]                                        ; 00b8: 858004c1
s_mov_b64 exec, s[0:1]                                                  ; 00bc: befe0400
s_cbranch_execz 145                                                     ; 00c0: bf880091
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00c4: 340000f9 04860682
ds_read_b32 v4, v0 offset:16                                            ; 00cc: d8d80010 04000000
ds_read_b128 v[8:11], v0                                                ; 00d4: dbfc0000 08000000
v_mov_b32_e32 v0, 0x3ee66666                                            ; 00dc: 7e0002ff 3ee66666
v_mov_b32_e32 v5, 0                                                     ; 00e4: 7e0a0280
s_mov_b64 s[0:1], exec                                                  ; 00e8: be80047e
s_mov_b64 s[4:5], 0                                                     ; 00ec: be840480
s_mov_b32 s10, 0                                                        ; 00f0: be8a0380
v_mul_lo_u32 v6, 30, v2                                                 ; 00f4: d5690006 0002049e
s_mov_b64 s[6:7], exec                                                  ; 00fc: be86047e
v_cmpx_ge_i32_e32 s10, v6                                               ; 0100: 7d2c0c0a
v_mov_b32_e32 v0, s5                                                    ; 0104: 7e000205
v_mov_b32_e32 v2, s4                                                    ; 0108: 7e040204
s_andn2_b64 s[6:7], s[6:7], exec                                        ; 010c: 8a867e06
s_cbranch_scc0 52                                                       ; 0110: bf840034
s_mov_b64 exec, s[6:7]                                                  ; 0114: befe0406
v_cvt_f32_i32_e32 v6, s10                                               ; 0118: 7e0c0a0a
v_mul_f32_e32 v6, 0x3c360b61, v6                                        ; 011c: 100c0cff 3c360b61
s_waitcnt lgkmcnt(0)                                                    ; 0124: bf8cc07f
v_add_f32_e32 v7, v8, v0                                                ; 0128: 060e0108
v_add_f32_e32 v12, v9, v5                                               ; 012c: 06180b09
s_cmpk_lt_i32 s4, 0x5a                                                  ; 0130: b384005a
s_cbranch_scc0 32                                                       ; 0134: bf840020
v_mbcnt_lo_u32_b32 v13, -1, 0                                           ; 0138: d765000d 000100c1
v_mbcnt_hi_u32_b32 v13, -1, v13                                         ; 0140: d766000d 00021ac1
s_bfe_u32 s6, s3, 0x40018                                               ; 0148: 9386ff03 00040018
v_lshl_add_u32 v13, s6, 6, v13                                          ; 0150: d746000d 04350c06
v_mad_u32_u24 v13, 0x5a, v13, s4                                        ; 0158: d543000d 00121aff 0000005a
v_lshrrev_b32_e32 v14, 5, v13                                           ; 0164: 2c1c1a85
v_and_b32_e32 v14, 1, v14                                               ; 0168: 361c1c81
v_xor_b32_e32 v13, v13, v14                                             ; 016c: 3a1a1d0d
v_mul_lo_u32 v13, 36, v13                                               ; 0170: d569000d 00021aa4
ds_write2_b32 v13, v7, v12 offset0:16 offset1:17                        ; 0178: d8381110 000c070d
ds_write2_b32 v13, v10, v11 offset0:18 offset1:19                       ; 0180: d8381312 000b0a0d
v_mov_b32_e32 v7, 1.0                                                   ; 0188: 7e0e02f2
ds_write2_b32 v13, v4, v6 offset0:20 offset1:21                         ; 018c: d8381514 0006040d
ds_write2_b32 v13, v7, v7 offset0:22 offset1:23                         ; 0194: d8381716 0007070d
s_cmp_ge_i32 s5, 1                                                      ; 019c: bf038105
s_or_b32 s6, 4, src_scc                                                 ; 01a0: 8806fd84
v_mov_b32_e32 v12, s6                                                   ; 01a4: 7e180206
ds_write_b8 v13, v12 offset:96                                          ; 01a8: d8780060 00000c0d
s_add_u32 s4, s4, 1                                                     ; 01b0: 80048104
s_add_u32 s5, s5, 1                                                     ; 01b4: 80058105
v_mul_f32_e32 v6, 0xbea00000, v5                                        ; 01b8: 100c0aff bea00000
v_mul_f32_e32 v5, 0x3f700000, v5                                        ; 01c0: 100a0aff 3f700000
v_fmamk_f32 v6, v0, 0x3f700000, v6                                      ; 01c8: 580c0d00 3f700000
v_fmamk_f32 v5, v0, 0x3ea00000, v5                                      ; 01d0: 580a0b00 3ea00000
s_add_u32 s10, s10, 1                                                   ; 01d8: 800a810a
v_mov_b32_e32 v0, v6                                                    ; 01dc: 7e000306
s_branch 65476                                                          ; 01e0: bf82ffc4
s_mov_b64 exec, s[0:1]                                                  ; 01e4: befe0400
v_cmp_gt_i32_e32 vcc, 2, v0                                             ; 01e8: 7d080082
s_waitcnt lgkmcnt(1)                                                    ; 01ec: bf8cc17f
v_mov_b32_e32 v4, 0                                                     ; 01f0: 7e080280
v_cndmask_b32_e32 v0, 0, v0, vcc                                        ; 01f4: 02000080
v_sub_nc_u32_e32 v0, v2, v0                                             ; 01f8: 4c000102
v_mov_b32_e32 v2, v0                                                    ; 01fc: 7e040300
s_mov_b64 s[0:1], exec                                                  ; 0200: be80047e
s_mov_b64 s[4:5], exec                                                  ; 0204: be84047e
v_cmpx_le_u32_e32 0x5a, v2                                              ; 0208: 7da604ff 0000005a
s_andn2_b64 s[4:5], s[4:5], exec                                        ; 0210: 8a847e04
s_cbranch_scc0 21                                                       ; 0214: bf840015
s_mov_b64 exec, s[4:5]                                                  ; 0218: befe0404
v_mbcnt_lo_u32_b32 v5, -1, 0                                            ; 021c: d7650005 000100c1
v_mbcnt_hi_u32_b32 v5, -1, v5                                           ; 0224: d7660005 00020ac1
s_bfe_u32 s10, s3, 0x40018                                              ; 022c: 938aff03 00040018
v_lshl_add_u32 v5, s10, 6, v5                                           ; 0234: d7460005 04150c0a
v_mad_u32_u24 v5, 0x5a, v5, v2                                          ; 023c: d5430005 040a0aff 0000005a
v_lshrrev_b32_e32 v6, 5, v5                                             ; 0248: 2c0c0a85
v_and_b32_e32 v6, 1, v6                                                 ; 024c: 360c0c81
v_xor_b32_e32 v5, v5, v6                                                ; 0250: 3a0a0d05
v_mul_lo_u32 v5, 36, v5                                                 ; 0254: d5690005 00020aa4
ds_write_b8 v5, v4 offset:96                                            ; 025c: d8780060 00000405
v_add_nc_u32_e32 v2, 1, v2                                              ; 0264: 4a040481
s_branch 65510                                                          ; 0268: bf82ffe6
s_mov_b64 exec, s[0:1]                                                  ; 026c: befe0400
s_and_b32 s0, s11, 1                                                    ; 0270: 8700810b
s_cmp_lg_u32 src_scc, 0                                                 ; 0274: bf0780fd
s_cbranch_scc0 35                                                       ; 0278: bf840023
v_subrev_co_ci_u32_e64 v2, s[0:1], 0, 1, vcc                            ; 027c: d52a0002 01a90280
v_sub_nc_u32_e32 v0, v0, v2                                             ; 0284: 4c000500
s_mov_b32 s0, src_scc                                                   ; 0288: be8003fd
s_or_saveexec_b64 s[4:5], -1                                            ; 028c: be8425c1
v_cndmask_b32_e64 v1, 0, v0, s[4:5]                                     ; 0290: d5010001 00120080
v_add_nc_u32_dpp v1, v1, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 0298: 4a0202fa ff04b101
v_add_nc_u32_dpp v1, v1, v1 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 02a0: 4a0202fa ff044e01
v_add_nc_u32_dpp v1, v1, v1 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 02a8: 4a0202fa ff054101
v_add_nc_u32_dpp v1, v1, v1 row_mirror row_mask:0xf bank_mask:0xf fi:1  ; 02b0: 4a0202fa ff054001
v_permlanex16_b32 v3, v1, 0, 0                                          ; 02b8: d7780003 02010101
v_add_nc_u32_e32 v1, v1, v3                                             ; 02c0: 4a020701
v_readlane_b32 s1, v1, 0                                                ; 02c4: d7600001 00010101
v_add_nc_u32_e32 v1, s1, v1                                             ; 02cc: 4a020201
s_mov_b64 exec, s[4:5]                                                  ; 02d0: befe0404
v_readlane_b32 s1, v1, 63                                               ; 02d4: d7600001 00017f01
s_ff1_i32_b64 s4, exec                                                  ; 02dc: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 02e0: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 02e4: be842404
s_cbranch_execz 7                                                       ; 02e8: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 02ec: bf018000
s_cbranch_scc0 5                                                        ; 02f0: bf840005
s_movk_i32 m0, 0x100                                                    ; 02f4: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 02f8: 7e000201
v_mov_b32_e32 v2, 16                                                    ; 02fc: 7e040290
ds_add_u32 v2, v0 gds                                                   ; 0300: d8020000 00000002
s_waitcnt expcnt(0)                                                     ; 0308: bf8cff0f
s_mov_b64 exec, -1                                                      ; 030c: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 0310: bf8cc07f
s_barrier                                                               ; 0314: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 0318: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 0320: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0328: 9380ff03 00040018
v_lshl_add_u32 v1, s0, 6, v0                                            ; 0330: d7460001 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 0338: 9381ff02 0009000c
v_lshrrev_b32_e32 v2, 5, v1                                             ; 0340: 2c040285
v_and_b32_e32 v2, 1, v2                                                 ; 0344: 36040481
v_xor_b32_e32 v2, v1, v2                                                ; 0348: 3a040501
v_mul_u32_u24_e32 v2, 36, v2                                            ; 034c: 160404a4
v_cmpx_gt_i32_e32 s1, v1                                                ; 0350: 7d280201
s_cbranch_execz 2                                                       ; 0354: bf880002
ds_read_u8 v3, v2 offset:96                                             ; 0358: d8e80060 03000002
s_andn2_b64 exec, -1, exec                                              ; 0360: 8afe7ec1
v_mov_b32_e32 v3, 0                                                     ; 0364: 7e060280
s_mov_b64 exec, -1                                                      ; 0368: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 036c: bf8cc07f
v_cmp_ne_i32_e32 vcc, 0, v3                                             ; 0370: 7d0a0680
s_bcnt1_i32_b64 s2, vcc                                                 ; 0374: be82106a
s_mov_b64 exec, 1                                                       ; 0378: befe0481
v_mov_b32_e32 v4, s0                                                    ; 037c: 7e080200
v_mov_b32_e32 v5, s2                                                    ; 0380: 7e0a0202
ds_write_b8 v4, v5 offset:6544                                          ; 0384: d8781990 00000504
s_waitcnt lgkmcnt(0)                                                    ; 038c: bf8cc07f
s_barrier                                                               ; 0390: bf8a0000
v_mov_b32_e32 v4, 0                                                     ; 0394: 7e080280
ds_read_b32 v4, v4 offset:6544                                          ; 0398: d8d81990 04000004
s_mov_b64 exec, -1                                                      ; 03a0: befe04c1
s_bfe_u32 s2, s3, 0x4001c                                               ; 03a4: 9382ff03 0004001c
v_mad_i32_i24 v0, v0, -4, 16                                            ; 03ac: d5420000 02418900
v_lshrrev_b32_e64 v5, v0, 0x1010101                                     ; 03b4: d5160005 0001ff00 01010101
v_lshrrev_b32_e32 v0, v0, v5                                            ; 03c0: 2c000b00
s_waitcnt lgkmcnt(0)                                                    ; 03c4: bf8cc07f
v_permlane16_b32 v4, v4, 0, 0                                           ; 03c8: d7770004 02010104
v_dot4_u32_u8 v0, v4, v0, 0                                             ; 03d0: cc174000 1a020104
v_readlane_b32 s3, v0, s0                                               ; 03d8: d7600003 00000100
v_readlane_b32 s2, v0, s2                                               ; 03e0: d7600002 00000500
s_mov_b64 s[4:5], vcc                                                   ; 03e8: be84046a
v_mbcnt_lo_u32_b32 v0, s4, s3                                           ; 03ec: d7650000 00000604
v_mbcnt_hi_u32_b32 v0, s5, v0                                           ; 03f4: d7660000 00020005
s_cmp_lg_i32 s2, 0                                                      ; 03fc: bf018002
s_cselect_b32 s1, s1, 0                                                 ; 0400: 85018001
s_cmp_eq_i32 s0, 0                                                      ; 0404: bf008000
s_cbranch_scc0 3                                                        ; 0408: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 040c: 8f008c01
s_or_b32 m0, s0, s2                                                     ; 0410: 887c0200
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0414: bf900009
s_mov_b64 exec, vcc                                                     ; 0418: befe046a
s_cbranch_execz 9                                                       ; 041c: bf880009
v_lshrrev_b32_e32 v4, 5, v0                                             ; 0420: 2c080085
v_and_b32_e32 v4, 1, v4                                                 ; 0424: 36080881
v_xor_b32_e32 v4, v0, v4                                                ; 0428: 3a080900
v_mul_lo_u32 v4, 36, v4                                                 ; 042c: d5690004 000208a4
v_mov_b32_sdwa v5, v1 dst_sel:BYTE_0 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_0 ; 0434: 7e0a02f9 00001001
ds_write_b8 v4, v5 offset:97                                            ; 043c: d8780061 00000504
s_mov_b64 exec, -1                                                      ; 0444: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 0448: bf8cc07f
s_barrier                                                               ; 044c: bf8a0000
v_cmpx_gt_i32_e32 s1, v1                                                ; 0450: 7d280201
s_cbranch_execz 8                                                       ; 0454: bf880008
v_add_nc_u32_e32 v4, -1, v0                                             ; 0458: 4a0800c1
v_lshl_or_b32 v0, v0, 10, v4                                            ; 045c: d76f0000 04111500
v_not_b32_e32 v3, v3                                                    ; 0464: 7e066f03
v_lshl_or_b32 v0, v3, 31, v0                                            ; 0468: d76f0000 04013f03
exp prim v0, off, off, off done                                         ; 0470: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 0478: bf8cff0f
s_mov_b64 exec, -1                                                      ; 047c: befe04c1
v_cmpx_gt_i32_e32 s2, v1                                                ; 0480: 7d280202
s_cbranch_execz 21                                                      ; 0484: bf880015
ds_read_u8 v0, v2 offset:97                                             ; 0488: d8e80061 00000002
s_waitcnt lgkmcnt(0)                                                    ; 0490: bf8cc07f
v_lshrrev_b32_e32 v1, 5, v0                                             ; 0494: 2c020085
v_and_b32_e32 v1, 1, v1                                                 ; 0498: 36020281
v_xor_b32_e32 v0, v0, v1                                                ; 049c: 3a000300
v_mul_u32_u24_e32 v0, 36, v0                                            ; 04a0: 160000a4
ds_read2_b32 v[2:3], v0 offset0:16 offset1:17                           ; 04a4: d8dc1110 02000000
ds_read2_b32 v[4:5], v0 offset0:18 offset1:19                           ; 04ac: d8dc1312 04000000
s_waitcnt lgkmcnt(0)                                                    ; 04b4: bf8cc07f
exp pos0 v2, v3, v4, v5 done                                            ; 04b8: f80008cf 05040302
ds_read2_b32 v[6:7], v0 offset0:20 offset1:21                           ; 04c0: d8dc1514 06000000
ds_read2_b32 v[0:1], v0 offset0:22 offset1:23                           ; 04c8: d8dc1716 00000000
s_waitcnt lgkmcnt(0)                                                    ; 04d0: bf8cc07f
exp param0 v6, v7, v0, v1                                               ; 04d4: f800020f 01000706
s_endpgm                                                                ; 04dc: bf810000
