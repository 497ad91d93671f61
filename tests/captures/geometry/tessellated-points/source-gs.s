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
s_mov_b32 exec_lo, s6                                                   ; 0034: befe0306
s_cbranch_execz 2                                                       ; 0038: bf880002
exp prim v0, off, off, off done                                         ; 003c: f8000941 80808000
s_bfm_b64 s[2:3], s3, 0                                                 ; 0044: 92828003
s_waitcnt expcnt(0)                                                     ; 0048: bf8cff0f
s_mov_b32 exec_lo, s2                                                   ; 004c: befe0302
s_cbranch_execz 37                                                      ; 0050: bf880025
s_load_dwordx4 s[0:3], s[0:1], 0x60                                     ; 0054: f4080000 fa000060
v_mul_u32_u24_e32 v7, 48, v7                                            ; 005c: 160e0eb0
s_waitcnt lgkmcnt(0)                                                    ; 0060: bf8cc07f
s_clause 0x2                                                            ; 0064: bfa10002
buffer_load_dwordx2 v[0:1], v7, s[0:3], s4 offen glc dlc                ; 0068: e034d000 04000007
buffer_load_dwordx2 v[2:3], v7, s[0:3], s4 offen offset:16 glc dlc      ; 0070: e034d010 04000207
buffer_load_dwordx2 v[10:11], v7, s[0:3], s4 offen offset:32 glc dlc    ; 0078: e034d020 04000a07
v_mul_f32_e32 v4, v5, v5                                                ; 0080: 10080b05
v_mul_f32_e32 v7, v6, v6                                                ; 0084: 100e0d06
v_mov_b32_e32 v9, 0                                                     ; 0088: 7e120280
v_mov_b32_e32 v12, 1.0                                                  ; 008c: 7e1802f2
s_waitcnt vmcnt(1)                                                      ; 0090: bf8c3f71
v_sub_f32_e32 v2, v2, v0                                                ; 0094: 08040102
v_sub_f32_e32 v3, v3, v1                                                ; 0098: 08060303
v_fma_f32 v2, v2, v5, v0                                                ; 009c: d54b0002 04020b02
v_fma_f32 v3, v3, v5, v1                                                ; 00a4: d54b0003 04060b03
s_waitcnt vmcnt(0)                                                      ; 00ac: bf8c3f70
v_sub_f32_e32 v0, v10, v0                                               ; 00b0: 0800010a
v_sub_f32_e32 v1, v11, v1                                               ; 00b4: 0802030b
v_fmac_f32_e32 v2, v0, v6                                               ; 00b8: 56040d00
v_fmac_f32_e32 v3, v1, v6                                               ; 00bc: 56060d01
exp pos0 v2, v3, v9, v12                                                ; 00c0: f80000cf 0c090302
v_mov_b32_e32 v0, 2.0                                                   ; 00c8: 7e0002f4
exp pos1 v0, off, off, off done                                         ; 00cc: f80008d1 80808000
v_cvt_f32_i32_e32 v1, v8                                                ; 00d4: 7e020b08
v_mul_f32_e32 v1, 0x3e800000, v1                                        ; 00d8: 100202ff 3e800000
exp param0 v4, v7, v1, off                                              ; 00e0: f8000207 80010704
s_endpgm                                                                ; 00e8: bf810000
