s_wqm_b64 exec, exec                                                    ; 0000: befe0a7e
v_cmp_lt_i32_e64 vcc, s2, 0                                             ; 0004: d481006a 00010002
v_cndmask_b32_e32 v2, v2, v0, vcc                                       ; 000c: 02040102
v_cndmask_b32_e32 v3, v3, v1, vcc                                       ; 0010: 02060303
v_cvt_i32_f32_e32 v6, v6                                                ; 0014: 7e0c1106
v_cvt_i32_f32_e32 v7, v7                                                ; 0018: 7e0e1107
v_and_b32_e32 v6, 1, v6                                                 ; 001c: 360c0c81
v_and_b32_e32 v7, 1, v7                                                 ; 0020: 360e0e81
v_cvt_f32_i32_e32 v6, v6                                                ; 0024: 7e0c0b06
v_cvt_f32_i32_e32 v7, v7                                                ; 0028: 7e0e0b07
v_mul_f32_e32 v6, 0x3e800000, v6                                        ; 002c: 100c0cff 3e800000
v_mul_f32_e32 v7, 0x3e800000, v7                                        ; 0034: 100e0eff 3e800000
v_mov_b32_dpp v8, v0 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 003c: 7e1002fa ff0c0000
v_sub_f32_dpp v9, v0, v8 quad_perm:[1,1,1,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0044: 081210fa ff0c5500
v_sub_f32_dpp v8, v0, v8 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 004c: 081010fa ff0caa00
v_mov_b32_dpp v10, v1 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0054: 7e1402fa ff0c0001
v_sub_f32_dpp v11, v1, v10 quad_perm:[1,1,1,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 005c: 081614fa ff0c5501
v_sub_f32_dpp v10, v1, v10 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0064: 081414fa ff0caa01
v_fmamk_f32 v0, v9, 0x3e800000, v0                                      ; 006c: 58000109 3e800000
v_fmamk_f32 v1, v11, 0x3e800000, v1                                     ; 0074: 5802030b 3e800000
v_fmamk_f32 v0, v8, 0xbe000000, v0                                      ; 007c: 58000108 be000000
v_fmamk_f32 v1, v10, 0xbe000000, v1                                     ; 0084: 5802030a be000000
v_mov_b32_dpp v8, v4 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 008c: 7e1002fa ff0c0004
v_sub_f32_dpp v9, v4, v8 quad_perm:[1,1,1,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0094: 081210fa ff0c5504
v_sub_f32_dpp v8, v4, v8 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 009c: 081010fa ff0caa04
v_mov_b32_dpp v10, v5 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 00a4: 7e1402fa ff0c0005
v_sub_f32_dpp v11, v5, v10 quad_perm:[1,1,1,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 00ac: 081614fa ff0c5505
v_sub_f32_dpp v10, v5, v10 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 00b4: 081414fa ff0caa05
v_fmac_f32_e32 v4, v9, v6                                               ; 00bc: 56080d09
v_fmac_f32_e32 v5, v11, v6                                              ; 00c0: 560a0d0b
v_fmac_f32_e32 v4, v8, v7                                               ; 00c4: 56080f08
v_fmac_f32_e32 v5, v10, v7                                              ; 00c8: 560a0f0a
s_mov_b32 m0, s2                                                        ; 00cc: befc0302
v_interp_p1_f32_e32 v4, v4, attr1.x                                     ; 00d0: c8100404
v_interp_p2_f32_e32 v4, v5, attr1.x                                     ; 00d4: c8110405
v_interp_p1_f32_e32 v5, v0, attr0.x                                     ; 00d8: c8140000
v_interp_p2_f32_e32 v5, v1, attr0.x                                     ; 00dc: c8150001
v_interp_p1_f32_e32 v0, v0, attr0.y                                     ; 00e0: c8000100
v_interp_p2_f32_e32 v0, v1, attr0.y                                     ; 00e4: c8010101
v_interp_p1_f32_e32 v1, v2, attr0.x                                     ; 00e8: c8040002
v_interp_p2_f32_e32 v1, v3, attr0.x                                     ; 00ec: c8050003
exp mrt0 v5, v0, v1, v4 done vm                                         ; 00f0: f800180f 04010005
s_endpgm                                                                ; 00f8: bf810000
