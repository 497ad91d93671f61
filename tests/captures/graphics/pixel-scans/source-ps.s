s_movk_i32 s3, 0x8000                                                   ; 0000: b0038000
s_load_dwordx4 s[0:3], s[2:3], null                                     ; 0004: f4080001 fa000000
v_cvt_u32_f32_e32 v2, v2                                                ; 000c: 7e040f02
v_cvt_u32_f32_e32 v0, v3                                                ; 0010: 7e000f03
v_lshl_add_u32 v1, v2, 1, v2                                            ; 0014: d7460001 04090302
v_mul_lo_u32 v0, 7, v0                                                  ; 001c: d5690000 00020087
v_add_nc_u32_e32 v0, v1, v0                                             ; 0024: 4a000101
v_and_b32_e32 v0, 63, v0                                                ; 0028: 360000bf
v_lshlrev_b32_e32 v0, 2, v0                                             ; 002c: 34000082
s_waitcnt lgkmcnt(0)                                                    ; 0030: bf8cc07f
buffer_load_dword v0, v0, s[0:3], 0 offen                               ; 0034: e0301000 80000000
s_waitcnt vmcnt(0)                                                      ; 003c: bf8c3f70
v_and_b32_e32 v1, 3, v0                                                 ; 0040: 36020083
v_cmp_ne_i32_e32 vcc, 0, v1                                             ; 0044: 7d0a0280
s_and_saveexec_b64 s[4:5], vcc                                          ; 0048: be84246a
s_cbranch_execz 202                                                     ; 004c: bf8800ca
v_and_b32_e32 v3, 4, v0                                                 ; 0050: 36060084
v_cmp_ne_i32_e32 vcc, 0, v3                                             ; 0054: 7d0a0680
s_and_b64 s[6:7], vcc, exec                                             ; 0058: 87867e6a
v_cndmask_b32_e64 v3, 0, 1, vcc                                         ; 005c: d5010003 01a90280
s_or_saveexec_b64 s[10:11], -1                                          ; 0064: be8a25c1
v_cndmask_b32_e64 v1, 0, v3, s[10:11]                                   ; 0068: d5010001 002a0680
v_add_nc_u32_dpp v1, v1, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 0070: 4a0202fa ff04b101
v_add_nc_u32_dpp v1, v1, v1 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 0078: 4a0202fa ff044e01
v_add_nc_u32_dpp v1, v1, v1 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 0080: 4a0202fa ff054101
v_add_nc_u32_dpp v1, v1, v1 row_mirror row_mask:0xf bank_mask:0xf fi:1  ; 0088: 4a0202fa ff054001
v_permlanex16_b32 v2, v1, 0, 0                                          ; 0090: d7780002 02010101
v_add_nc_u32_e32 v1, v1, v2                                             ; 0098: 4a020501
v_readlane_b32 s8, v1, 0                                                ; 009c: d7600008 00010101
v_add_nc_u32_e32 v1, s8, v1                                             ; 00a4: 4a020208
s_mov_b64 exec, s[10:11]                                                ; 00a8: befe040a
v_readlane_b32 s8, v1, 63                                               ; 00ac: d7600008 00017f01
s_bcnt1_i32_b64 s9, s[6:7]                                              ; 00b4: be891006
s_or_saveexec_b64 s[10:11], -1                                          ; 00b8: be8a25c1
v_cndmask_b32_e64 v1, 0, v3, s[10:11]                                   ; 00bc: d5010001 002a0680
v_add_nc_u32_dpp v1, v1, v1 row_shr:1 row_mask:0xf bank_mask:0xf fi:1   ; 00c4: 4a0202fa ff051101
v_add_nc_u32_dpp v1, v1, v1 row_shr:2 row_mask:0xf bank_mask:0xf fi:1   ; 00cc: 4a0202fa ff051201
v_add_nc_u32_dpp v1, v1, v1 row_shr:4 row_mask:0xf bank_mask:0xf fi:1   ; 00d4: 4a0202fa ff051401
v_add_nc_u32_dpp v1, v1, v1 row_shr:8 row_mask:0xf bank_mask:0xf fi:1   ; 00dc: 4a0202fa ff051801
s_bfm_b32 exec_lo, 16, 16                                               ; 00e4: 927e9090
s_bfm_b32 exec_hi, 16, 16                                               ; 00e8: 927f9090
v_permlanex16_b32 v2, v1, -1, -1 op_sel:[1,0]                           ; 00ec: d7780802 03058301
v_add_nc_u32_e32 v1, v1, v2                                             ; 00f4: 4a020501
s_bfm_b64 exec, 32, 32                                                  ; 00f8: 92fea0a0
v_readlane_b32 s12, v1, 31                                              ; 00fc: d760000c 00013f01
v_add_nc_u32_e32 v1, s12, v1                                            ; 0104: 4a02020c
s_mov_b64 exec, s[10:11]                                                ; 0108: befe040a
v_mov_b32_e32 v4, v1                                                    ; 010c: 7e080301
v_mbcnt_lo_u32_b32 v5, -1, 0                                            ; 0110: d7650005 000100c1
v_mbcnt_hi_u32_b32 v5, -1, v5                                           ; 0118: d7660005 00020ac1
s_mov_b64 s[10:11], -2                                                  ; 0120: be8a04c2
v_lshlrev_b64 v[6:7], v5, s[10:11]                                      ; 0124: d6ff0006 00001505
v_not_b32_e32 v6, v6                                                    ; 012c: 7e0c6f06
v_not_b32_e32 v7, v7                                                    ; 0130: 7e0e6f07
v_and_b32_e32 v6, s6, v6                                                ; 0134: 360c0c06
v_and_b32_e32 v7, s7, v7                                                ; 0138: 360e0e07
v_bcnt_u32_b32 v6, v6, 0                                                ; 013c: d7640006 00010106
v_bcnt_u32_b32 v6, v7, v6                                               ; 0144: d7640006 00020d07
s_cmp_eq_i32 s8, s9                                                     ; 014c: bf000908
s_mov_b32 s8, src_scc                                                   ; 0150: be8803fd
s_or_b32 s9, src_scc, 2                                                 ; 0154: 880982fd
v_cmp_eq_i32_e32 vcc, v4, v6                                            ; 0158: 7d040d04
v_mov_b32_e32 v4, s9                                                    ; 015c: 7e080209
v_cndmask_b32_e32 v4, s8, v4, vcc                                       ; 0160: 02080808
s_or_saveexec_b64 s[8:9], -1                                            ; 0164: be8825c1
v_cndmask_b32_e64 v1, 0, v3, s[8:9]                                     ; 0168: d5010001 00220680
v_mov_b32_dpp v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0170: 7e0402fa ff0d1101
s_mov_b32 exec_lo, 0x10000                                              ; 0178: befe03ff 00010000
s_mov_b32 exec_hi, 0x10000                                              ; 0180: beff03ff 00010000
v_permlanex16_b32 v2, v1, -1, -1 op_sel:[1,0]                           ; 0188: d7780802 03058301
s_mov_b64 exec, -1                                                      ; 0190: befe04c1
v_readlane_b32 s10, v1, 31                                              ; 0194: d760000a 00013f01
v_writelane_b32 v2, s10, 32                                             ; 019c: d7610002 0001400a
v_add_nc_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf fi:1   ; 01a4: 4a0404fa ff051102
v_add_nc_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xf fi:1   ; 01ac: 4a0404fa ff051202
v_add_nc_u32_dpp v2, v2, v2 row_shr:4 row_mask:0xf bank_mask:0xf fi:1   ; 01b4: 4a0404fa ff051402
v_add_nc_u32_dpp v2, v2, v2 row_shr:8 row_mask:0xf bank_mask:0xf fi:1   ; 01bc: 4a0404fa ff051802
s_bfm_b32 exec_lo, 16, 16                                               ; 01c4: 927e9090
s_bfm_b32 exec_hi, 16, 16                                               ; 01c8: 927f9090
v_permlanex16_b32 v1, v2, -1, -1 op_sel:[1,0]                           ; 01cc: d7780801 03058302
v_add_nc_u32_e32 v2, v2, v1                                             ; 01d4: 4a040302
s_bfm_b64 exec, 32, 32                                                  ; 01d8: 92fea0a0
v_readlane_b32 s10, v2, 31                                              ; 01dc: d760000a 00013f02
v_add_nc_u32_e32 v2, s10, v2                                            ; 01e4: 4a04040a
s_mov_b64 exec, s[8:9]                                                  ; 01e8: befe0408
v_mov_b32_e32 v3, v2                                                    ; 01ec: 7e060302
s_mov_b64 s[8:9], -1                                                    ; 01f0: be8804c1
v_lshlrev_b64 v[6:7], v5, s[8:9]                                        ; 01f4: d6ff0006 00001105
v_not_b32_e32 v5, v6                                                    ; 01fc: 7e0a6f06
v_not_b32_e32 v6, v7                                                    ; 0200: 7e0c6f07
v_and_b32_e32 v5, s6, v5                                                ; 0204: 360a0a06
v_and_b32_e32 v6, s7, v6                                                ; 0208: 360c0c07
v_bcnt_u32_b32 v5, v5, 0                                                ; 020c: d7640005 00010105
v_bcnt_u32_b32 v5, v6, v5                                               ; 0214: d7640005 00020b06
v_or_b32_e32 v6, 4, v4                                                  ; 021c: 380c0884
v_cmp_eq_i32_e32 vcc, v3, v5                                            ; 0220: 7d040b03
v_cndmask_b32_e32 v3, v4, v6, vcc                                       ; 0224: 02060d04
s_or_saveexec_b64 s[8:9], -1                                            ; 0228: be8825c1
v_cndmask_b32_e64 v1, 0, v0, s[8:9]                                     ; 022c: d5010001 00220080
v_max_u32_dpp v1, v1, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 0234: 280202fa ff04b101
v_max_u32_dpp v1, v1, v1 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 023c: 280202fa ff044e01
v_max_u32_dpp v1, v1, v1 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 0244: 280202fa ff054101
v_max_u32_dpp v1, v1, v1 row_mirror row_mask:0xf bank_mask:0xf fi:1     ; 024c: 280202fa ff054001
v_permlanex16_b32 v2, v1, 0, 0                                          ; 0254: d7780002 02010101
v_max_u32_e32 v1, v1, v2                                                ; 025c: 28020501
v_readlane_b32 s6, v1, 0                                                ; 0260: d7600006 00010101
v_max_u32_e32 v1, s6, v1                                                ; 0268: 28020206
s_mov_b64 exec, s[8:9]                                                  ; 026c: befe0408
v_readlane_b32 s6, v1, 63                                               ; 0270: d7600006 00017f01
s_mov_b64 s[8:9], exec                                                  ; 0278: be88047e
v_cmpx_ge_u32_e32 s6, v0                                                ; 027c: 7dac0006
v_cmp_eq_i32_e32 vcc, s6, v0                                            ; 0280: 7d040006
s_and_b64 s[10:11], vcc, exec                                           ; 0284: 878a7e6a
s_cselect_b64 s[10:11], -1, 0                                           ; 0288: 858a80c1
s_andn2_b64 exec, s[8:9], exec                                          ; 028c: 8afe7e08
s_andn2_b64 s[10:11], s[10:11], exec                                    ; 0290: 8a8a7e0a
s_mov_b64 exec, s[8:9]                                                  ; 0294: befe0408
v_or_b32_e32 v4, 8, v3                                                  ; 0298: 38080688
v_cndmask_b32_e64 v3, v3, v4, s[10:11]                                  ; 029c: d5010003 002a0903
v_cmp_eq_i32_e32 vcc, s6, v0                                            ; 02a4: 7d040006
s_flbit_i32_b64 s7, vcc                                                 ; 02a8: be87166a
s_sub_u32 s7, 63, s7                                                    ; 02ac: 808707bf
s_cselect_b32 s7, -1, s7                                                ; 02b0: 850707c1
v_readlane_b32 s7, v0, s7                                               ; 02b4: d7600007 00000f00
v_or_b32_e32 v4, 16, v3                                                 ; 02bc: 38080690
s_cmp_eq_i32 s7, s6                                                     ; 02c0: bf000607
s_cselect_b64 vcc, -1, 0                                                ; 02c4: 85ea80c1
v_cndmask_b32_e32 v3, v3, v4, vcc                                       ; 02c8: 02060903
v_readfirstlane_b32 s6, v0                                              ; 02cc: 7e0c0500
s_and_b64 s[8:9], -1, exec                                              ; 02d0: 87887ec1
s_ff1_i32_b64 s7, s[8:9]                                                ; 02d4: be871408
v_readlane_b32 s7, v0, s7                                               ; 02d8: d7600007 00000f00
v_or_b32_e32 v4, 32, v3                                                 ; 02e0: 380806a0
s_cmp_eq_i32 s6, s7                                                     ; 02e4: bf000706
s_cselect_b64 vcc, -1, 0                                                ; 02e8: 85ea80c1
v_cndmask_b32_e32 v3, v3, v4, vcc                                       ; 02ec: 02060903
s_mov_b64 s[6:7], exec                                                  ; 02f0: be86047e
s_or_saveexec_b64 s[10:11], -1                                          ; 02f4: be8a25c1
v_cndmask_b32_e64 v1, -1, v0, s[10:11]                                  ; 02f8: d5010001 002a00c1
v_min_u32_dpp v1, v1, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 0300: 260202fa ff04b101
v_min_u32_dpp v1, v1, v1 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 0308: 260202fa ff044e01
v_min_u32_dpp v1, v1, v1 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 0310: 260202fa ff054101
v_min_u32_dpp v1, v1, v1 row_mirror row_mask:0xf bank_mask:0xf fi:1     ; 0318: 260202fa ff054001
v_permlanex16_b32 v2, v1, 0, 0                                          ; 0320: d7780002 02010101
v_min_u32_e32 v1, v1, v2                                                ; 0328: 26020501
v_readlane_b32 s8, v1, 0                                                ; 032c: d7600008 00010101
v_min_u32_e32 v1, s8, v1                                                ; 0334: 26020208
s_mov_b64 exec, s[10:11]                                                ; 0338: befe040a
v_readlane_b32 s8, v1, 63                                               ; 033c: d7600008 00017f01
s_mov_b64 s[10:11], exec                                                ; 0344: be8a047e
v_cmpx_eq_i32_e32 s8, v0                                                ; 0348: 7d240008
s_cbranch_execz 7                                                       ; 034c: bf880007
s_lshl_b32 s8, s8, 2                                                    ; 0350: 8f088208
s_buffer_load_dword s8, s[0:3], s8                                      ; 0354: f4200200 10000000
s_waitcnt lgkmcnt(0)                                                    ; 035c: bf8cc07f
v_mov_b32_e32 v4, s8                                                    ; 0360: 7e080208
s_andn2_b64 s[10:11], s[10:11], exec                                    ; 0364: 8a8a7e0a
s_cbranch_scc0 2                                                        ; 0368: bf840002
s_mov_b64 exec, s[10:11]                                                ; 036c: befe040a
s_branch 65504                                                          ; 0370: bf82ffe0
s_mov_b64 exec, s[6:7]                                                  ; 0374: befe0406
s_andn2_b64 exec, s[4:5], exec                                          ; 0378: 8afe7e04
v_lshrrev_b64 v[3:4], 0, 0                                              ; 037c: d7000003 00010080
s_mov_b64 exec, s[4:5]                                                  ; 0384: befe0404
v_cvt_f32_u32_e32 v1, v3                                                ; 0388: 7e020d03
v_mul_f32_e32 v1, 0x3c820821, v1                                        ; 038c: 100202ff 3c820821
v_cvt_f32_u32_e32 v2, v4                                                ; 0394: 7e040d04
v_mul_f32_e32 v2, 0x3c864b8a, v2                                        ; 0398: 100404ff 3c864b8a
v_cvt_f32_u32_e32 v0, v0                                                ; 03a0: 7e000d00
v_mul_f32_e32 v0, 0x3c864b8a, v0                                        ; 03a4: 100000ff 3c864b8a
v_cvt_pkrtz_f16_f32_e32 v1, v1, v2                                      ; 03ac: 5e020501
v_cvt_pkrtz_f16_f32_e64 v0, v0, 1.0                                     ; 03b0: d52f0000 0001e500
exp mrt0 v1, v1, v0, v0 done compr vm                                   ; 03b8: f8001c0f 80800001
s_endpgm                                                                ; 03c0: bf810000
