s_setprio 3                                                             ; 0000: bf8f0003
s_bfe_u32 s0, s3, 0x40018                                               ; 0004: 9380ff03 00040018
s_cbranch_scc1 7                                                        ; 000c: bf850007
s_bfe_u32 s0, s2, 0x9000c                                               ; 0010: 9380ff02 0009000c
s_bfe_u32 s1, s2, 0x90016                                               ; 0018: 9381ff02 00090016
s_lshl_b32 s1, s1, 12                                                   ; 0020: 8f018c01
s_or_b32 m0, s1, s0                                                     ; 0024: 887c0001
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0028: bf900009
s_lshr_b32 s2, s3, 8                                                    ; 002c: 90028803
s_bfm_b64 s[0:1], s2, 0                                                 ; 0030: 92808002
s_mov_b32 exec_lo, s0                                                   ; 0034: befe0300
s_cbranch_execz 2                                                       ; 0038: bf880002
exp prim v0, off, off, off done                                         ; 003c: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 0044: bf8cff0f
s_mov_b32 exec_lo, -1                                                   ; 0048: befe03c1
s_bfm_b64 s[0:1], s3, 0                                                 ; 004c: 92808003
s_mov_b32 exec_lo, s0                                                   ; 0050: befe0300
s_cbranch_execz 76                                                      ; 0054: bf88004c
s_mov_b32 s0, s9                                                        ; 0058: be800309
s_movk_i32 s1, 0x8000                                                   ; 005c: b0018000
s_load_dwordx4 s[0:3], s[0:1], null                                     ; 0060: f4080000 fa000000
v_add_nc_u32_e32 v1, s8, v5                                             ; 0068: 4a020a08
v_lshlrev_b32_e32 v2, 2, v1                                             ; 006c: 34040282
s_waitcnt lgkmcnt(0)                                                    ; 0070: bf8cc07f
buffer_load_dword v2, v2, s[0:3], 0 offen offset:4                      ; 0074: e0301004 80000202
v_and_b32_e32 v3, 1, v1                                                 ; 007c: 36060281
v_cvt_f32_i32_e64 v3, v3 mul:4                                          ; 0080: d5850003 10000103
v_ashrrev_i32_e32 v1, 1, v1                                             ; 0088: 30020281
v_cvt_f32_i32_e64 v1, v1 mul:4                                          ; 008c: d5850001 10000101
v_add_f32_e32 v3, -1.0, v3                                              ; 0094: 060606f3
v_add_f32_e32 v1, -1.0, v1                                              ; 0098: 060202f3
v_mov_b32_e32 v5, 1.0                                                   ; 009c: 7e0a02f2
s_waitcnt vmcnt(0)                                                      ; 00a0: bf8c3f70
v_and_b32_e32 v6, 1, v2                                                 ; 00a4: 360c0481
v_cmp_ne_i32_e32 vcc_lo, 0, v6                                          ; 00a8: 7d0a0c80
v_cndmask_b32_e64 v6, 0, 1, vcc_lo                                      ; 00ac: d5010006 01a90280
s_or_saveexec_b32 s0, -1                                                ; 00b4: be803dc1
v_cndmask_b32_e64 v4, 0, v6, s0                                         ; 00b8: d5010004 00020c80
v_add_nc_u32_dpp v4, v4, v4 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 00c0: 4a0808fa ff04b104
v_add_nc_u32_dpp v4, v4, v4 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 00c8: 4a0808fa ff044e04
v_add_nc_u32_dpp v4, v4, v4 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 00d0: 4a0808fa ff054104
v_add_nc_u32_dpp v4, v4, v4 row_mirror row_mask:0xf bank_mask:0xf fi:1  ; 00d8: 4a0808fa ff054004
v_permlanex16_b32 v0, v4, 0, 0                                          ; 00e0: d7780000 02010104
v_add_nc_u32_e32 v4, v0, v4                                             ; 00e8: 4a080900
s_mov_b32 exec_lo, s0                                                   ; 00ec: befe0300
v_readlane_b32 vcc_hi, v4, 31                                           ; 00f0: d760006b 00013f04
s_and_b32 s0, vcc_lo, exec_lo                                           ; 00f8: 87007e6a
s_mov_b32 s1, 0                                                         ; 00fc: be810380
s_bcnt1_i32_b64 vcc_lo, s[0:1]                                          ; 0100: beea1000
s_cmp_eq_i32 vcc_hi, vcc_lo                                             ; 0104: bf006a6b
s_mul_i32 s0, 1.0, src_scc                                              ; 0108: 9300fdf2
s_or_saveexec_b32 s2, -1                                                ; 010c: be823dc1
v_cndmask_b32_e64 v4, 0, v2, s2                                         ; 0110: d5010004 000a0480
v_max_u32_dpp v4, v4, v4 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 0118: 280808fa ff04b104
v_max_u32_dpp v4, v4, v4 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 0120: 280808fa ff044e04
v_max_u32_dpp v4, v4, v4 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 0128: 280808fa ff054104
v_max_u32_dpp v4, v4, v4 row_mirror row_mask:0xf bank_mask:0xf fi:1     ; 0130: 280808fa ff054004
v_permlanex16_b32 v0, v4, 0, 0                                          ; 0138: d7780000 02010104
v_max_u32_e32 v4, v0, v4                                                ; 0140: 28080900
s_mov_b32 exec_lo, s2                                                   ; 0144: befe0302
v_readlane_b32 s1, v4, 31                                               ; 0148: d7600001 00013f04
v_cmp_ge_u32_e32 vcc_lo, s1, v2                                         ; 0150: 7d8c0401
v_cndmask_b32_e64 v6, 0, 1.0, vcc_lo                                    ; 0154: d5010006 01a9e480
v_add_f32_e32 v7, s0, v6                                                ; 015c: 060e0c00
v_mul_f32_e32 v7, 0x3e800000, v7                                        ; 0160: 100e0eff 3e800000
exp pos0 v3, v1, v7, v5 done                                            ; 0168: f80008cf 05070103
v_cvt_f32_u32_e32 v2, v2                                                ; 0170: 7e040d02
v_mul_f32_e32 v2, 0x3c864b8a, v2                                        ; 0174: 100404ff 3c864b8a
v_mov_b32_e32 v8, s0                                                    ; 017c: 7e100200
exp param0 v8, v6, v2, off                                              ; 0180: f8000207 80020608
s_endpgm                                                                ; 0188: bf810000
