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
s_cbranch_execz 40                                                      ; 0058: bf880028
s_load_dwordx4 s[0:3], s[0:1], 0x60                                     ; 005c: f4080000 fa000060
v_lshlrev_b32_e32 v7, 6, v7                                             ; 0064: 340e0e86
s_waitcnt lgkmcnt(0)                                                    ; 0068: bf8cc07f
s_clause 0x1                                                            ; 006c: bfa10001
buffer_load_dword v4, v7, s[0:3], s4 offen offset:48 glc dlc            ; 0070: e030d030 04000407
buffer_load_dwordx2 v[0:1], v7, s[0:3], s4 offen offset:16 glc dlc      ; 0078: e034d010 04000007
v_and_b32_e32 v7, 63, v8                                                ; 0080: 360e10bf
v_cvt_f32_i32_e32 v7, v7                                                ; 0084: 7e0e0b07
v_ashrrev_i32_e32 v2, 6, v8                                             ; 0088: 30041086
v_cvt_f32_i32_e32 v2, v2                                                ; 008c: 7e040b02
v_add_f32_e32 v3, v7, v5                                                ; 0090: 06060b07
v_add_f32_e32 v2, v2, v6                                                ; 0094: 06040d02
v_fma_f32 v3, 0x3d000000, v3, -1.0                                      ; 0098: d54b0003 03ce06ff 3d000000
v_fma_f32 v2, 0x3d000000, v2, -1.0                                      ; 00a4: d54b0002 03ce04ff 3d000000
v_mov_b32_e32 v5, 0                                                     ; 00b0: 7e0a0280
v_mov_b32_e32 v6, 1.0                                                   ; 00b4: 7e0c02f2
exp pos0 v3, v2, v5, v6 done                                            ; 00b8: f80008cf 06050203
s_waitcnt vmcnt(1)                                                      ; 00c0: bf8c3f71
v_cvt_i32_f32_e32 v4, v4                                                ; 00c4: 7e081104
v_cvt_f32_i32_sdwa v7, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 ; 00c8: 7e0e0af9 00000604
v_ashrrev_i32_e32 v4, 8, v4                                             ; 00d0: 30080888
v_cvt_f32_i32_e32 v4, v4                                                ; 00d4: 7e080b04
v_mul_f32_e32 v7, 0x3b808081, v7                                        ; 00d8: 100e0eff 3b808081
v_mul_f32_e32 v4, 0x3b808081, v4                                        ; 00e0: 100808ff 3b808081
s_waitcnt vmcnt(0)                                                      ; 00e8: bf8c3f70
v_mul_f32_e32 v0, 0x3e808081, v1                                        ; 00ec: 100002ff 3e808081
exp param0 v7, v4, v0, off                                              ; 00f4: f8000207 80000407
s_endpgm                                                                ; 00fc: bf810000
