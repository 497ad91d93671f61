s_setprio 3                                                             ; 0000: bf8f0003
s_bfe_u32 s5, s3, 0x40018                                               ; 0004: 9385ff03 00040018
s_cbranch_scc1 7                                                        ; 000c: bf850007
s_bfe_u32 s5, s2, 0x9000c                                               ; 0010: 9385ff02 0009000c
s_bfe_u32 s2, s2, 0x90016                                               ; 0018: 9382ff02 00090016
s_lshl_b32 s2, s2, 12                                                   ; 0020: 8f028c02
s_or_b32 m0, s2, s5                                                     ; 0024: 887c0502
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                                     ; 0028: bf900009
s_lshr_b32 s2, s3, 8                                                    ; 002c: 90028803
s_bfm_b64 s[6:7], s2, 0                                                 ; 0030: 92868002
s_bitcmp1_b32 s2, 6                                                     ; 0034: bf0d8602
s_cselect_b64 exec, -1, s[6:7]                                          ; 0038: 85fe06c1
s_cbranch_execz 2                                                       ; 003c: bf880002
exp prim v0, off, off, off done                                         ; 0040: f8000941 80808000
s_bfm_b64 s[6:7], s3, 0                                                 ; 0048: 92868003
s_bitcmp1_b32 s3, 6                                                     ; 004c: bf0d8603
s_waitcnt expcnt(0)                                                     ; 0050: bf8cff0f
s_cselect_b64 exec, -1, s[6:7]                                          ; 0054: 85fe06c1
s_cbranch_execz 33                                                      ; 0058: bf880021
s_load_dwordx4 s[0:3], s[0:1], 0x60                                     ; 005c: f4080000 fa000060
v_mul_u32_u24_e32 v7, 48, v7                                            ; 0064: 160e0eb0
s_waitcnt lgkmcnt(0)                                                    ; 0068: bf8cc07f
s_clause 0x2                                                            ; 006c: bfa10002
buffer_load_dwordx2 v[0:1], v7, s[0:3], s4 offen offset:32 glc dlc      ; 0070: e034d020 04000007
buffer_load_dwordx2 v[2:3], v7, s[0:3], s4 offen offset:16 glc dlc      ; 0078: e034d010 04000207
buffer_load_dwordx2 v[10:11], v7, s[0:3], s4 offen glc dlc              ; 0080: e034d000 04000a07
v_add_f32_e32 v4, v5, v6                                                ; 0088: 06080d05
v_sub_f32_e32 v4, 1.0, v4                                               ; 008c: 080808f2
v_mul_f32_e32 v7, v5, v5                                                ; 0090: 100e0b05
v_mul_f32_e32 v9, v6, v6                                                ; 0094: 10120d06
v_mov_b32_e32 v12, 0                                                    ; 0098: 7e180280
v_mov_b32_e32 v13, 1.0                                                  ; 009c: 7e1a02f2
s_waitcnt vmcnt(2)                                                      ; 00a0: bf8c3f72
v_mul_f32_e32 v0, v0, v4                                                ; 00a4: 10000900
v_mul_f32_e32 v1, v1, v4                                                ; 00a8: 10020901
s_waitcnt vmcnt(1)                                                      ; 00ac: bf8c3f71
v_fmac_f32_e32 v0, v2, v6                                               ; 00b0: 56000d02
v_fmac_f32_e32 v1, v3, v6                                               ; 00b4: 56020d03
s_waitcnt vmcnt(0)                                                      ; 00b8: bf8c3f70
v_fmac_f32_e32 v0, v10, v5                                              ; 00bc: 56000b0a
v_fmac_f32_e32 v1, v11, v5                                              ; 00c0: 56020b0b
exp pos0 v0, v1, v12, v13 done                                          ; 00c4: f80008cf 0d0c0100
v_cvt_f32_i32_e32 v8, v8                                                ; 00cc: 7e100b08
v_mul_f32_e32 v8, 0x3e800000, v8                                        ; 00d0: 101010ff 3e800000
exp param0 v7, v9, v8, off                                              ; 00d8: f8000207 80080907
s_endpgm                                                                ; 00e0: bf810000
