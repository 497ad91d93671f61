s_add_u32 s2, s2, s5                                                     ; 0000: 80020502
s_addc_u32 s3, s3, 0                                                     ; 0004: 82038003
s_mov_b32 s32, 32                                                        ; 0008: bea003a0
s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), s2                               ; 000c: b982f814
s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s3                               ; 0010: b983f815
s_load_dwordx4 s[0:3], s[0:1], null                                      ; 0014: f4080000 fa000000
v_mov_b32_e32 v3, 0                                                      ; 001c: 7e060280
v_lshl_or_b32 v2, s4, 6, v0                                              ; 0020: d76f0002 04010c04
v_lshlrev_b32_e32 v0, 4, v0                                              ; 0028: 34000084
v_lshlrev_b64 v[4:5], 2, v[2:3]                                          ; 002c: d6ff0004 00020482
s_waitcnt lgkmcnt(0)                                                     ; 0034: bf8cc07f
v_add_co_u32 v4, vcc, s0, v4                                             ; 0038: d70f6a04 00020800
v_add_co_ci_u32_e64 v5, null, s1, v5, vcc                                ; 0040: d5287d05 01aa0a01
global_load_dword v7, v[4:5], off                                        ; 0048: dc308000 077d0004
v_mov_b32_e32 v4, v3                                                     ; 0050: 7e080303
v_lshlrev_b32_e32 v3, 2, v2                                              ; 0054: 34060482
v_lshlrev_b64 v[3:4], 2, v[3:4]                                          ; 0058: d6ff0003 00020682
v_add_co_u32 v11, vcc, s2, v3                                            ; 0060: d70f6a0b 00020602
v_add_co_ci_u32_e64 v12, null, s3, v4, vcc                               ; 0068: d5287d0c 01aa0803
s_mov_b64 s[2:3], exec                                                   ; 0070: be82047e
s_waitcnt vmcnt(0)                                                       ; 0074: bf8c3f70
v_mul_hi_u32 v1, 0xaaaaaaab, v7                                          ; 0078: d56a0001 00020eff aaaaaaab
v_add_nc_u32_e32 v8, 1, v7                                               ; 0084: 4a100e81
v_add_nc_u32_e32 v9, 2, v7                                               ; 0088: 4a120e82
v_add_nc_u32_e32 v10, 3, v7                                              ; 008c: 4a140e83
ds_write2_b32 v0, v7, v8 offset1:1                                       ; 0090: d8380100 00080700
global_store_dwordx4 v[11:12], v[7:10], off                              ; 0098: dc788000 007d070b
v_lshrrev_b32_e32 v1, 1, v1                                              ; 00a0: 2c020281
ds_write2_b32 v0, v9, v10 offset0:2 offset1:3                            ; 00a4: d8380302 000a0900
scratch_store_dwordx4 off, v[7:10], off                                  ; 00ac: dc784000 007f0700
v_lshl_add_u32 v1, v1, 1, v1                                             ; 00b4: d7460001 04050301
v_sub_nc_u32_e32 v1, v7, v1                                              ; 00bc: 4c020307
v_cmpx_lt_i32_e32 0, v1                                                  ; 00c0: 7d220280
s_xor_b64 s[2:3], exec, s[2:3]                                           ; 00c4: 8982027e
s_cbranch_execz 9                                                        ; 00c8: bf880009 -> 00f0
s_mov_b64 s[4:5], exec                                                   ; 00cc: be84047e
v_cmpx_ne_u32_e32 1, v1                                                  ; 00d0: 7daa0281
s_xor_b64 s[4:5], exec, s[4:5]                                           ; 00d4: 8984047e
v_mov_b32_e32 v0, v11                                                    ; 00d8: 7e00030b
v_mov_b32_e32 v1, v12                                                    ; 00dc: 7e02030c
s_andn2_saveexec_b64 s[4:5], s[4:5]                                      ; 00e0: be842704
s_mov_b64 s[6:7], src_shared_base                                        ; 00e4: be8604eb
v_mov_b32_e32 v1, s7                                                     ; 00e8: 7e020207
s_or_b64 exec, exec, s[4:5]                                              ; 00ec: 88fe047e
s_andn2_saveexec_b64 s[2:3], s[2:3]                                      ; 00f0: be822702
s_mov_b64 s[4:5], src_private_base                                       ; 00f4: be8404ed
s_mov_b32 s4, 0                                                          ; 00f8: be840380
v_mov_b32_e32 v0, s4                                                     ; 00fc: 7e000204
v_mov_b32_e32 v1, s5                                                     ; 0100: 7e020205
s_or_b64 exec, exec, s[2:3]                                              ; 0104: 88fe027e
v_add_nc_u32_e32 v2, 0x80, v2                                            ; 0108: 4a0404ff 00000080
v_mov_b32_e32 v3, 0                                                      ; 0110: 7e060280
v_lshlrev_b64 v[2:3], 2, v[2:3]                                          ; 0114: d6ff0002 00020482
v_add_co_u32 v2, vcc, s0, v2                                             ; 011c: d70f6a02 00020400
v_add_co_ci_u32_e64 v3, null, s1, v3, vcc                                ; 0124: d5287d03 01aa0601
s_getpc_b64 s[0:1]                                                       ; 012c: be801f00
s_add_u32 s0, s0, 0x74                                                   ; 0130: 8000ff00 00000074
s_addc_u32 s1, s1, lit(0x0)                                              ; 0138: 8201ff01 00000000
global_load_dword v2, v[2:3], off                                        ; 0140: dc308000 027d0002
s_swappc_b64 s[30:31], s[0:1]                                            ; 0148: be9e2100
v_lshrrev_b32_e32 v1, 6, v7                                              ; 014c: 2c020e86
s_waitcnt_vscnt null, 0x0                                                ; 0150: bbfd0000
buffer_gl0_inv                                                           ; 0154: e1c40000 00000000
v_mov_b32_e32 v3, 2                                                      ; 015c: 7e060282
v_and_b32_e32 v1, 12, v1                                                 ; 0160: 3602028c
scratch_load_dword v1, v1, off                                           ; 0164: dc304000 017d0001
global_load_dword v2, v[11:12], off offset:4                             ; 016c: dc308004 027d000b
v_lshlrev_b32_sdwa v3, v3, v7 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_3 ; 0174: 34060ef9 03060603
ds_read_b32 v3, v3                                                       ; 017c: d8d80000 03000003
s_waitcnt vmcnt(1)                                                       ; 0184: bf8c3f71
v_add_nc_u32_e32 v0, v1, v0                                              ; 0188: 4a000101
s_waitcnt vmcnt(0) lgkmcnt(0)                                            ; 018c: bf8c0070
v_add3_u32 v0, v0, v3, v2                                                ; 0190: d76d0000 040a0700
global_store_dword v[11:12], v0, off offset:4                            ; 0198: dc708004 007d000b
s_endpgm                                                                 ; 01a0: bf810000
s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)                                  ; 01a4: bf8c0000
v_and_b32_e32 v3, 3, v2                                                  ; 01a8: 36060483
v_bfe_u32 v5, v2, 4, 4                                                   ; 01ac: d5480005 02110902
v_lshlrev_b32_e32 v3, 2, v3                                              ; 01b4: 34060682
v_add_co_u32 v3, vcc, v0, v3                                             ; 01b8: d70f6a03 00020700
v_add_co_ci_u32_e64 v4, null, 0, v1, vcc                                 ; 01c0: d5287d04 01aa0280
v_add_co_u32 v5, vcc, v0, v5                                             ; 01c8: d70f6a05 00020b00
v_add_co_ci_u32_e64 v6, null, 0, v1, vcc                                 ; 01d0: d5287d06 01aa0280
flat_store_dword v[3:4], v2                                              ; 01d8: dc700000 007d0203
v_lshrrev_b32_e32 v2, 8, v2                                              ; 01e0: 2c040488
flat_load_ubyte v3, v[5:6]                                               ; 01e4: dc200000 037d0005
s_waitcnt vmcnt(0) lgkmcnt(0)                                            ; 01ec: bf8c0070
v_xor_b32_e32 v2, v3, v2                                                 ; 01f0: 3a040503
flat_store_byte v[5:6], v2                                               ; 01f4: dc600000 007d0205
flat_load_dwordx4 v[0:3], v[0:1]                                         ; 01fc: dc380000 007d0000
s_waitcnt vmcnt(0) lgkmcnt(0)                                            ; 0204: bf8c0070
v_mad_u64_u32 v[0:1], null, v1, 3, v[0:1]                                ; 0208: d5767d00 04010701
v_mul_lo_u32 v1, v3, 7                                                   ; 0210: d5690001 00010f03
v_lshl_add_u32 v2, v2, 2, v2                                             ; 0218: d7460002 04090502
v_add3_u32 v0, v0, v2, v1                                                ; 0220: d76d0000 04060500
s_setpc_b64 s[30:31]                                                     ; 0228: be80201e
