s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[4:5], s3, 0                                                 ; 0004: 92848003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[4:5]                                          ; 000c: 85fe04c1
s_cbranch_execz 20                                                      ; 0010: bf880014
s_mov_b32 s4, s9                                                        ; 0014: be840309
s_movk_i32 s9, 0x8000                                                   ; 0018: b0098000
s_load_dwordx4 s[12:15], s[8:9], null                                   ; 001c: f4080304 fa000000
v_add_nc_u32_e32 v2, s4, v5                                             ; 0024: 4a040a04
s_waitcnt lgkmcnt(0)                                                    ; 0028: bf8cc07f
buffer_load_dwordx3 v[2:4], v2, s[12:15], 0 idxen                       ; 002c: e03c2000 80030202
v_mbcnt_lo_u32_b32 v5, -1, 0                                            ; 0034: d7650005 000100c1
v_mbcnt_hi_u32_b32 v5, -1, v5                                           ; 003c: d7660005 00020ac1
s_bfe_u32 s4, s3, 0x40018                                               ; 0044: 9384ff03 00040018
v_lshl_add_u32 v5, s4, 6, v5                                            ; 004c: d7460005 04150c04
v_lshlrev_b32_e32 v5, 4, v5                                             ; 0054: 340a0a84
s_waitcnt vmcnt(0)                                                      ; 0058: bf8c3f70
ds_write_b96 v5, v[2:4]                                                 ; 005c: db780000 00000205
s_lshr_b32 s4, s3, 8                                                    ; 0064: 90048803
s_bfm_b64 s[6:7], s4, 0                                                 ; 0068: 92868004
s_bitcmp1_b32 s4, 6                                                     ; 006c: bf0d8604
s_cselect_b64 exec, -1, s[6:7]                                          ; 0070: 85fe06c1
s_cbranch_execz 206                                                     ; 0074: bf8800ce
s_waitcnt lgkmcnt(0)                                                    ; 0078: bf8cc07f
s_barrier                                                               ; 007c: bf8a0000
s_bfe_u32 m0, s3, 0x80010                                               ; 0080: 93fcff03 00080010
v_lshlrev_b32_sdwa v2, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0088: 340400f9 04860682
ds_read_b96 v[2:4], v2                                                  ; 0090: dbf80000 02000002
v_lshlrev_b32_sdwa v1, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0098: 340202f9 04860682
ds_read_b96 v[5:7], v1                                                  ; 00a0: dbf80000 05000001
s_waitcnt lgkmcnt(0)                                                    ; 00a8: bf8cc07f
v_sub_f32_e32 v1, v5, v2                                                ; 00ac: 08020505
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 00b0: 340000f9 05860682
ds_read_b96 v[8:10], v0                                                 ; 00b8: dbf80000 08000000
s_movk_i32 s11, 0x8000                                                  ; 00c0: b00b8000
s_load_dwordx4 s[4:7], s[10:11], null                                   ; 00c4: f4080105 fa000000
s_waitcnt lgkmcnt(0)                                                    ; 00cc: bf8cc07f
s_buffer_load_dwordx4 s[8:11], s[4:7], 0x30                             ; 00d0: f4280202 fa000030
v_sub_f32_e32 v0, v6, v3                                                ; 00d8: 08000706
s_buffer_load_dwordx4 s[12:15], s[4:7], 0x20                            ; 00dc: f4280302 fa000020
v_sub_f32_e32 v11, v7, v4                                               ; 00e4: 08160907
v_sub_f32_e32 v12, v8, v2                                               ; 00e8: 08180508
v_sub_f32_e32 v13, v9, v3                                               ; 00ec: 081a0709
v_sub_f32_e32 v14, v10, v4                                              ; 00f0: 081c090a
s_buffer_load_dwordx4 s[16:19], s[4:7], 0x10                            ; 00f4: f4280402 fa000010
v_mul_f32_e32 v15, v11, v13                                             ; 00fc: 101e1b0b
v_mul_f32_e32 v16, v1, v14                                              ; 0100: 10201d01
v_mul_f32_e32 v17, v0, v12                                              ; 0104: 10221900
v_fma_f32 v0, v0, v14, -v15                                             ; 0108: d54b0000 843e1d00
v_fma_f32 v11, v11, v12, -v16                                           ; 0110: d54b000b 8442190b
s_buffer_load_dwordx4 s[4:7], s[4:7], null                              ; 0118: f4280102 fa000000
v_fma_f32 v1, v1, v13, -v17                                             ; 0120: d54b0001 84461b01
v_mul_f32_e32 v12, v1, v1                                               ; 0128: 10180301
v_fmac_f32_e32 v12, v11, v11                                            ; 012c: 5618170b
v_fmac_f32_e32 v12, v0, v0                                              ; 0130: 56180100
v_rsq_f32_e32 v12, v12                                                  ; 0134: 7e185d0c
v_mul_f32_e32 v0, v0, v12                                               ; 0138: 10001900
v_mul_f32_e32 v11, v11, v12                                             ; 013c: 1016190b
s_load_dwordx4 s[20:23], s[0:1], 0x40                                   ; 0140: f4080500 fa000040
v_mul_f32_e32 v1, v1, v12                                               ; 0148: 10021901
v_add_f32_e32 v12, v2, v8                                               ; 014c: 06181102
v_add_f32_e32 v13, v3, v9                                               ; 0150: 061a1303
v_add_f32_e32 v14, v4, v10                                              ; 0154: 061c1504
v_add_f32_e32 v12, v12, v5                                              ; 0158: 06180b0c
v_add_f32_e32 v13, v13, v6                                              ; 015c: 061a0d0d
v_add_f32_e32 v14, v14, v7                                              ; 0160: 061c0f0e
v_mul_f32_e32 v12, 0x3d888889, v12                                      ; 0164: 101818ff 3d888889
s_mov_b32 s3, 0x3f4ccccd                                                ; 016c: be8303ff 3f4ccccd
v_fma_f32 v2, v2, s3, v12                                               ; 0174: d54b0002 04300702
v_mul_f32_e32 v13, 0x3d888889, v13                                      ; 017c: 101a1aff 3d888889
v_fma_f32 v3, v3, s3, v13                                               ; 0184: d54b0003 04340703
v_mul_f32_e32 v14, 0x3d888889, v14                                      ; 018c: 101c1cff 3d888889
v_fma_f32 v4, v4, s3, v14                                               ; 0194: d54b0004 04380704
s_mov_b32 s0, 0x3dcccccd                                                ; 019c: be8003ff 3dcccccd
v_fmac_f32_e32 v2, s0, v0                                               ; 01a4: 56040000
v_fmac_f32_e32 v3, s0, v11                                              ; 01a8: 56061600
v_fmac_f32_e32 v4, s0, v1                                               ; 01ac: 56080200
s_waitcnt lgkmcnt(0)                                                    ; 01b0: bf8cc07f
v_fma_f32 v15, s12, v4, s8                                              ; 01b4: d54b000f 0022080c
v_fma_f32 v16, s13, v4, s9                                              ; 01bc: d54b0010 0026080d
v_fma_f32 v17, s14, v4, s10                                             ; 01c4: d54b0011 002a080e
v_fma_f32 v4, s15, v4, s11                                              ; 01cc: d54b0004 002e080f
v_fmac_f32_e32 v15, s16, v3                                             ; 01d4: 561e0610
v_fmac_f32_e32 v16, s17, v3                                             ; 01d8: 56200611
v_fmac_f32_e32 v17, s18, v3                                             ; 01dc: 56220612
v_fmac_f32_e32 v4, s19, v3                                              ; 01e0: 56080613
v_fmac_f32_e32 v15, s4, v2                                              ; 01e4: 561e0404
v_fmac_f32_e32 v16, s5, v2                                              ; 01e8: 56200405
v_fmac_f32_e32 v17, s6, v2                                              ; 01ec: 56220406
v_fmac_f32_e32 v4, s7, v2                                               ; 01f0: 56080407
v_mov_b32_e32 v2, 1.0                                                   ; 01f4: 7e0402f2
v_mov_b32_e32 v3, 0                                                     ; 01f8: 7e060280
s_or_b32 s21, s21, 0x6c0000                                             ; 01fc: 8815ff15 006c0000
s_mov_b32 s22, 64                                                       ; 0204: be9603c0
buffer_store_dword v15, off, s[20:23], s2 glc slc                       ; 0208: e0704000 02450f80
buffer_store_dword v16, off, s[20:23], s2 offset:12 glc slc             ; 0210: e070400c 02451080
buffer_store_dword v17, off, s[20:23], s2 offset:24 glc slc             ; 0218: e0704018 02451180
buffer_store_dword v4, off, s[20:23], s2 offset:36 glc slc              ; 0220: e0704024 02450480
buffer_store_dword v2, off, s[20:23], s2 offset:48 glc slc              ; 0228: e0704030 02450280
buffer_store_dword v3, off, s[20:23], s2 offset:60 glc slc              ; 0230: e070403c 02450380
buffer_store_dword v0, off, s[20:23], s2 offset:72 glc slc              ; 0238: e0704048 02450080
buffer_store_dword v11, off, s[20:23], s2 offset:84 glc slc             ; 0240: e0704054 02450b80
buffer_store_dword v1, off, s[20:23], s2 offset:96 glc slc              ; 0248: e0704060 02450180
s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0)                                ; 0250: bf900022
v_fma_f32 v4, v8, s3, v12                                               ; 0254: d54b0004 04300708
v_fma_f32 v8, v9, s3, v13                                               ; 025c: d54b0008 04340709
v_fma_f32 v9, v10, s3, v14                                              ; 0264: d54b0009 0438070a
v_fmac_f32_e32 v4, s0, v0                                               ; 026c: 56080000
v_fmac_f32_e32 v8, s0, v11                                              ; 0270: 56101600
v_fmac_f32_e32 v9, s0, v1                                               ; 0274: 56120200
v_fma_f32 v10, s12, v9, s8                                              ; 0278: d54b000a 0022120c
v_fma_f32 v15, s13, v9, s9                                              ; 0280: d54b000f 0026120d
v_fma_f32 v16, s14, v9, s10                                             ; 0288: d54b0010 002a120e
v_fma_f32 v9, s15, v9, s11                                              ; 0290: d54b0009 002e120f
v_fmac_f32_e32 v10, s16, v8                                             ; 0298: 56141010
v_fmac_f32_e32 v15, s17, v8                                             ; 029c: 561e1011
v_fmac_f32_e32 v16, s18, v8                                             ; 02a0: 56201012
v_fmac_f32_e32 v9, s19, v8                                              ; 02a4: 56121013
v_fmac_f32_e32 v10, s4, v4                                              ; 02a8: 56140804
v_fmac_f32_e32 v15, s5, v4                                              ; 02ac: 561e0805
v_fmac_f32_e32 v16, s6, v4                                              ; 02b0: 56200806
v_fmac_f32_e32 v9, s7, v4                                               ; 02b4: 56120807
buffer_store_dword v10, off, s[20:23], s2 offset:4 glc slc              ; 02b8: e0704004 02450a80
buffer_store_dword v15, off, s[20:23], s2 offset:16 glc slc             ; 02c0: e0704010 02450f80
buffer_store_dword v16, off, s[20:23], s2 offset:28 glc slc             ; 02c8: e070401c 02451080
buffer_store_dword v9, off, s[20:23], s2 offset:40 glc slc              ; 02d0: e0704028 02450980
buffer_store_dword v3, off, s[20:23], s2 offset:52 glc slc              ; 02d8: e0704034 02450380
buffer_store_dword v2, off, s[20:23], s2 offset:64 glc slc              ; 02e0: e0704040 02450280
buffer_store_dword v0, off, s[20:23], s2 offset:76 glc slc              ; 02e8: e070404c 02450080
buffer_store_dword v11, off, s[20:23], s2 offset:88 glc slc             ; 02f0: e0704058 02450b80
buffer_store_dword v1, off, s[20:23], s2 offset:100 glc slc             ; 02f8: e0704064 02450180
s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0)                                ; 0300: bf900022
v_fmac_f32_e32 v12, s3, v5                                              ; 0304: 56180a03
v_fmac_f32_e32 v13, s3, v6                                              ; 0308: 561a0c03
v_fmac_f32_e32 v14, s3, v7                                              ; 030c: 561c0e03
v_fmac_f32_e32 v12, s0, v0                                              ; 0310: 56180000
v_fmac_f32_e32 v13, s0, v11                                             ; 0314: 561a1600
v_fmac_f32_e32 v14, s0, v1                                              ; 0318: 561c0200
v_fma_f32 v2, s12, v14, s8                                              ; 031c: d54b0002 00221c0c
v_fma_f32 v10, s13, v14, s9                                             ; 0324: d54b000a 00261c0d
v_fma_f32 v4, s14, v14, s10                                             ; 032c: d54b0004 002a1c0e
v_fma_f32 v5, s15, v14, s11                                             ; 0334: d54b0005 002e1c0f
v_fmac_f32_e32 v2, s16, v13                                             ; 033c: 56041a10
v_fmac_f32_e32 v10, s17, v13                                            ; 0340: 56141a11
v_fmac_f32_e32 v4, s18, v13                                             ; 0344: 56081a12
v_fmac_f32_e32 v5, s19, v13                                             ; 0348: 560a1a13
v_fmac_f32_e32 v2, s4, v12                                              ; 034c: 56041804
v_fmac_f32_e32 v10, s5, v12                                             ; 0350: 56141805
v_fmac_f32_e32 v4, s6, v12                                              ; 0354: 56081806
v_fmac_f32_e32 v5, s7, v12                                              ; 0358: 560a1807
buffer_store_dword v2, off, s[20:23], s2 offset:8 glc slc               ; 035c: e0704008 02450280
buffer_store_dword v10, off, s[20:23], s2 offset:20 glc slc             ; 0364: e0704014 02450a80
buffer_store_dword v4, off, s[20:23], s2 offset:32 glc slc              ; 036c: e0704020 02450480
buffer_store_dword v5, off, s[20:23], s2 offset:44 glc slc              ; 0374: e070402c 02450580
buffer_store_dword v3, off, s[20:23], s2 offset:56 glc slc              ; 037c: e0704038 02450380
buffer_store_dword v3, off, s[20:23], s2 offset:68 glc slc              ; 0384: e0704044 02450380
buffer_store_dword v0, off, s[20:23], s2 offset:80 glc slc              ; 038c: e0704050 02450080
buffer_store_dword v11, off, s[20:23], s2 offset:92 glc slc             ; 0394: e070405c 02450b80
buffer_store_dword v1, off, s[20:23], s2 offset:104 glc slc             ; 039c: e0704068 02450180
s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0)                                ; 03a4: bf900022
s_waitcnt_vscnt null, 0x0                                               ; 03a8: bbfd0000
s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP)                               ; 03ac: bf900003
s_endpgm                                                                ; 03b0: bf810000
