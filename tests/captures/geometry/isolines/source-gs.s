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
s_cbranch_execz 38                                                      ; 0058: bf880026
s_load_dwordx4 s[0:3], s[0:1], 0x60                                     ; 005c: f4080000 fa000060
v_mul_u32_u24_e32 v7, 48, v7                                            ; 0064: 160e0eb0
s_waitcnt lgkmcnt(0)                                                    ; 0068: bf8cc07f
s_clause 0x2                                                            ; 006c: bfa10002
buffer_load_dwordx2 v[0:1], v7, s[0:3], s4 offen glc dlc                ; 0070: e034d000 04000007
buffer_load_dwordx2 v[2:3], v7, s[0:3], s4 offen offset:16 glc dlc      ; 0078: e034d010 04000207
buffer_load_dwordx2 v[10:11], v7, s[0:3], s4 offen offset:32 glc dlc    ; 0080: e034d020 04000a07
v_mul_f32_e32 v4, v5, v5                                                ; 0088: 10080b05
v_mul_f32_e32 v7, v6, v6                                                ; 008c: 100e0d06
v_mul_f32_e32 v9, 0x3ecccccd, v5                                        ; 0090: 10120aff 3ecccccd
v_mov_b32_e32 v12, 0                                                    ; 0098: 7e180280
v_mov_b32_e32 v13, 1.0                                                  ; 009c: 7e1a02f2
s_waitcnt vmcnt(1)                                                      ; 00a0: bf8c3f71
v_sub_f32_e32 v2, v2, v0                                                ; 00a4: 08040102
v_sub_f32_e32 v3, v3, v1                                                ; 00a8: 08060303
v_fma_f32 v2, v2, v5, v0                                                ; 00ac: d54b0002 04020b02
v_fma_f32 v3, v3, v5, v1                                                ; 00b4: d54b0003 04060b03
v_sub_f32_e32 v5, 1.0, v5                                               ; 00bc: 080a0af2
s_waitcnt vmcnt(0)                                                      ; 00c0: bf8c3f70
v_sub_f32_e32 v0, v10, v0                                               ; 00c4: 0800010a
v_sub_f32_e32 v1, v11, v1                                               ; 00c8: 0802030b
v_fmac_f32_e32 v2, v0, v6                                               ; 00cc: 56040d00
v_fmac_f32_e32 v3, v1, v6                                               ; 00d0: 56060d01
v_fmac_f32_e32 v3, v9, v5                                               ; 00d4: 56060b09
exp pos0 v2, v3, v12, v13 done                                          ; 00d8: f80008cf 0d0c0302
v_cvt_f32_i32_e32 v0, v8                                                ; 00e0: 7e000b08
v_mul_f32_e32 v0, 0x3e800000, v0                                        ; 00e4: 100000ff 3e800000
exp param0 v4, v7, v0, off                                              ; 00ec: f8000207 80000704
s_endpgm                                                                ; 00f4: bf810000
