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
s_cbranch_execz 25                                                      ; 0058: bf880019
s_mov_b32 s0, s9                                                        ; 005c: be800309
s_movk_i32 s9, 0x8000                                                   ; 0060: b0098000
s_load_dwordx4 s[4:7], s[8:9], null                                     ; 0064: f4080104 fa000000
v_add_nc_u32_e32 v0, s0, v5                                             ; 006c: 4a000a00
s_waitcnt lgkmcnt(0)                                                    ; 0070: bf8cc07f
s_clause 0x1                                                            ; 0074: bfa10001
buffer_load_dwordx2 v[2:3], v0, s[4:7], 0 idxen                         ; 0078: e0342000 80010200
buffer_load_dwordx2 v[0:1], v0, s[4:7], 0 idxen offset:24               ; 0080: e0342018 80010000
s_mov_b32 s0, 0x3f6e147b                                                ; 0088: be8003ff 3f6e147b
v_mov_b32_e32 v4, 0.5                                                   ; 0090: 7e0802f0
v_mov_b32_e32 v5, 1.0                                                   ; 0094: 7e0a02f2
s_waitcnt vmcnt(1)                                                      ; 0098: bf8c3f71
v_fmaak_f32 v2, s0, v2, 0x3c54fdf4                                      ; 009c: 5a040400 3c54fdf4
v_fmaak_f32 v3, s0, v3, 0x3cdd2f1b                                      ; 00a4: 5a060600 3cdd2f1b
exp pos0 v2, v3, v4, v5 done                                            ; 00ac: f80008cf 05040302
s_waitcnt vmcnt(0)                                                      ; 00b4: bf8c3f70
exp param0 v0, v1, off, off                                             ; 00b8: f8000203 80800100
s_endpgm                                                                ; 00c0: bf810000
