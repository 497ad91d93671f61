s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[0:1], s3, 0                                                 ; 0004: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[0:1]                                          ; 000c: 85fe00c1
s_cbranch_execz 38                                                      ; 0010: bf880026
s_mov_b32 s0, s9                                                        ; 0014: be800309
s_movk_i32 s9, 0x8000                                                   ; 0018: b0098000
s_load_dwordx4 s[4:7], s[8:9], null                                     ; 001c: f4080104 fa000000
v_add_nc_u32_e32 v1, s0, v5                                             ; 0024: 4a020a00
v_cvt_f32_i32_e32 v4, v1                                                ; 0028: 7e080b01
s_waitcnt lgkmcnt(0)                                                    ; 002c: bf8cc07f
buffer_load_dwordx2 v[6:7], v1, s[4:7], 0 idxen                         ; 0030: e0342000 80010601
v_mul_f32_e32 v1, 0x3e300000, v4                                        ; 0038: 100208ff 3e300000
v_add_nc_u32_e32 v4, s10, v8                                            ; 0040: 4a08100a
v_cvt_f32_i32_e32 v4, v4                                                ; 0044: 7e080b04
v_mul_f32_e32 v5, 0x3ec00000, v4                                        ; 0048: 100a08ff 3ec00000
v_fract_f32_e32 v8, v1                                                  ; 0050: 7e104101
v_fract_f32_e32 v9, v5                                                  ; 0054: 7e124105
v_fma_f32 v1, 0x3e800000, -v4, 1.0                                      ; 0058: d54b0001 43ca08ff 3e800000
v_mbcnt_lo_u32_b32 v4, -1, 0                                            ; 0064: d7650004 000100c1
v_mbcnt_hi_u32_b32 v4, -1, v4                                           ; 006c: d7660004 000208c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0074: 9380ff03 00040018
v_lshl_add_u32 v4, s0, 6, v4                                            ; 007c: d7460004 04110c00
v_lshlrev_b32_e32 v4, 5, v4                                             ; 0084: 34080885
ds_write_b64 v4, v[8:9] offset:16                                       ; 0088: d9340010 00000804
s_waitcnt vmcnt(0)                                                      ; 0090: bf8c3f70
v_mul_f32_e32 v8, v6, v1                                                ; 0094: 10100306
v_mul_f32_e32 v9, v7, v1                                                ; 0098: 10120307
v_mov_b32_e32 v10, 0                                                    ; 009c: 7e140280
v_mov_b32_e32 v11, 1.0                                                  ; 00a0: 7e1602f2
ds_write_b128 v4, v[8:11]                                               ; 00a4: db7c0000 00000804
s_waitcnt lgkmcnt(0)                                                    ; 00ac: bf8cc07f
s_barrier                                                               ; 00b0: bf8a0000
s_lshr_b32 s0, s3, 8                                                    ; 00b4: 90008803
s_bfm_b64 s[4:5], s0, 0                                                 ; 00b8: 92848000
s_bitcmp1_b32 s0, 6                                                     ; 00bc: bf0d8600
s_cselect_b64 exec, -1, s[4:5]                                          ; 00c0: 85fe04c1
s_cbranch_execz 127                                                     ; 00c4: bf88007f
v_and_b32_e64 v1, 0x7f, v3                                              ; 00c8: d51b0001 000206ff 0000007f
v_cvt_f32_i32_e32 v1, v1                                                ; 00d4: 7e020b01
s_mov_b32 s0, 0x3e99999a                                                ; 00d8: be8003ff 3e99999a
v_fma_f32 v3, 0x3d4ccccd, -v1, s0                                       ; 00e0: d54b0003 400202ff 3d4ccccd
s_mov_b32 s0, 0x3e4ccccd                                                ; 00ec: be8003ff 3e4ccccd
v_fma_f32 v4, 0x3cf5c28f, -v1, s0                                       ; 00f4: d54b0004 400202ff 3cf5c28f
v_lshlrev_b32_sdwa v5, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 0100: 340a00f9 04860682
ds_read_b128 v[8:11], v5                                                ; 0108: dbfc0000 08000005
s_waitcnt lgkmcnt(0)                                                    ; 0110: bf8cc07f
v_add_f32_e32 v3, v8, v3                                                ; 0114: 06060708
v_add_f32_e32 v4, v9, v4                                                ; 0118: 06080909
v_mul_f32_e32 v1, 0x3e800000, v1                                        ; 011c: 100202ff 3e800000
v_cvt_f32_i32_e32 v2, v2                                                ; 0124: 7e040b02
v_mul_f32_e32 v2, 0x3d800000, v2                                        ; 0128: 100404ff 3d800000
v_sub_f32_e32 v5, 0x3f333333, v8                                        ; 0130: 080a10ff 3f333333
v_fma_f32 v5, 0x3ecccccd, -v9, v5                                       ; 0138: d54b0005 441612ff 3ecccccd
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 0144: 340000f9 05860682
ds_read_b64 v[6:7], v0 offset:16                                        ; 014c: d9d80010 06000000
v_mbcnt_lo_u32_b32 v12, -1, 0                                           ; 0154: d765000c 000100c1
v_mbcnt_hi_u32_b32 v12, -1, v12                                         ; 015c: d766000c 000218c1
s_bfe_u32 s0, s3, 0x40018                                               ; 0164: 9380ff03 00040018
v_lshl_add_u32 v12, s0, 6, v12                                          ; 016c: d746000c 04310c00
v_mul_u32_u24_e32 v12, 0x9c, v12                                        ; 0174: 161818ff 0000009c
v_add_nc_u32_e32 v13, 0x440, v12                                        ; 017c: 4a1a18ff 00000440
ds_write2_b32 v13, v8, v9 offset1:1                                     ; 0184: d8380100 0009080d
ds_write2_b32 v13, v10, v11 offset0:2 offset1:3                         ; 018c: d8380302 000b0a0d
ds_write_b32 v12, v5 offset:1104                                        ; 0194: d8340450 0000050c
v_add_nc_u32_e32 v5, 0x460, v12                                         ; 019c: 4a0a18ff 00000460
s_waitcnt lgkmcnt(3)                                                    ; 01a4: bf8cc37f
ds_write2_b32 v5, v6, v7 offset1:1                                      ; 01a8: d8380100 00070605
ds_write2_b32 v5, v1, v2 offset0:2 offset1:3                            ; 01b0: d8380302 00020105
v_mov_b32_e32 v5, 4                                                     ; 01b8: 7e0a0284
ds_write_b8 v12, v5 offset:1136                                         ; 01bc: d8780470 0000050c
ds_read_b128 v[16:19], v0                                               ; 01c4: dbfc0000 10000000
s_waitcnt lgkmcnt(0)                                                    ; 01cc: bf8cc07f
v_sub_f32_e32 v0, 0x3f333333, v16                                       ; 01d0: 080020ff 3f333333
v_fma_f32 v0, 0x3ecccccd, -v17, v0                                      ; 01d8: d54b0000 440222ff 3ecccccd
v_add_nc_u32_e32 v5, 0x474, v12                                         ; 01e4: 4a0a18ff 00000474
ds_write2_b32 v5, v16, v17 offset1:1                                    ; 01ec: d8380100 00111005
ds_write2_b32 v5, v18, v19 offset0:2 offset1:3                          ; 01f4: d8380302 00131205
ds_write_b32 v12, v0 offset:1156                                        ; 01fc: d8340484 0000000c
v_add_nc_u32_e32 v0, 0x494, v12                                         ; 0204: 4a0018ff 00000494
ds_write2_b32 v0, v6, v7 offset1:1                                      ; 020c: d8380100 00070600
ds_write2_b32 v0, v1, v2 offset0:2 offset1:3                            ; 0214: d8380302 00020100
v_mov_b32_e32 v0, 6                                                     ; 021c: 7e000286
ds_write_b8 v12, v0 offset:1188                                         ; 0220: d87804a4 0000000c
v_sub_f32_e32 v0, 0x3f333333, v3                                        ; 0228: 080006ff 3f333333
v_fma_f32 v0, 0x3ecccccd, -v4, v0                                       ; 0230: d54b0000 440208ff 3ecccccd
v_add_nc_u32_e32 v5, 0x4a8, v12                                         ; 023c: 4a0a18ff 000004a8
ds_write2_b32 v5, v3, v4 offset1:1                                      ; 0244: d8380100 00040305
ds_write2_b32 v5, v10, v11 offset0:2 offset1:3                          ; 024c: d8380302 000b0a05
ds_write_b32 v12, v0 offset:1208                                        ; 0254: d83404b8 0000000c
v_add_nc_u32_e32 v0, 0x4c8, v12                                         ; 025c: 4a0018ff 000004c8
ds_write2_b32 v0, v6, v7 offset1:1                                      ; 0264: d8380100 00070600
ds_write2_b32 v0, v1, v2 offset0:2 offset1:3                            ; 026c: d8380302 00020100
v_mov_b32_e32 v0, 5                                                     ; 0274: 7e000285
ds_write_b8 v12, v0 offset:1240                                         ; 0278: d87804d8 0000000c
s_and_b32 s0, s11, 1                                                    ; 0280: 8700810b
s_cmp_lg_u32 src_scc, 0                                                 ; 0284: bf0780fd
s_cbranch_scc0 14                                                       ; 0288: bf84000e
s_mov_b32 s0, src_scc                                                   ; 028c: be8003fd
s_and_b64 s[4:5], -1, exec                                              ; 0290: 87847ec1
s_bcnt1_i32_b64 s1, s[4:5]                                              ; 0294: be811004
s_ff1_i32_b64 s4, exec                                                  ; 0298: be84147e
s_lshl_b64 s[4:5], 1, s4                                                ; 029c: 8f840481
s_and_saveexec_b64 s[4:5], s[4:5]                                       ; 02a0: be842404
s_cbranch_execz 7                                                       ; 02a4: bf880007
s_cmp_lg_i32 s0, 0                                                      ; 02a8: bf018000
s_cbranch_scc0 5                                                        ; 02ac: bf840005
s_movk_i32 m0, 0x100                                                    ; 02b0: b07c0100
v_mov_b32_e32 v0, s1                                                    ; 02b4: 7e000201
v_mov_b32_e32 v1, 16                                                    ; 02b8: 7e020290
ds_add_u32 v1, v0 gds                                                   ; 02bc: d8020000 00000001
s_waitcnt expcnt(0)                                                     ; 02c4: bf8cff0f
s_mov_b64 exec, -1                                                      ; 02c8: befe04c1
s_waitcnt lgkmcnt(0)                                                    ; 02cc: bf8cc07f
s_barrier                                                               ; 02d0: bf8a0000
v_mbcnt_lo_u32_b32 v0, -1, 0                                            ; 02d4: d7650000 000100c1
v_mbcnt_hi_u32_b32 v0, -1, v0                                           ; 02dc: d7660000 000200c1
s_bfe_u32 s0, s3, 0x40018                                               ; 02e4: 9380ff03 00040018
v_lshl_add_u32 v0, s0, 6, v0                                            ; 02ec: d7460000 04010c00
s_bfe_u32 s1, s2, 0x9000c                                               ; 02f4: 9381ff02 0009000c
v_mul_u32_u24_e32 v1, 52, v0                                            ; 02fc: 160200b4
s_cmp_eq_i32 s0, 0                                                      ; 0300: bf008000
s_cbranch_scc0 3                                                        ; 0304: bf840003
s_lshl_b32 s0, s1, 12                                                   ; 0308: 8f008c01
s_or_b32 m0, s0, s1                                                     ; 030c: 887c0100
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0310: bf900009
v_cmpx_gt_i32_e32 s1, v0                                                ; 0314: 7d280001
s_mov_b64 vcc, exec                                                     ; 0318: beea047e
s_cbranch_execz 2                                                       ; 031c: bf880002
ds_read_u8 v2, v1 offset:1136                                           ; 0320: d8e80470 02000001
s_andn2_b64 exec, -1, exec                                              ; 0328: 8afe7ec1
v_mov_b32_e32 v2, 0                                                     ; 032c: 7e040280
s_mov_b64 exec, vcc                                                     ; 0330: befe046a
s_cbranch_execz 17                                                      ; 0334: bf880011
v_add_nc_u32_e32 v3, -2, v0                                             ; 0338: 4a0600c2
s_waitcnt lgkmcnt(0)                                                    ; 033c: bf8cc07f
v_bfe_u32 v4, v2, 1, 1                                                  ; 0340: d5480004 02050302
v_sub_nc_u32_e32 v5, v0, v4                                             ; 0348: 4c0a0900
v_add_lshl_u32 v0, v0, v4, 10                                           ; 034c: d7470000 022a0900
v_add_nc_u32_e32 v0, 0xfffffc00, v0                                     ; 0354: 4a0000ff fffffc00
v_lshlrev_b32_e32 v4, 20, v5                                            ; 035c: 34080a94
v_or3_b32 v0, v4, v3, v0                                                ; 0360: d7720000 04020704
v_not_b32_e32 v2, v2                                                    ; 0368: 7e046f02
v_lshl_or_b32 v0, v2, 31, v0                                            ; 036c: d76f0000 04013f02
exp prim v0, off, off, off done                                         ; 0374: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 037c: bf8cff0f
s_mov_b64 exec, vcc                                                     ; 0380: befe046a
s_cbranch_execz 21                                                      ; 0384: bf880015
v_add_nc_u32_e32 v0, 0x3fc, v1                                          ; 0388: 4a0002ff 000003fc
ds_read2_b32 v[2:3], v0 offset0:17 offset1:18                           ; 0390: d8dc1211 02000000
ds_read2_b32 v[4:5], v0 offset0:19 offset1:20                           ; 0398: d8dc1413 04000000
s_waitcnt lgkmcnt(0)                                                    ; 03a0: bf8cc07f
exp pos0 v2, v3, v4, v5                                                 ; 03a4: f80000cf 05040302
ds_read_b32 v1, v1 offset:1104                                          ; 03ac: d8d80450 01000001
s_waitcnt lgkmcnt(0)                                                    ; 03b4: bf8cc07f
exp pos1 v1, off, off, off done                                         ; 03b8: f80008d1 80808001
ds_read2_b32 v[6:7], v0 offset0:25 offset1:26                           ; 03c0: d8dc1a19 06000000
ds_read2_b32 v[8:9], v0 offset0:27 offset1:28                           ; 03c8: d8dc1c1b 08000000
s_waitcnt lgkmcnt(0)                                                    ; 03d0: bf8cc07f
exp param0 v6, v7, v8, v9                                               ; 03d4: f800020f 09080706
s_endpgm                                                                ; 03dc: bf810000
