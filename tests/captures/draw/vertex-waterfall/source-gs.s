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
s_bitcmp1_b32 s2, 6                                                     ; 0034: bf0d8602
s_cselect_b64 exec, -1, s[0:1]                                          ; 0038: 85fe00c1
s_cbranch_execz 2                                                       ; 003c: bf880002
exp prim v0, off, off, off done                                         ; 0040: f8000941 80808000
s_waitcnt expcnt(0)                                                     ; 0048: bf8cff0f
s_mov_b64 exec, -1                                                      ; 004c: befe04c1
s_bfm_b64 s[0:1], s3, 0                                                 ; 0050: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 0054: bf0d8603
s_cselect_b64 s[0:1], -1, s[0:1]                                        ; 0058: 858000c1
s_mov_b64 exec, s[0:1]                                                  ; 005c: befe0400
s_cbranch_execz 122                                                     ; 0060: bf88007a
s_mov_b32 s0, s9                                                        ; 0064: be800309
s_movk_i32 s9, 0x8000                                                   ; 0068: b0098000
s_load_dwordx4 s[4:7], s[8:9], null                                     ; 006c: f4080104 fa000000
v_add_nc_u32_e32 v1, s0, v5                                             ; 0074: 4a020a00
s_waitcnt lgkmcnt(0)                                                    ; 0078: bf8cc07f
s_clause 0x1                                                            ; 007c: bfa10001
buffer_load_dwordx2 v[2:3], v1, s[4:7], 0 idxen                         ; 0080: e0342000 80010201
buffer_load_dwordx2 v[6:7], v1, s[4:7], 0 idxen offset:24               ; 0088: e0342018 80010601
s_mov_b32 s0, 0x3f6e147b                                                ; 0090: be8003ff 3f6e147b
v_mul_hi_i32 v5, v1, 0x55555556                                         ; 0098: d56c0005 0001ff01 55555556
v_lshrrev_b32_e32 v8, 31, v5                                            ; 00a4: 2c100a9f
v_add_nc_u32_e32 v5, v5, v8                                             ; 00a8: 4a0a1105
v_lshl_add_u32 v5, v5, 1, v5                                            ; 00ac: d7460005 04150305
v_sub_nc_u32_e32 v5, v1, v5                                             ; 00b4: 4c0a0b01
v_add_nc_u32_e32 v8, 3, v5                                              ; 00b8: 4a100a83
v_cmp_le_i32_e32 vcc, 0, v1                                             ; 00bc: 7d060280
v_cmp_eq_i32_e64 s[2:3], 0, v5                                          ; 00c0: d4820002 00020a80
s_or_b64 vcc, s[2:3], vcc                                               ; 00c8: 88ea6a02
v_cndmask_b32_e32 v5, v8, v5, vcc                                       ; 00cc: 020a0b08
s_waitcnt vmcnt(1)                                                      ; 00d0: bf8c3f71
v_fmaak_f32 v2, s0, v2, 0x3c54fdf4                                      ; 00d4: 5a040400 3c54fdf4
v_fmaak_f32 v3, s0, v3, 0x3cdd2f1b                                      ; 00dc: 5a060600 3cdd2f1b
s_mov_b64 s[0:1], exec                                                  ; 00e4: be80047e
v_readfirstlane_b32 s2, v5                                              ; 00e8: 7e040505
s_mov_b64 s[4:5], exec                                                  ; 00ec: be84047e
v_cmpx_eq_i32_e32 s2, v5                                                ; 00f0: 7d240a02
s_cbranch_execz 13                                                      ; 00f4: bf88000d
s_mulk_i32 s2, 0x60                                                     ; 00f8: b8020060
s_mov_b32 s6, s10                                                       ; 00fc: be86030a
s_movk_i32 s7, 0x8000                                                   ; 0100: b0078000
s_clause 0x1                                                            ; 0104: bfa10001
s_load_dwordx8 s[16:23], s[6:7], s2                                     ; 0108: f40c0403 04000000
s_load_dwordx4 s[12:15], s[6:7], s2 offset:0x50                         ; 0110: f4080303 04000050
s_waitcnt vmcnt(0) lgkmcnt(0)                                           ; 0118: bf8c0070
image_sample_lz v[8:11], v[6:7], s[16:23], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D ; 011c: f09c0f08 00640806
s_andn2_b64 s[4:5], s[4:5], exec                                        ; 0124: 8a847e04
s_cbranch_scc0 2                                                        ; 0128: bf840002
s_mov_b64 exec, s[4:5]                                                  ; 012c: befe0404
s_branch 65517                                                          ; 0130: bf82ffed
s_mov_b64 exec, s[0:1]                                                  ; 0134: befe0400
s_load_dwordx4 s[0:3], s[6:7], 0x120                                    ; 0138: f4080003 fa000120
s_or_saveexec_b64 s[6:7], -1                                            ; 0140: be8625c1
v_cndmask_b32_e64 v4, 0, v1, s[6:7]                                     ; 0144: d5010004 001a0280
v_max_u32_dpp v4, v4, v4 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 014c: 280808fa ff04b104
v_max_u32_dpp v4, v4, v4 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 0154: 280808fa ff044e04
v_max_u32_dpp v4, v4, v4 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 015c: 280808fa ff054104
v_max_u32_dpp v4, v4, v4 row_mirror row_mask:0xf bank_mask:0xf fi:1     ; 0164: 280808fa ff054004
v_permlanex16_b32 v0, v4, 0, 0                                          ; 016c: d7780000 02010104
v_max_u32_e32 v4, v4, v0                                                ; 0174: 28080104
v_readlane_b32 s4, v4, 0                                                ; 0178: d7600004 00010104
v_max_u32_e32 v4, s4, v4                                                ; 0180: 28080804
s_mov_b64 exec, s[6:7]                                                  ; 0184: befe0406
v_readlane_b32 s4, v4, 63                                               ; 0188: d7600004 00017f04
s_ff1_i32_b64 s5, exec                                                  ; 0190: be85147e
s_lshl_b64 s[6:7], 1, s5                                                ; 0194: 8f860581
s_and_saveexec_b64 s[8:9], s[6:7]                                       ; 0198: be882406
s_cbranch_execz 4                                                       ; 019c: bf880004
v_mov_b32_e32 v5, s4                                                    ; 01a0: 7e0a0204
s_waitcnt lgkmcnt(0)                                                    ; 01a4: bf8cc07f
buffer_atomic_umax v5, off, s[0:3], 0                                   ; 01a8: e0e00000 80000580
s_mov_b64 exec, s[8:9]                                                  ; 01b0: befe0408
v_lshlrev_b32_e64 v1, v1, 1                                             ; 01b4: d51a0001 00010301
s_or_saveexec_b64 s[8:9], -1                                            ; 01bc: be8825c1
v_cndmask_b32_e64 v4, 0, v1, s[8:9]                                     ; 01c0: d5010004 00220280
v_or_b32_dpp v4, v4, v4 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 01c8: 380808fa ff04b104
v_or_b32_dpp v4, v4, v4 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 01d0: 380808fa ff044e04
v_or_b32_dpp v4, v4, v4 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 01d8: 380808fa ff054104
v_or_b32_dpp v4, v4, v4 row_mirror row_mask:0xf bank_mask:0xf fi:1      ; 01e0: 380808fa ff054004
v_permlanex16_b32 v0, v4, 0, 0                                          ; 01e8: d7780000 02010104
v_or_b32_e32 v4, v4, v0                                                 ; 01f0: 38080104
v_readlane_b32 s4, v4, 0                                                ; 01f4: d7600004 00010104
v_or_b32_e32 v4, s4, v4                                                 ; 01fc: 38080804
s_mov_b64 exec, s[8:9]                                                  ; 0200: befe0408
v_readlane_b32 s4, v4, 63                                               ; 0204: d7600004 00017f04
s_and_saveexec_b64 s[6:7], s[6:7]                                       ; 020c: be862406
s_cbranch_execz 4                                                       ; 0210: bf880004
v_mov_b32_e32 v1, s4                                                    ; 0214: 7e020204
s_waitcnt lgkmcnt(0)                                                    ; 0218: bf8cc07f
buffer_atomic_or v1, off, s[0:3], 0 offset:4                            ; 021c: e0e80004 80000180
s_mov_b64 exec, s[6:7]                                                  ; 0224: befe0406
v_mov_b32_e32 v1, 0.5                                                   ; 0228: 7e0202f0
v_mov_b32_e32 v5, 1.0                                                   ; 022c: 7e0a02f2
exp pos0 v2, v3, v1, v5 done                                            ; 0230: f80008cf 05010302
s_waitcnt vmcnt(0)                                                      ; 0238: bf8c3f70
exp param0 v6, v8, v9, v10                                              ; 023c: f800020f 0a090806
exp param1 v11, off, off, off                                           ; 0244: f8000211 8080800b
s_endpgm                                                                ; 024c: bf810000
