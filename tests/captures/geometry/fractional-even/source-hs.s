s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[6:7], s3, 0                                                 ; 0004: 92868003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[6:7]                                          ; 000c: 85fe06c1
s_cbranch_execz 18                                                      ; 0010: bf880012
s_mov_b32 s5, s9                                                        ; 0014: be850309
s_movk_i32 s9, 0x8000                                                   ; 0018: b0098000
s_load_dwordx4 s[12:15], s[8:9], null                                   ; 001c: f4080304 fa000000
v_add_nc_u32_e32 v2, s5, v2                                             ; 0024: 4a040405
s_waitcnt lgkmcnt(0)                                                    ; 0028: bf8cc07f
buffer_load_dwordx2 v[6:7], v2, s[12:15], 0 idxen                       ; 002c: e0342000 80030602
v_add_nc_u32_e32 v2, s10, v5                                            ; 0034: 4a040a0a
v_cvt_f32_i32_e64 v2, v2 div:2                                          ; 0038: d5850002 18000102
v_sub_f32_e32 v2, 1.0, v2                                               ; 0040: 080404f2
v_lshlrev_b32_e32 v3, 4, v3                                             ; 0044: 34060684
s_waitcnt vmcnt(0)                                                      ; 0048: bf8c3f70
v_mul_f32_e32 v4, v6, v2                                                ; 004c: 10080506
v_mul_f32_e32 v5, v7, v2                                                ; 0050: 100a0507
ds_write_b64 v3, v[4:5]                                                 ; 0054: d9340000 00000403
s_lshr_b32 s3, s3, 8                                                    ; 005c: 90038803
s_bfm_b64 s[6:7], s3, 0                                                 ; 0060: 92868003
s_bitcmp1_b32 s3, 6                                                     ; 0064: bf0d8603
s_cselect_b64 exec, -1, s[6:7]                                          ; 0068: 85fe06c1
s_cbranch_execz 79                                                      ; 006c: bf88004f
s_waitcnt lgkmcnt(0)                                                    ; 0070: bf8cc07f
s_barrier                                                               ; 0074: bf8a0000
v_bfe_u32 v2, v1, 8, 5                                                  ; 0078: d5480002 02151101
v_mul_hi_i32 v3, v2, 0x55555556                                         ; 0080: d56c0003 0001ff02 55555556
v_lshrrev_b32_e32 v4, 31, v3                                            ; 008c: 2c08069f
v_add_nc_u32_e32 v3, v3, v4                                             ; 0090: 4a060903
v_lshl_add_u32 v3, v3, 1, v3                                            ; 0094: d7460003 040d0303
v_sub_nc_u32_e32 v3, v2, v3                                             ; 009c: 4c060702
v_add_nc_u32_e32 v4, 3, v3                                              ; 00a0: 4a080683
v_cmp_le_i32_e32 vcc, 0, v2                                             ; 00a4: 7d060480
v_cmp_eq_i32_e64 s[6:7], 0, v3                                          ; 00a8: d4820006 00020680
s_or_b64 vcc, s[6:7], vcc                                               ; 00b0: 88ea6a06
v_cndmask_b32_e32 v3, v4, v3, vcc                                       ; 00b4: 02060704
v_mul_u32_u24_sdwa v4, 48, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 00b8: 160802f9 008606b0
v_lshl_add_u32 v3, v3, 4, v4                                            ; 00c0: d7460003 04110903
ds_read_b64 v[4:5], v3                                                  ; 00c8: d9d80000 04000003
s_load_dwordx4 s[8:11], s[0:1], 0x60                                    ; 00d0: f4080200 fa000060
v_cmp_gt_i32_e32 vcc, 3, v2                                             ; 00d8: 7d080483
v_cndmask_b32_e64 v3, 0x3dcccccd, 1.0, vcc                              ; 00dc: d5010003 01a9e4ff 3dcccccd
s_waitcnt lgkmcnt(0)                                                    ; 00e8: bf8cc07f
v_mul_f32_e32 v6, v4, v3                                                ; 00ec: 100c0704
v_mul_f32_e32 v7, v5, v3                                                ; 00f0: 100e0705
s_movk_i32 s3, 0x50                                                     ; 00f4: b0030050
v_mul_u32_u24_sdwa v3, s3, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 00f8: 160602f9 00860603
v_lshl_add_u32 v3, v2, 4, v3                                            ; 0100: d7460003 040d0902
buffer_store_dwordx2 v[6:7], v3, s[8:11], s2 offen glc                  ; 0108: e0745000 02020603
v_cvt_f32_i32_e32 v0, v0                                                ; 0110: 7e000b00
v_add_f32_e32 v4, 0x3fc00000, v0                                        ; 0114: 060800ff 3fc00000
v_sub_f32_e32 v6, 0x40900000, v0                                        ; 011c: 080c00ff 40900000
s_movk_i32 s2, 0x70                                                     ; 0124: b0020070
v_mul_u32_u24_sdwa v3, s2, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0128: 160602f9 00860602
v_mov_b32_e32 v5, 0x40100000                                            ; 0130: 7e0a02ff 40100000
v_mov_b32_e32 v7, 0x40400000                                            ; 0138: 7e0e02ff 40400000
ds_write_b128 v3, v[4:7] offset:2000                                    ; 0140: db7c07d0 00000403
s_mov_b32 s2, 0x3e800000                                                ; 0148: be8203ff 3e800000
v_fmaak_f32 v4, s2, v0, 0x40600000                                      ; 0150: 5a080002 40600000
v_mov_b32_e32 v5, 0x40200000                                            ; 0158: 7e0a02ff 40200000
ds_write_b64 v3, v[4:5] offset:2016                                     ; 0160: d93407e0 00000403
s_waitcnt lgkmcnt(0)                                                    ; 0168: bf8cc07f
s_barrier                                                               ; 016c: bf8a0000
s_mov_b64 s[2:3], exec                                                  ; 0170: be82047e
v_cmpx_eq_i32_e32 0, v2                                                 ; 0174: 7d240480
s_load_dwordx4 s[8:11], s[0:1], 0x50                                    ; 0178: f4080200 fa000050
ds_read_b128 v[4:7], v3 offset:2000                                     ; 0180: dbfc07d0 04000003
ds_read_b64 v[2:3], v3 offset:2016                                      ; 0188: d9d807e0 02000003
v_mul_u32_u24_sdwa v0, 24, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0190: 160002f9 00860698
s_waitcnt lgkmcnt(0)                                                    ; 0198: bf8cc07f
buffer_store_dwordx4 v[4:7], v0, s[8:11], s4 offen glc                  ; 019c: e0785000 04020400
buffer_store_dwordx2 v[2:3], v0, s[8:11], s4 offen offset:16 glc        ; 01a4: e0745010 04020200
s_endpgm                                                                ; 01ac: bf810000
