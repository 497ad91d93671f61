s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[6:7], s3, 0                                                 ; 0004: 92868003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[6:7]                                          ; 000c: 85fe06c1
s_cbranch_execz 54                                                      ; 0010: bf880036
s_load_dwordx4 s[12:15], s[0:1], 0x60                                   ; 0014: f4080300 fa000060
s_mov_b32 s3, s9                                                        ; 001c: be830309
s_movk_i32 s9, 0x8000                                                   ; 0020: b0098000
s_load_dwordx4 s[16:19], s[8:9], null                                   ; 0024: f4080404 fa000000
v_add_nc_u32_e32 v4, s3, v2                                             ; 002c: 4a080403
s_waitcnt lgkmcnt(0)                                                    ; 0030: bf8cc07f
buffer_load_dwordx2 v[2:3], v4, s[16:19], 0 idxen                       ; 0034: e0342000 80040204
v_add_nc_u32_e32 v4, s10, v5                                            ; 003c: 4a080a0a
v_cvt_f32_i32_e64 v4, v4 div:2                                          ; 0040: d5850004 18000104
v_sub_f32_e32 v4, 1.0, v4                                               ; 0048: 080808f2
v_bfe_u32 v5, v1, 8, 5                                                  ; 004c: d5480005 02151101
v_mul_u32_u24_sdwa v6, 48, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0054: 160c02f9 008606b0
v_lshl_add_u32 v6, v5, 4, v6                                            ; 005c: d7460006 04190905
v_cvt_f32_i32_e32 v0, v0                                                ; 0064: 7e000b00
v_add_f32_e32 v8, 4.0, v0                                               ; 0068: 061000f6
v_fma_f32 v9, 0.5, v0, 2.0                                              ; 006c: d54b0009 03d200f0
s_movk_i32 s3, 0x50                                                     ; 0074: b0030050
v_mul_u32_u24_sdwa v0, s3, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0078: 160002f9 00860603
v_lshrrev_b64 v[10:11], 0, 0                                            ; 0080: d700000a 00010080
ds_write_b128 v0, v[8:11] offset:1968                                   ; 0088: db7c07b0 00000800
v_lshrrev_b64 v[8:9], 0, 0                                              ; 0090: d7000008 00010080
ds_write_b64 v0, v[8:9] offset:1984                                     ; 0098: d93407c0 00000800
s_waitcnt lgkmcnt(0)                                                    ; 00a0: bf8cc07f
s_barrier                                                               ; 00a4: bf8a0000
v_cmp_eq_i32_e32 vcc, 0, v5                                             ; 00a8: 7d040a80
s_waitcnt vmcnt(0)                                                      ; 00ac: bf8c3f70
v_mul_f32_e32 v8, v2, v4                                                ; 00b0: 10100902
v_mul_f32_e32 v9, v3, v4                                                ; 00b4: 10120903
buffer_store_dwordx2 v[8:9], v6, s[12:15], s2 offen glc                 ; 00b8: e0745000 02030806
s_and_saveexec_b64 s[2:3], vcc                                          ; 00c0: be82246a
s_load_dwordx4 s[8:11], s[0:1], 0x50                                    ; 00c4: f4080200 fa000050
ds_read_b64 v[2:3], v0 offset:1968                                      ; 00cc: d9d807b0 02000000
v_lshlrev_b32_sdwa v0, 3, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 00d4: 340002f9 00860683
s_waitcnt lgkmcnt(0)                                                    ; 00dc: bf8cc07f
v_mov_b32_e32 v4, v2                                                    ; 00e0: 7e080302
buffer_store_dwordx2 v[3:4], v0, s[8:11], s4 offen glc                  ; 00e4: e0745000 04020300
s_endpgm                                                                ; 00ec: bf810000
