s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[6:7], s3, 0                                                 ; 0004: 92868003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[6:7]                                          ; 000c: 85fe06c1
s_cbranch_execz 56                                                      ; 0010: bf880038
v_add_nc_u32_e32 v2, s8, v2                                             ; 0014: 4a040408
v_cvt_f32_i32_e32 v6, v2                                                ; 0018: 7e0c0b02
v_add_nc_u32_e32 v2, s9, v5                                             ; 001c: 4a040a09
v_cvt_f32_i32_e32 v7, v2                                                ; 0020: 7e0e0b02
v_lshlrev_b32_e32 v2, 4, v3                                             ; 0024: 34040684
ds_write_b64 v2, v[6:7]                                                 ; 0028: d9340000 00000602
s_load_dwordx4 s[8:11], s[0:1], 0x60                                    ; 0030: f4080200 fa000060
v_bfe_u32 v2, v1, 8, 5                                                  ; 0038: d5480002 02151101
v_lshlrev_b32_sdwa v3, 6, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0040: 340602f9 00860686
v_lshl_add_u32 v4, v2, 4, v3                                            ; 0048: d7460004 040d0902
s_movk_i32 s3, 0x60                                                     ; 0050: b0030060
s_waitcnt lgkmcnt(0)                                                    ; 0054: bf8cc07f
buffer_store_dwordx2 v[6:7], v4, s[8:11], s2 offen glc                  ; 0058: e0745000 02020604
v_cvt_f32_i32_e32 v0, v0                                                ; 0060: 7e000b00
v_mul_f32_e32 v4, 0x3e4ccccd, v0                                        ; 0064: 100800ff 3e4ccccd
v_floor_f32_e32 v4, v4                                                  ; 006c: 7e084904
v_fma_f32 v0, 0x40a00000, -v4, v0                                       ; 0070: d54b0000 440208ff 40a00000
ds_read_b64 v[4:5], v3                                                  ; 007c: d9d80000 04000003
s_waitcnt lgkmcnt(0)                                                    ; 0084: bf8cc07f
v_sub_f32_e32 v4, v0, v5                                                ; 0088: 08080b00
v_mul_u32_u24_sdwa v0, s3, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 008c: 160002f9 00860603
v_mov_b32_e32 v5, 1.0                                                   ; 0094: 7e0a02f2
v_mov_b32_e32 v6, 1.0                                                   ; 0098: 7e0c02f2
v_mov_b32_e32 v7, 1.0                                                   ; 009c: 7e0e02f2
ds_write_b128 v0, v[4:7] offset:2624                                    ; 00a0: db7c0a40 00000400
v_mov_b32_e32 v4, 1.0                                                   ; 00a8: 7e0802f2
v_mov_b32_e32 v5, 1.0                                                   ; 00ac: 7e0a02f2
ds_write_b64 v0, v[4:5] offset:2640                                     ; 00b0: d9340a50 00000400
s_mov_b64 s[2:3], exec                                                  ; 00b8: be82047e
v_cmpx_eq_i32_e32 0, v2                                                 ; 00bc: 7d240480
s_load_dwordx4 s[8:11], s[0:1], 0x50                                    ; 00c0: f4080200 fa000050
ds_read_b128 v[4:7], v0 offset:2624                                     ; 00c8: dbfc0a40 04000000
ds_read_b64 v[2:3], v0 offset:2640                                      ; 00d0: d9d80a50 02000000
v_mul_u32_u24_sdwa v0, 24, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 00d8: 160002f9 00860698
s_waitcnt lgkmcnt(0)                                                    ; 00e0: bf8cc07f
buffer_store_dwordx4 v[4:7], v0, s[8:11], s4 offen glc                  ; 00e4: e0785000 04020400
buffer_store_dwordx2 v[2:3], v0, s[8:11], s4 offen offset:16 glc        ; 00ec: e0745010 04020200
s_endpgm                                                                ; 00f4: bf810000
