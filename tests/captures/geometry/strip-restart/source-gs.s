s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[0:1], s3, 0                                                 ; 0004: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[0:1]                                          ; 000c: 85fe00c1
s_cbranch_execz 38                                                      ; 0010: bf880026
s_mov_b32 s0, s9                                                        ; 0014: be800309
s_movk_i32 s9, 0x8000                                                   ; 0018: b0098000
s_load_dwordx4 s[4:7], s[8:9], null                                     ; 001c: f4080104 fa000000
v_add_nc_u32_e32 v3, s0, v5                                             ; 0024: 4a060a00
v_cvt_f32_i32_e32 v4, v3                                                ; 0028: 7e080b03
s_waitcnt lgkmcnt(0)                                                    ; 002c: bf8cc07f
buffer_load_dwordx2 v[6:7], v3, s[4:7], 0 idxen                         ; 0030: e0342000 80010603
v_mul_f32_e32 v3, 0x3e300000, v4                                        ; 0038: 100608ff 3e300000
v_add_nc_u32_e32 v4, s10, v8                                            ; 0040: 4a08100a
v_cvt_f32_i32_e32 v4, v4                                                ; 0044: 7e080b04
v_mul_f32_e32 v5, 0x3ec00000, v4                                        ; 0048: 100a08ff 3ec00000
v_fract_f32_e32 v8, v3                                                  ; 0050: 7e104103
v_fract_f32_e32 v9, v5                                                  ; 0054: 7e124105
v_fma_f32 v3, 0x3e800000, -v4, 1.0                                      ; 0058: d54b0003 43ca08ff 3e800000
v_mbcnt_lo_u32_b32 v4, -1, 0                                            ; 0064: d7650004 000100c1
v_mbcnt_hi_u32_b32 v4, -1, v4                                           ; 006c: d7660004 000208c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0074: 9380ff03 00040018
v_lshl_add_u32 v4, s0, 6, v4                                            ; 007c: d7460004 04110c00
v_lshlrev_b32_e32 v4, 5, v4                                             ; 0084: 34080885
ds_write_b64 v4, v[8:9] offset:16                                       ; 0088: d9340010 00000804
s_waitcnt vmcnt(0)                                                      ; 0090: bf8c3f70
v_mul_f32_e32 v8, v6, v3                                                ; 0094: 10100706
v_mul_f32_e32 v9, v7, v3                                                ; 0098: 10120707
v_mov_b32_e32 v10, 0                                                    ; 009c: 7e140280
v_mov_b32_e32 v11, 1.0                                                  ; 00a0: 7e1602f2
ds_write_b128 v4, v[8:11]                                               ; 00a4: db7c0000 00000804
s_waitcnt lgkmcnt(0)                                                    ; 00ac: bf8cc07f
s_barrier                                                               ; 00b0: bf8a0000
s_lshr_b32 s0, s3, 8                                                    ; 00b4: 90008803
s_bfm_b64 s[4:5], s0, 0                                                 ; 00b8: 92848000
s_bitcmp1_b32 s0, 6                                                     ; 00bc: bf0d8600
s_cselect_b64 exec, -1, s[4:5]                                          ; 00c0: 85fe04c1
s_cbranch_execz 94                                                      ; 00c4: bf88005e
v_cvt_f32_i32_e32 v2, v2                                                ; 00c8: 7e040b02
v_mul_f32_e32 v2, 0x3b808081, v2                                        ; 00cc: 100404ff 3b808081
v_lshlrev_b32_sdwa v3, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00d4: 340600f9 04860682
ds_read_b64 v[4:5], v3 offset:16                                        ; 00dc: d9d80010 04000003
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 00e4: 340000f9 05860682
ds_read_b32 v6, v0 offset:16                                            ; 00ec: d8d80010 06000000
ds_read_b128 v[8:11], v3                                                ; 00f4: dbfc0000 08000003
v_mbcnt_lo_u32_b32 v3, -1, 0                                            ; 00fc: d7650003 000100c1
v_mbcnt_hi_u32_b32 v3, -1, v3                                           ; 0104: d7660003 000206c1
s_bfe_u32 s0, s3, 0x40018                                               ; 010c: 9380ff03 00040018
v_lshl_add_u32 v3, s0, 6, v3                                            ; 0114: d7460003 040d0c00
v_mul_u32_u24_e32 v3, 0x6c, v3                                          ; 011c: 160606ff 0000006c
v_add_nc_u32_e32 v7, 0x1000, v3                                         ; 0124: 4a0e06ff 00001000
s_waitcnt lgkmcnt(0)                                                    ; 012c: bf8cc07f
ds_write2_b32 v7, v8, v9 offset1:1                                      ; 0130: d8380100 00090807
ds_write2_b32 v7, v10, v11 offset0:2 offset1:3                          ; 0138: d8380302 000b0a07
v_add_nc_u32_e32 v7, 0x1010, v3                                         ; 0140: 4a0e06ff 00001010
ds_write2_b32 v7, v4, v5 offset1:1                                      ; 0148: d8380100 00050407
ds_write2_b32 v7, v6, v2 offset0:2 offset1:3                            ; 0150: d8380302 00020607
v_mov_b32_e32 v7, 4                                                     ; 0158: 7e0e0284
ds_write_b8 v3, v7 offset:4128                                          ; 015c: d8781020 00000703
ds_read_b128 v[8:11], v0                                                ; 0164: dbfc0000 08000000
v_add_nc_u32_e32 v0, 0x1024, v3                                         ; 016c: 4a0006ff 00001024
s_waitcnt lgkmcnt(0)                                                    ; 0174: bf8cc07f
ds_write2_b32 v0, v8, v9 offset1:1                                      ; 0178: d8380100 00090800
ds_write2_b32 v0, v10, v11 offset0:2 offset1:3                          ; 0180: d8380302 000b0a00
v_add_nc_u32_e32 v0, 0x1034, v3                                         ; 0188: 4a0006ff 00001034
ds_write2_b32 v0, v4, v5 offset1:1                                      ; 0190: d8380100 00050400
ds_write2_b32 v0, v6, v2 offset0:2 offset1:3                            ; 0198: d8380302 00020600
v_mov_b32_e32 v0, 6                                                     ; 01a0: 7e000286
ds_write_b8 v3, v0 offset:4164                                          ; 01a4: d8781044 00000003
v_lshlrev_b32_sdwa v0, 2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 01ac: 340002f9 04860682
ds_read_b128 v[8:11], v0                                                ; 01b4: dbfc0000 08000000
v_add_nc_u32_e32 v7, 0x1048, v3                                         ; 01bc: 4a0e06ff 00001048
s_waitcnt lgkmcnt(0)                                                    ; 01c4: bf8cc07f
ds_write2_b32 v7, v8, v9 offset1:1                                      ; 01c8: d8380100 00090807
ds_write2_b32 v7, v10, v11 offset0:2 offset1:3                          ; 01d0: d8380302 000b0a07
v_add_nc_u32_e32 v0, 0x1058, v3                                         ; 01d8: 4a0006ff 00001058
ds_write2_b32 v0, v4, v5 offset1:1                                      ; 01e0: d8380100 00050400
ds_write2_b32 v0, v6, v2 offset0:2 offset1:3                            ; 01e8: d8380302 00020600
v_mov_b32_e32 v2, 5                                                     ; 01f0: 7e040285
ds_write_b8 v3, v2 offset:4200                                          ; 01f4: d8781068 00000203
s_and_b32 s0, s11, 1                                                    ; 01fc: 8700810b
s_cmp_lg_u32 src_scc, 0                                                 ; 0200: bf0780fd
s_cbranch_scc0 14                                                       ; 0204: bf84000e
s_mov_b32 s0, src_scc                                                   ; 0208: be8003fd
s_and_b64 s[4:5], -1, exec                                              ; 020c: 87847ec1
s_bcnt1_i32_b64 s1, s[4:5]                                              ; 0210: be811004
s_ff1_i32_b64 s4, exec                                                  ; 0214: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 0218: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 021c: be842404
s_cbranch_execz 7                                                       ; 0220: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 0224: bf018000
s_cbranch_scc0 5                                                        ; 0228: bf840005
s_movk_i32 m0, 0x100                                                    ; 022c: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 0230: 7e000201
v_mov_b32_e32 v1, 16                                                    ; 0234: 7e020290
ds_add_u32 v1, v0 gds                                                   ; 0238: d8020000 00000001
s_waitcnt expcnt(0)                                                     ; 0240: bf8cff0f
s_mov_b64 exec, -1                                                      ; 0244: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 0248: bf8cc07f
s_barrier                                                               ; 024c: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 0250: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 0258: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0260: 9380ff03 00040018
v_lshl_add_u32 v0, s0, 6, v0                                            ; 0268: d7460000 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 0270: 9381ff02 0009000c
v_mul_u32_u24_e32 v1, 36, v0                                            ; 0278: 160200a4
s_cmp_eq_i32 s0, 0                                                      ; 027c: bf008000
s_cbranch_scc0 3                                                        ; 0280: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 0284: 8f008c01
s_or_b32 m0, s0, s1                                                     ; 0288: 887c0100
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 028c: bf900009
v_cmpx_gt_i32_e32 s1, v0                                                ; 0290: 7d280001
s_mov_b64 vcc, exec                                                     ; 0294: beea047e
s_cbranch_execz 2                                                       ; 0298: bf880002
ds_read_u8 v2, v1 offset:4128                                           ; 029c: d8e81020 02000001
s_andn2_b64 exec, -1, exec                                              ; 02a4: 8afe7ec1
v_mov_b32_e32 v2, 0                                                     ; 02a8: 7e040280
s_mov_b64 exec, vcc                                                     ; 02ac: befe046a
s_cbranch_execz 17                                                      ; 02b0: bf880011
v_add_nc_u32_e32 v3, -2, v0                                             ; 02b4: 4a0600c2
s_waitcnt lgkmcnt(0)                                                    ; 02b8: bf8cc07f
v_bfe_u32 v4, v2, 1, 1                                                  ; 02bc: d5480004 02050302
v_sub_nc_u32_e32 v5, v0, v4                                             ; 02c4: 4c0a0900
v_add_lshl_u32 v0, v0, v4, 10                                           ; 02c8: d7470000 022a0900
v_add_nc_u32_e32 v0, 0xfffffc00, v0                                     ; 02d0: 4a0000ff fffffc00
v_lshlrev_b32_e32 v4, 20, v5                                            ; 02d8: 34080a94
v_or3_b32 v0, v4, v3, v0                                                ; 02dc: d7720000 04020704
v_not_b32_e32 v2, v2                                                    ; 02e4: 7e046f02
v_lshl_or_b32 v0, v2, 31, v0                                            ; 02e8: d76f0000 04013f02
exp prim v0, off, off, off done                                         ; 02f0: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 02f8: bf8cff0f
s_mov_b64 exec, vcc                                                     ; 02fc: befe046a
s_cbranch_execz 16                                                      ; 0300: bf880010
v_add_nc_u32_e32 v0, 0xff0, v1                                          ; 0304: 4a0002ff 00000ff0
ds_read2_b32 v[2:3], v0 offset0:4 offset1:5                             ; 030c: d8dc0504 02000000
ds_read2_b32 v[4:5], v0 offset0:6 offset1:7                             ; 0314: d8dc0706 04000000
s_waitcnt lgkmcnt(0)                                                    ; 031c: bf8cc07f
exp pos0 v2, v3, v4, v5 done                                            ; 0320: f80008cf 05040302
ds_read2_b32 v[6:7], v0 offset0:8 offset1:9                             ; 0328: d8dc0908 06000000
ds_read2_b32 v[0:1], v0 offset0:10 offset1:11                           ; 0330: d8dc0b0a 00000000
s_waitcnt lgkmcnt(0)                                                    ; 0338: bf8cc07f
exp param0 v6, v7, v0, v1                                               ; 033c: f800020f 01000706
s_endpgm                                                                ; 0344: bf810000
