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
s_bfm_b64 s[0:1], s3, 0                                                 ; 0048: 92808003
s_bitcmp1_b32 s3, 6                                                     ; 004c: bf0d8603
s_waitcnt expcnt(0)                                                     ; 0050: bf8cff0f
s_cselect_b64 exec, -1, s[0:1]                                          ; 0054: 85fe00c1
s_cbranch_execz 13                                                      ; 0058: bf88000d
v_add_nc_u32_e32 v0, s8, v5                                             ; 005c: 4a000a08
v_and_b32_e32 v1, 1, v0                                                 ; 0060: 36020081
v_cvt_f32_i32_e64 v1, v1 mul:4                                          ; 0064: d5850001 10000101
v_ashrrev_i32_e32 v0, 1, v0                                             ; 006c: 30000081
v_cvt_f32_i32_e64 v0, v0 mul:4                                          ; 0070: d5850000 10000100
v_add_f32_e32 v1, -1.0, v1                                              ; 0078: 060202f3
v_add_f32_e32 v0, -1.0, v0                                              ; 007c: 060000f3
v_mov_b32_e32 v2, 0.5                                                   ; 0080: 7e0402f0
v_mov_b32_e32 v3, 1.0                                                   ; 0084: 7e0602f2
exp pos0 v1, v0, v2, v3 done                                            ; 0088: f80008cf 03020001
s_endpgm                                                                ; 0090: bf810000
