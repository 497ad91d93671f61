s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[6:7], s3, 0                                                 ; 0004: 92868003
s_mov_b32 exec_lo, s6                                                   ; 0008: befe0306
s_cbranch_execz 56                                                      ; 000c: bf880038
s_load_dwordx4 s[12:15], s[0:1], 0x60                                   ; 0010: f4080300 fa000060
s_mov_b32 s3, s9                                                        ; 0018: be830309
s_movk_i32 s9, 0x8000                                                   ; 001c: b0098000
s_load_dwordx4 s[16:19], s[8:9], null                                   ; 0020: f4080404 fa000000
v_add_nc_u32_e32 v4, s3, v2                                             ; 0028: 4a080403
s_waitcnt lgkmcnt(0)                                                    ; 002c: bf8cc07f
buffer_load_dwordx2 v[2:3], v4, s[16:19], 0 idxen                       ; 0030: e0342000 80040204
v_add_nc_u32_e32 v4, s10, v5                                            ; 0038: 4a080a0a
v_cvt_f32_i32_e64 v4, v4 div:2                                          ; 003c: d5850004 18000104
v_sub_f32_e32 v4, 1.0, v4                                               ; 0044: 080808f2
v_bfe_u32 v5, v1, 8, 5                                                  ; 0048: d5480005 02151101
v_mul_u32_u24_sdwa v6, 48, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0050: 160c02f9 008606b0
v_lshl_add_u32 v6, v5, 4, v6                                            ; 0058: d7460006 04190905
v_cvt_f32_i32_e32 v0, v0                                                ; 0060: 7e000b00
s_movk_i32 s3, 0x50                                                     ; 0064: b0030050
v_mul_u32_u24_sdwa v7, s3, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0068: 160e02f9 00860603
v_mov_b32_e32 v8, 0x40400000                                            ; 0070: 7e1002ff 40400000
v_mov_b32_e32 v9, 4.0                                                   ; 0078: 7e1202f6
v_lshrrev_b64 v[10:11], 0, 0x40a00000                                   ; 007c: d700000a 0001fe80 40a00000
ds_write_b128 v7, v[8:11] offset:1968                                   ; 0088: db7c07b0 00000807
v_add_f32_e32 v8, 4.0, v0                                               ; 0090: 061000f6
v_mov_b32_e32 v9, 0                                                     ; 0094: 7e120280
ds_write_b64 v7, v[8:9] offset:1984                                     ; 0098: d93407c0 00000807
s_waitcnt lgkmcnt(0)                                                    ; 00a0: bf8cc07f
s_barrier                                                               ; 00a4: bf8a0000
v_cmp_eq_i32_e32 vcc_lo, 0, v5                                          ; 00a8: 7d040a80
s_waitcnt vmcnt(0)                                                      ; 00ac: bf8c3f70
v_mul_f32_e32 v8, v2, v4                                                ; 00b0: 10100902
v_mul_f32_e32 v9, v3, v4                                                ; 00b4: 10120903
buffer_store_dwordx2 v[8:9], v6, s[12:15], s2 offen glc                 ; 00b8: e0745000 02030806
s_and_saveexec_b32 s2, vcc_lo                                           ; 00c0: be823c6a
s_load_dwordx4 s[8:11], s[0:1], 0x50                                    ; 00c4: f4080200 fa000050
ds_read_b96 v[4:6], v7 offset:1968                                      ; 00cc: dbf807b0 04000007
ds_read_b32 v7, v7 offset:1984                                          ; 00d4: d8d807c0 07000007
v_lshlrev_b32_sdwa v0, 4, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 00dc: 340002f9 00860684
s_waitcnt lgkmcnt(0)                                                    ; 00e4: bf8cc07f
buffer_store_dwordx4 v[4:7], v0, s[8:11], s4 offen glc                  ; 00e8: e0785000 04020400
s_endpgm                                                                ; 00f0: bf810000
