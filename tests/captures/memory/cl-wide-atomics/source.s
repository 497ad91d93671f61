s_load_dwordx4 s[8:11], s[4:5], null                                     ; 0000: f4080202 fa000000
v_mov_b32_e32 v2, 0                                                      ; 0008: 7e040280
v_lshl_or_b32 v1, s6, 7, v0                                              ; 000c: d76f0001 04010e06
v_lshlrev_b32_e32 v6, 3, v0                                              ; 0014: 340c0083
v_lshlrev_b64 v[3:4], 3, v[1:2]                                          ; 0018: d6ff0003 00020283
s_waitcnt lgkmcnt(0)                                                     ; 0020: bf8cc07f
v_add_co_u32 v3, vcc, s8, v3                                             ; 0024: d70f6a03 00020608
v_add_co_ci_u32_e32 v4, vcc, s9, v4, vcc                                 ; 002c: 50080809
v_cmp_gt_u32_e32 vcc, 8, v0                                              ; 0030: 7d880088
global_load_dwordx2 v[4:5], v[3:4], off                                  ; 0034: dc348000 047d0003
s_and_saveexec_b64 s[0:1], vcc                                           ; 003c: be80246a
v_mov_b32_e32 v3, v2                                                     ; 0040: 7e060302
ds_write_b64 v6, v[2:3]                                                  ; 0044: d9340000 00000206
s_waitcnt_depctr depctr_vm_vsrc(0)                                       ; 004c: bfa3ff03
s_or_b64 exec, exec, s[0:1]                                              ; 0050: 88fe007e
v_cmp_gt_u32_e64 s[0:1], 2, v0                                           ; 0054: d4c40000 00020082
v_lshlrev_b32_e32 v7, 2, v0                                              ; 005c: 340e0082
s_and_saveexec_b64 s[2:3], s[0:1]                                        ; 0060: be822400
v_mov_b32_e32 v1, 1                                                      ; 0064: 7e020281
ds_write_b32 v7, v1 offset:64                                            ; 0068: d8340040 00000107
s_waitcnt_depctr depctr_vm_vsrc(0)                                       ; 0070: bfa3ff03
s_or_b64 exec, exec, s[2:3]                                              ; 0074: 88fe027e
s_waitcnt vmcnt(0)                                                       ; 0078: bf8c3f70
v_and_b32_e32 v1, 3, v4                                                  ; 007c: 36020883
v_lshrrev_b32_e32 v2, 5, v4                                              ; 0080: 2c040885
s_waitcnt lgkmcnt(0)                                                     ; 0084: bf8cc07f
s_barrier                                                                ; 0088: bf8a0000
buffer_gl0_inv                                                           ; 008c: e1c40000 00000000
v_lshlrev_b32_e32 v1, 3, v1                                              ; 0094: 34020283
v_and_b32_e32 v2, 24, v2                                                 ; 0098: 36040498
v_and_b32_e32 v0, 1, v0                                                  ; 009c: 36000081
s_mov_b64 s[4:5], 0                                                      ; 00a0: be840480
ds_add_u64 v1, v[4:5]                                                    ; 00a4: d9000000 00000401
ds_max_u64 v2, v[4:5] offset:32                                          ; 00ac: d9200020 00000402
v_mov_b32_e32 v2, 1                                                      ; 00b4: 7e040281
v_lshl_or_b32 v0, v0, 2, 64                                              ; 00b8: d76f0000 03010500
v_or_b32_e32 v1, 1, v4                                                   ; 00c0: 38020881
v_mul_lo_u32 v3, v2, v1                                                  ; 00c4: d5690003 00020302
ds_cmpst_rtn_b32 v3, v0, v2, v3                                          ; 00cc: d8c00000 03030200
s_waitcnt lgkmcnt(0)                                                     ; 00d4: bf8cc07f
v_cmp_eq_u32_e64 s[2:3], v3, v2                                          ; 00d8: d4c20002 00020503
v_mov_b32_e32 v2, v3                                                     ; 00e0: 7e040303
s_or_b64 s[4:5], s[2:3], s[4:5]                                          ; 00e4: 88840402
s_andn2_b64 exec, exec, s[4:5]                                           ; 00e8: 8afe047e
s_cbranch_execnz 65525                                                   ; 00ec: bf89fff5 -> 00c4 ; back
s_or_b64 exec, exec, s[4:5]                                              ; 00f0: 88fe047e
v_bfe_u32 v0, v4, 9, 4                                                   ; 00f4: d5480000 02111304
v_and_b32_e32 v1, 24, v4                                                 ; 00fc: 36020898
v_add_co_u32 v0, s[2:3], s10, v0                                         ; 0100: d70f0200 0002000a
v_add_co_ci_u32_e64 v8, s[2:3], s11, 0, s[2:3]                           ; 0108: d5280208 0009000b
v_add_co_u32 v2, s[4:5], s10, v1                                         ; 0110: d70f0402 0002020a
v_add_co_u32 v9, s[2:3], 0xc0, v0                                        ; 0118: d70f0209 000200ff 000000c0
v_add_co_ci_u32_e64 v3, s[4:5], s11, 0, s[4:5]                           ; 0124: d5280403 0011000b
v_add_co_ci_u32_e64 v1, s[2:3], 0, v8, s[2:3]                            ; 012c: d5280201 000a1080
v_and_b32_e32 v0, -4, v9                                                 ; 0134: 360012c4
s_waitcnt_vscnt null, 0x0                                                ; 0138: bbfd0000
global_atomic_smin_x2 v[2:3], v[4:5], off offset:128                     ; 013c: dd548080 007d0402
v_and_b32_e32 v2, 3, v9                                                  ; 0144: 36041283
s_mov_b64 s[4:5], 0                                                      ; 0148: be840480
global_load_dword v3, v[0:1], off                                        ; 014c: dc308000 037d0000
v_lshlrev_b32_e32 v2, 3, v2                                              ; 0154: 34040483
v_lshlrev_b32_e64 v5, v2, 0xff                                           ; 0158: d51a0005 0001ff02 000000ff
v_lshlrev_b32_sdwa v4, v2, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0164: 340808f9 00060602
v_not_b32_e32 v8, v5                                                     ; 016c: 7e106f05
s_waitcnt vmcnt(0)                                                       ; 0170: bf8c3f70
v_add_nc_u32_e32 v2, v3, v4                                              ; 0174: 4a040903
v_and_b32_e32 v2, v2, v5                                                 ; 0178: 36040b02
v_and_or_b32 v2, v3, v8, v2                                              ; 017c: d7710002 040a1103
global_atomic_cmpswap v2, v[0:1], v[2:3], off glc                        ; 0184: dcc58000 027d0200
s_waitcnt vmcnt(0)                                                       ; 018c: bf8c3f70
v_cmp_eq_u32_e64 s[2:3], v2, v3                                          ; 0190: d4c20002 00020702
v_mov_b32_e32 v3, v2                                                     ; 0198: 7e060302
s_or_b64 s[4:5], s[2:3], s[4:5]                                          ; 019c: 88840402
s_andn2_b64 exec, exec, s[4:5]                                           ; 01a0: 8afe047e
s_cbranch_execnz 65522                                                   ; 01a4: bf89fff2 -> 0170 ; back
s_or_b64 exec, exec, s[4:5]                                              ; 01a8: 88fe047e
s_waitcnt_vscnt null, 0x0                                                ; 01ac: bbfd0000
s_barrier                                                                ; 01b0: bf8a0000
buffer_gl0_inv                                                           ; 01b4: e1c40000 00000000
s_and_saveexec_b64 s[2:3], vcc                                           ; 01bc: be82246a
s_cbranch_execz 11                                                       ; 01c0: bf88000b -> 01f0
s_waitcnt_vscnt null, 0x0                                                ; 01c4: bbfd0000
ds_read_b64 v[0:1], v6                                                   ; 01c8: d9d80000 00000006
s_waitcnt lgkmcnt(0)                                                     ; 01d0: bf8cc07f
global_atomic_xor_x2 v6, v[0:1], s[10:11]                                ; 01d4: dd6c8000 000a0006
s_waitcnt_vscnt null, 0x0                                                ; 01dc: bbfd0000
buffer_gl1_inv                                                           ; 01e0: e1c80000 00000000
buffer_gl0_inv                                                           ; 01e8: e1c40000 00000000
s_waitcnt_depctr depctr_vm_vsrc(0)                                       ; 01f0: bfa3ff03
s_or_b64 exec, exec, s[2:3]                                              ; 01f4: 88fe027e
s_and_saveexec_b64 s[2:3], s[0:1]                                        ; 01f8: be822400
s_cbranch_execz 7                                                        ; 01fc: bf880007 -> 021c
s_waitcnt_vscnt null, 0x0                                                ; 0200: bbfd0000
ds_read_b32 v0, v7 offset:64                                             ; 0204: d8d80040 00000007
v_mov_b32_e32 v1, 0                                                      ; 020c: 7e020280
s_waitcnt lgkmcnt(0)                                                     ; 0210: bf8cc07f
global_atomic_add_x2 v6, v[0:1], s[10:11] offset:64                      ; 0214: dd488040 000a0006
s_endpgm                                                                 ; 021c: bf810000
