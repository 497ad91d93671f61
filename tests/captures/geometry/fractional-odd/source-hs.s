s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[6:7], s3, 0                                                 ; 0004: 92868003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[6:7]                                          ; 000c: 85fe06c1
s_cbranch_execz 60                                                      ; 0010: bf88003c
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
v_add_f32_e32 v8, 0x3fc00000, v0                                        ; 0068: 061000ff 3fc00000
v_sub_f32_e32 v10, 0x40900000, v0                                       ; 0070: 081400ff 40900000
s_movk_i32 s3, 0x50                                                     ; 0078: b0030050
v_mul_u32_u24_sdwa v7, s3, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 007c: 160e02f9 00860603
v_mov_b32_e32 v9, 0x40100000                                            ; 0084: 7e1202ff 40100000
v_mov_b32_e32 v11, 0                                                    ; 008c: 7e160280
ds_write_b128 v7, v[8:11] offset:1968                                   ; 0090: db7c07b0 00000807
s_mov_b32 s3, 0x3e800000                                                ; 0098: be8303ff 3e800000
v_fmaak_f32 v8, s3, v0, 0x40600000                                      ; 00a0: 5a100003 40600000
v_mov_b32_e32 v9, 0                                                     ; 00a8: 7e120280
ds_write_b64 v7, v[8:9] offset:1984                                     ; 00ac: d93407c0 00000807
s_waitcnt lgkmcnt(0)                                                    ; 00b4: bf8cc07f
s_barrier                                                               ; 00b8: bf8a0000
v_cmp_eq_i32_e32 vcc, 0, v5                                             ; 00bc: 7d040a80
s_waitcnt vmcnt(0)                                                      ; 00c0: bf8c3f70
v_mul_f32_e32 v8, v2, v4                                                ; 00c4: 10100902
v_mul_f32_e32 v9, v3, v4                                                ; 00c8: 10120903
buffer_store_dwordx2 v[8:9], v6, s[12:15], s2 offen glc                 ; 00cc: e0745000 02030806
s_and_saveexec_b64 s[2:3], vcc                                          ; 00d4: be82246a
s_load_dwordx4 s[8:11], s[0:1], 0x50                                    ; 00d8: f4080200 fa000050
ds_read_b96 v[4:6], v7 offset:1968                                      ; 00e0: dbf807b0 04000007
ds_read_b32 v7, v7 offset:1984                                          ; 00e8: d8d807c0 07000007
v_lshlrev_b32_sdwa v0, 4, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 00f0: 340002f9 00860684
s_waitcnt lgkmcnt(0)                                                    ; 00f8: bf8cc07f
buffer_store_dwordx4 v[4:7], v0, s[8:11], s4 offen glc                  ; 00fc: e0785000 04020400
s_endpgm                                                                ; 0104: bf810000
