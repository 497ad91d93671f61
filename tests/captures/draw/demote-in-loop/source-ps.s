s_mov_b64 s[0:1], exec                                                  ; 0000: be80047e
s_wqm_b64 exec, s[0:1]                                                  ; 0004: befe0a00
v_cvt_u32_f32_e32 v2, v2                                                ; 0008: 7e040f02
v_cvt_u32_f32_e32 v3, v3                                                ; 000c: 7e060f03
v_lshl_add_u32 v2, v3, 4, v2                                            ; 0010: d7460002 04090903
s_mov_b32 m0, s3                                                        ; 0018: befc0303
v_interp_p1_f32_e32 v4, v0, attr0.x                                     ; 001c: c8100000
v_interp_p2_f32_e32 v4, v1, attr0.x                                     ; 0020: c8110001
v_interp_p1_f32_e32 v0, v0, attr0.y                                     ; 0024: c8000100
v_interp_p2_f32_e32 v0, v1, attr0.y                                     ; 0028: c8010101
v_mov_b32_e32 v1, 0                                                     ; 002c: 7e020280
v_lshrrev_b64 v[5:6], 0, 0                                              ; 0030: d7000005 00010080
v_mov_b32_e32 v7, 0                                                     ; 0038: 7e0e0280
s_mov_b32 s3, 0                                                         ; 003c: be830380
s_mov_b32 s4, s2                                                        ; 0040: be840302
s_movk_i32 s5, 0x8000                                                   ; 0044: b0058000
s_load_dwordx4 s[8:11], s[4:5], 0x60                                    ; 0048: f4080202 fa000060
s_waitcnt lgkmcnt(0)                                                    ; 0050: bf8cc07f
buffer_load_dword v8, off, s[8:11], 0                                   ; 0054: e0300000 80020880
s_waitcnt vmcnt(0)                                                      ; 005c: bf8c3f70
v_readfirstlane_b32 s6, v8                                              ; 0060: 7e0c0508
s_cmp_ge_u32 s3, s6                                                     ; 0064: bf090603
s_cbranch_scc1 45                                                       ; 0068: bf85002d
v_add_nc_u32_e32 v8, s3, v2                                             ; 006c: 4a100403
v_mul_hi_u32 v9, v8, 0xcccccccd                                         ; 0070: d56a0009 0001ff08 cccccccd
v_lshrrev_b32_e32 v9, 2, v9                                             ; 007c: 2c121282
v_lshl_add_u32 v9, v9, 2, v9                                            ; 0080: d7460009 04250509
v_sub_nc_u32_e32 v8, v8, v9                                             ; 0088: 4c101308
v_cmp_lt_u32_e32 vcc, 11, v3                                            ; 008c: 7d82068b
v_cmp_eq_i32_e64 s[6:7], 0, v8                                          ; 0090: d4820006 00021080
s_or_b64 s[6:7], s[6:7], vcc                                            ; 0098: 88866a06
s_and_saveexec_b64 s[12:13], s[0:1]                                     ; 009c: be8c2400
s_andn2_b64 exec, exec, s[6:7]                                          ; 00a0: 8afe067e
s_andn2_b64 s[0:1], s[0:1], s[6:7]                                      ; 00a4: 8a800600
s_cbranch_scc0 47                                                       ; 00a8: bf84002f
s_clause 0x1                                                            ; 00ac: bfa10001
s_load_dwordx8 s[16:23], s[4:5], null                                   ; 00b0: f40c0402 fa000000
s_load_dwordx4 s[4:7], s[4:5], 0x50                                     ; 00b8: f4080102 fa000050
s_mov_b64 exec, s[12:13]                                                ; 00c0: befe040c
v_fmamk_f32 v8, v1, 0x3dcccccd, v4                                      ; 00c4: 58100901 3dcccccd
v_fmamk_f32 v9, v5, 0x3dcccccd, v0                                      ; 00cc: 58120105 3dcccccd
s_waitcnt lgkmcnt(0)                                                    ; 00d4: bf8cc07f
image_sample v[8:11], v[8:9], s[16:23], s[4:7] dmask:0xf dim:SQ_RSRC_IMG_2D ; 00d8: f0800f08 00240808
v_lshlrev_b32_e32 v12, 2, v2                                            ; 00e0: 34180482
buffer_load_dword v13, v12, s[8:11], 0 offen offset:4                   ; 00e4: e0301004 80020d0c
s_waitcnt vmcnt(1)                                                      ; 00ec: bf8c3f71
v_add_f32_e32 v1, v1, v8                                                ; 00f0: 06021101
v_add_f32_e32 v5, v5, v9                                                ; 00f4: 060a1305
v_add_f32_e32 v6, v6, v10                                               ; 00f8: 060c1506
v_add_f32_e32 v7, v7, v11                                               ; 00fc: 060e1707
s_waitcnt vmcnt(0)                                                      ; 0100: bf8c3f70
v_add_nc_u32_e32 v8, 1, v13                                             ; 0104: 4a101a81
s_and_saveexec_b64 s[4:5], s[0:1]                                       ; 0108: be842400
buffer_store_dword v8, v12, s[8:11], 0 offen offset:4                   ; 010c: e0701004 8002080c
s_add_u32 s3, s3, 1                                                     ; 0114: 80038103
s_mov_b64 exec, s[4:5]                                                  ; 0118: befe0404
s_cbranch_execnz 65480                                                  ; 011c: bf89ffc8
v_mov_b32_dpp v0, v1 quad_perm:[0,1,0,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0120: 7e0002fa ff0c4401
v_sub_f32_dpp v0, v1, v0 quad_perm:[2,3,2,3] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0128: 080000fa ff0cee01
v_mov_b32_dpp v4, v1 quad_perm:[0,0,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0130: 7e0802fa ff0ca001
v_sub_f32_dpp v4, v1, v4 quad_perm:[1,1,3,3] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 0138: 080808fa ff0cf501
v_add_f32_e64 v0, |v4|, |v0|                                            ; 0140: d5030300 00020104
v_add_f32_e32 v4, v1, v0                                                ; 0148: 06080101
v_add_f32_e32 v5, v5, v0                                                ; 014c: 060a0105
v_add_f32_e32 v6, v6, v0                                                ; 0150: 060c0106
v_add_f32_e32 v0, v7, v0                                                ; 0154: 06000107
s_mov_b64 exec, s[0:1]                                                  ; 0158: befe0400
exp mrt0 v4, v5, v6, v0 done vm                                         ; 015c: f800180f 00060504
s_endpgm                                                                ; 0164: bf810000
exp null off, off, off, off done vm                                     ; 0168: f8001890 80808080
s_endpgm                                                                ; 0170: bf810000
