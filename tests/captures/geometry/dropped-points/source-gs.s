s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[0:1], s3, 0                                                 ; 0004: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[0:1]                                          ; 000c: 85fe00c1
s_cbranch_execz 38                                                      ; 0010: bf880026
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
v_mul_f32_e32 v6, 0x3ec00000, v3                                        ; 0048: 100c06ff 3ec00000
v_fract_f32_e32 v8, v1                                                  ; 0050: 7e104101
v_fract_f32_e32 v9, v6                                                  ; 0054: 7e124106
v_fma_f32 v1, 0x3e800000, -v3, 1.0                                      ; 0058: d54b0001 43ca06ff 3e800000
v_mbcnt_lo_u32_b32 v3, -1, 0                                            ; 0064: d7650003 000100c1
v_mbcnt_hi_u32_b32 v3, -1, v3                                           ; 006c: d7660003 000206c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0074: 9380ff03 00040018
v_lshl_add_u32 v3, s0, 6, v3                                            ; 007c: d7460003 040d0c00
v_lshlrev_b32_e32 v3, 5, v3                                             ; 0084: 34060685
ds_write_b64 v3, v[8:9] offset:16                                       ; 0088: d9340010 00000803
s_waitcnt vmcnt(0)                                                      ; 0090: bf8c3f70
v_mul_f32_e32 v8, v4, v1                                                ; 0094: 10100304
v_mul_f32_e32 v9, v5, v1                                                ; 0098: 10120305
v_mov_b32_e32 v10, 0                                                    ; 009c: 7e140280
v_mov_b32_e32 v11, 1.0                                                  ; 00a0: 7e1602f2
ds_write_b128 v3, v[8:11]                                               ; 00a4: db7c0000 00000803
s_mov_b64 exec, -1                                                      ; 00ac: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 00b0: bf8cc07f
s_barrier                                                               ; 00b4: bf8a0000
s_lshr_b32 s0, s3, 8                                                    ; 00b8: 90008803
s_bfm_b64 s[4:5], s0, 0                                                 ; 00bc: 92848000
s_bitcmp1_b32 s0, 6                                                     ; 00c0: bf0d8600
s_cselect_b64 s[0:1], -1, s[4:5]                                        ; 00c4: 858004c1
s_mov_b64 exec, s[0:1]                                                  ; 00c8: befe0400
s_cbranch_execz 171                                                     ; 00cc: bf8800ab
v_lshlrev_b32_sdwa v4, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00d0: 340800f9 04860682
ds_read_b64 v[6:7], v4 offset:16                                        ; 00d8: d9d80010 06000004
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 00e0: 340000f9 05860682
ds_read_b64 v[8:9], v0 offset:16                                        ; 00e8: d9d80010 08000000
ds_read_b64 v[4:5], v4                                                  ; 00f0: d9d80000 04000004
ds_read_b64 v[10:11], v0                                                ; 00f8: d9d80000 0a000000
s_mov_b64 s[0:1], exec                                                  ; 0100: be80047e
s_mov_b32 s4, 0                                                         ; 0104: be840380
s_mov_b32 s10, 0                                                        ; 0108: be8a0380
v_mul_hi_i32 v0, v2, 0x2aaaaaab                                         ; 010c: d56c0000 0001ff02 2aaaaaab
v_lshrrev_b32_e32 v12, 31, v0                                           ; 0118: 2c18009f
v_add_nc_u32_e32 v0, v0, v12                                            ; 011c: 4a001900
v_mul_lo_u32 v0, 6, v0                                                  ; 0120: d5690000 00020086
v_sub_nc_u32_e32 v0, v2, v0                                             ; 0128: 4c000102
v_add_nc_u32_e32 v12, 6, v0                                             ; 012c: 4a180086
v_cmp_le_i32_e32 vcc, 0, v2                                             ; 0130: 7d060480
v_cmp_eq_i32_e64 s[6:7], 0, v0                                          ; 0134: d4820006 00020080
s_or_b64 vcc, s[6:7], vcc                                               ; 013c: 88ea6a06
v_cndmask_b32_e32 v0, v12, v0, vcc                                      ; 0140: 0200010c
s_mov_b64 s[6:7], exec                                                  ; 0144: be86047e
v_cmpx_ge_i32_e32 s10, v0                                               ; 0148: 7d2c000a
v_mov_b32_e32 v0, s4                                                    ; 014c: 7e000204
s_andn2_b64 s[6:7], s[6:7], exec                                        ; 0150: 8a867e06
s_cbranch_scc0 74                                                       ; 0154: bf84004a
s_mov_b64 exec, s[6:7]                                                  ; 0158: befe0406
v_cvt_f32_i32_e32 v0, s10                                               ; 015c: 7e000a0a
v_mul_f32_e32 v12, 0x3e4ccccd, v0                                       ; 0160: 101800ff 3e4ccccd
s_waitcnt lgkmcnt(2)                                                    ; 0168: bf8cc27f
v_sub_f32_e32 v13, v8, v6                                               ; 016c: 081a0d08
v_fma_f32 v13, v12, v13, v6                                             ; 0170: d54b000d 041a1b0c
v_sub_f32_e32 v14, v9, v7                                               ; 0178: 081c0f09
v_fma_f32 v12, v12, v14, v7                                             ; 017c: d54b000c 041e1d0c
v_mul_f32_e32 v0, 0x3e400000, v0                                        ; 0184: 100000ff 3e400000
s_waitcnt lgkmcnt(0)                                                    ; 018c: bf8cc07f
v_sub_f32_e32 v14, v10, v4                                              ; 0190: 081c090a
v_fma_f32 v14, v0, v14, v4                                              ; 0194: d54b000e 04121d00
v_sub_f32_e32 v15, v11, v5                                              ; 019c: 081e0b0b
v_fma_f32 v0, v0, v15, v5                                               ; 01a0: d54b0000 04161f00
v_mul_f32_e32 v14, 0x42000000, v14                                      ; 01a8: 101c1cff 42000000
v_mul_f32_e32 v0, 0x42000000, v0                                        ; 01b0: 100000ff 42000000
v_floor_f32_e32 v14, v14                                                ; 01b8: 7e1c490e
v_floor_f32_e32 v0, v0                                                  ; 01bc: 7e004900
v_add_f32_e32 v14, 0.5, v14                                             ; 01c0: 061c1cf0
v_add_f32_e32 v0, 0.5, v0                                               ; 01c4: 060000f0
v_mul_f32_e32 v14, 0x3d000000, v14                                      ; 01c8: 101c1cff 3d000000
v_mul_f32_e32 v0, 0x3d000000, v0                                        ; 01d0: 100000ff 3d000000
s_cmp_eq_i32 s10, 0                                                     ; 01d8: bf00800a
s_cselect_b32 s5, 0x40400000, 1.0                                       ; 01dc: 8505f2ff 40400000
s_cmp_lt_i32 s4, 5                                                      ; 01e4: bf048504
s_cbranch_scc0 35                                                       ; 01e8: bf840023
v_mbcnt_lo_u32_b32 v15, -1, 0                                           ; 01ec: d765000f 000100c1
v_mbcnt_hi_u32_b32 v15, -1, v15                                         ; 01f4: d766000f 00021ec1
s_bfe_u32 s6, s3, 0x40018                                               ; 01fc: 9386ff03 00040018
v_lshl_add_u32 v15, s6, 6, v15                                          ; 0204: d746000f 043d0c06
v_mad_u32_u24 v15, 5, v15, s4                                           ; 020c: d543000f 00121e85
v_mul_lo_u32 v15, 0x44, v15                                             ; 0214: d569000f 00021eff 00000044
v_mov_b32_e32 v16, 0                                                    ; 0220: 7e200280
v_mov_b32_e32 v17, 1.0                                                  ; 0224: 7e2202f2
v_add_nc_u32_e32 v18, 0xcc0, v15                                        ; 0228: 4a241eff 00000cc0
ds_write2_b32 v18, v14, v0 offset1:1                                    ; 0230: d8380100 00000e12
ds_write2_b32 v18, v16, v17 offset0:2 offset1:3                         ; 0238: d8380302 00111012
v_mov_b32_e32 v0, s5                                                    ; 0240: 7e000205
ds_write_b32 v15, v0 offset:3280                                        ; 0244: d8340cd0 0000000f
v_mov_b32_e32 v0, s10                                                   ; 024c: 7e00020a
ds_write_b32 v15, v0 offset:3296                                        ; 0250: d8340ce0 0000000f
v_add_nc_u32_e32 v0, 0xcf0, v15                                         ; 0258: 4a001eff 00000cf0
ds_write2_b32 v0, v13, v12 offset1:1                                    ; 0260: d8380100 000c0d00
v_mov_b32_e32 v0, 5                                                     ; 0268: 7e000285
ds_write_b8 v15, v0 offset:3328                                         ; 026c: d8780d00 0000000f
s_add_u32 s4, s4, 1                                                     ; 0274: 80048104
s_add_u32 s10, s10, 1                                                   ; 0278: 800a810a
s_branch 65443                                                          ; 027c: bf82ffa3
s_mov_b64 exec, s[0:1]                                                  ; 0280: befe0400
v_mov_b32_e32 v2, v0                                                    ; 0284: 7e040300
s_mov_b64 s[0:1], exec                                                  ; 0288: be80047e
s_mov_b64 s[4:5], exec                                                  ; 028c: be84047e
v_cmpx_le_u32_e32 5, v2                                                 ; 0290: 7da60485
s_andn2_b64 s[4:5], s[4:5], exec                                        ; 0294: 8a847e04
s_cbranch_scc0 20                                                       ; 0298: bf840014
s_mov_b64 exec, s[4:5]                                                  ; 029c: befe0404
s_waitcnt lgkmcnt(1)                                                    ; 02a0: bf8cc17f
v_mbcnt_lo_u32_b32 v4, -1, 0                                            ; 02a4: d7650004 000100c1
v_mbcnt_hi_u32_b32 v4, -1, v4                                           ; 02ac: d7660004 000208c1
s_bfe_u32 s10, s3, 0x40018                                              ; 02b4: 938aff03 00040018
v_lshl_add_u32 v4, s10, 6, v4                                           ; 02bc: d7460004 04110c0a
v_mad_u32_u24 v4, 5, v4, v2                                             ; 02c4: d5430004 040a0885
v_mul_lo_u32 v4, 0x44, v4                                               ; 02cc: d5690004 000208ff 00000044
v_mov_b32_e32 v5, 0                                                     ; 02d8: 7e0a0280
ds_write_b8 v4, v5 offset:3328                                          ; 02dc: d8780d00 00000504
v_add_nc_u32_e32 v2, 1, v2                                              ; 02e4: 4a040481
s_branch 65512                                                          ; 02e8: bf82ffe8
s_mov_b64 exec, s[0:1]                                                  ; 02ec: befe0400
s_and_b32 s0, s11, 1                                                    ; 02f0: 8700810b
s_cmp_lg_u32 src_scc, 0                                                 ; 02f4: bf0780fd
s_cbranch_scc0 32                                                       ; 02f8: bf840020
s_mov_b32 s0, src_scc                                                   ; 02fc: be8003fd
s_or_saveexec_b64 s[4:5], -1                                            ; 0300: be8425c1
v_cndmask_b32_e64 v1, 0, v0, s[4:5]                                     ; 0304: d5010001 00120080
v_add_nc_u32_dpp v1, v1, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 030c: 4a0202fa ff04b101
v_add_nc_u32_dpp v1, v1, v1 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 0314: 4a0202fa ff044e01
v_add_nc_u32_dpp v1, v1, v1 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 031c: 4a0202fa ff054101
v_add_nc_u32_dpp v1, v1, v1 row_mirror row_mask:0xf bank_mask:0xf fi:1  ; 0324: 4a0202fa ff054001
v_permlanex16_b32 v3, v1, 0, 0                                          ; 032c: d7780003 02010101
v_add_nc_u32_e32 v1, v1, v3                                             ; 0334: 4a020701
v_readlane_b32 s1, v1, 0                                                ; 0338: d7600001 00010101
v_add_nc_u32_e32 v1, s1, v1                                             ; 0340: 4a020201
s_mov_b64 exec, s[4:5]                                                  ; 0344: befe0404
v_readlane_b32 s1, v1, 63                                               ; 0348: d7600001 00017f01
s_ff1_i32_b64 s4, exec                                                  ; 0350: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 0354: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 0358: be842404
s_cbranch_execz 7                                                       ; 035c: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 0360: bf018000
s_cbranch_scc0 5                                                        ; 0364: bf840005
s_movk_i32 m0, 0x100                                                    ; 0368: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 036c: 7e000201
v_mov_b32_e32 v2, 16                                                    ; 0370: 7e040290
ds_add_u32 v2, v0 gds                                                   ; 0374: d8020000 00000002
s_waitcnt expcnt(0)                                                     ; 037c: bf8cff0f
s_mov_b64 exec, -1                                                      ; 0380: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 0384: bf8cc07f
s_barrier                                                               ; 0388: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 038c: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 0394: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 039c: 9380ff03 00040018
v_lshl_add_u32 v1, s0, 6, v0                                            ; 03a4: d7460001 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 03ac: 9381ff02 0009000c
v_mul_u32_u24_e32 v2, 0x44, v1                                          ; 03b4: 160402ff 00000044
v_cmpx_gt_i32_e32 s1, v1                                                ; 03bc: 7d280201
s_cbranch_execz 2                                                       ; 03c0: bf880002
ds_read_u8 v3, v2 offset:3328                                           ; 03c4: d8e80d00 03000002
s_andn2_b64 exec, -1, exec                                              ; 03cc: 8afe7ec1
v_mov_b32_e32 v3, 0                                                     ; 03d0: 7e060280
s_mov_b64 exec, -1                                                      ; 03d4: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 03d8: bf8cc07f
v_cmp_ne_i32_e32 vcc, 0, v3                                             ; 03dc: 7d0a0680
s_bcnt1_i32_b64 s2, vcc                                                 ; 03e0: be82106a
s_mov_b64 exec, 1                                                       ; 03e4: befe0481
v_mov_b32_e32 v4, s0                                                    ; 03e8: 7e080200
v_mov_b32_e32 v5, s2                                                    ; 03ec: 7e0a0202
ds_write_b8 v4, v5 offset:20608                                         ; 03f0: d8785080 00000504
s_waitcnt lgkmcnt(0)                                                    ; 03f8: bf8cc07f
s_barrier                                                               ; 03fc: bf8a0000
v_mov_b32_e32 v4, 0                                                     ; 0400: 7e080280
ds_read_b32 v4, v4 offset:20608                                         ; 0404: d8d85080 04000004
s_mov_b64 exec, -1                                                      ; 040c: befe04c1
s_bfe_u32 s2, s3, 0x4001c                                               ; 0410: 9382ff03 0004001c
v_mad_i32_i24 v0, v0, -4, 16                                            ; 0418: d5420000 02418900
v_lshrrev_b32_e64 v5, v0, 0x1010101                                     ; 0420: d5160005 0001ff00 01010101
v_lshrrev_b32_e32 v0, v0, v5                                            ; 042c: 2c000b00
s_waitcnt lgkmcnt(0)                                                    ; 0430: bf8cc07f
v_permlane16_b32 v4, v4, 0, 0                                           ; 0434: d7770004 02010104
v_dot4_u32_u8 v0, v4, v0, 0                                             ; 043c: cc174000 1a020104
v_readlane_b32 s3, v0, s0                                               ; 0444: d7600003 00000100
v_readlane_b32 s2, v0, s2                                               ; 044c: d7600002 00000500
s_mov_b64 s[4:5], vcc                                                   ; 0454: be84046a
v_mbcnt_lo_u32_b32 v0, s4, s3                                           ; 0458: d7650000 00000604
v_mbcnt_hi_u32_b32 v0, s5, v0                                           ; 0460: d7660000 00020005
s_cmp_lg_i32 s2, 0                                                      ; 0468: bf018002
s_cselect_b32 s1, s1, 0                                                 ; 046c: 85018001
s_cmp_eq_i32 s0, 0                                                      ; 0470: bf008000
s_cbranch_scc0 3                                                        ; 0474: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 0478: 8f008c01
s_or_b32 m0, s0, s2                                                     ; 047c: 887c0200
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0480: bf900009
s_mov_b64 exec, vcc                                                     ; 0484: befe046a
s_cbranch_execz 7                                                       ; 0488: bf880007
v_mul_lo_u32 v4, 0x44, v0                                               ; 048c: d5690004 000200ff 00000044
v_mov_b32_sdwa v5, v1 dst_sel:BYTE_0 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_0 ; 0498: 7e0a02f9 00001001
ds_write_b8 v4, v5 offset:3329                                          ; 04a0: d8780d01 00000504
s_mov_b64 exec, -1                                                      ; 04a8: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 04ac: bf8cc07f
s_barrier                                                               ; 04b0: bf8a0000
v_cmpx_gt_i32_e32 s1, v1                                                ; 04b4: 7d280201
s_cbranch_execz 5                                                       ; 04b8: bf880005
v_not_b32_e32 v3, v3                                                    ; 04bc: 7e066f03
v_lshl_or_b32 v0, v3, 31, v0                                            ; 04c0: d76f0000 04013f03
exp prim v0, off, off, off done                                         ; 04c8: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 04d0: bf8cff0f
s_mov_b64 exec, -1                                                      ; 04d4: befe04c1
v_cmpx_gt_i32_e32 s2, v1                                                ; 04d8: 7d280202
s_cbranch_execz 30                                                      ; 04dc: bf88001e
ds_read_u8 v0, v2 offset:3329                                           ; 04e0: d8e80d01 00000002
s_waitcnt lgkmcnt(0)                                                    ; 04e8: bf8cc07f
v_mul_u32_u24_e32 v0, 0x44, v0                                          ; 04ec: 160000ff 00000044
v_add_nc_u32_e32 v1, 0xbf4, v0                                          ; 04f4: 4a0200ff 00000bf4
ds_read2_b32 v[2:3], v1 offset0:51 offset1:52                           ; 04fc: d8dc3433 02000001
ds_read2_b32 v[4:5], v1 offset0:53 offset1:54                           ; 0504: d8dc3635 04000001
s_waitcnt lgkmcnt(0)                                                    ; 050c: bf8cc07f
exp pos0 v2, v3, v4, v5                                                 ; 0510: f80000cf 05040302
ds_read_b32 v6, v0 offset:3280                                          ; 0518: d8d80cd0 06000000
s_waitcnt lgkmcnt(0)                                                    ; 0520: bf8cc07f
exp pos1 v6, off, off, off done                                         ; 0524: f80008d1 80808006
ds_read_b32 v0, v0 offset:3296                                          ; 052c: d8d80ce0 00000000
s_waitcnt expcnt(0)                                                     ; 0534: bf8cff0f
ds_read2_b32 v[6:7], v1 offset0:63 offset1:64                           ; 0538: d8dc403f 06000001
s_waitcnt lgkmcnt(1)                                                    ; 0540: bf8cc17f
exp param0 v0, off, off, off                                            ; 0544: f8000201 80808000
s_waitcnt lgkmcnt(0)                                                    ; 054c: bf8cc07f
exp param1 v6, v7, off, off                                             ; 0550: f8000213 80800706
s_endpgm                                                                ; 0558: bf810000
