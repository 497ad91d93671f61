s_mov_b32 s0, s3                                                         ; 0000: be800303
s_movk_i32 s3, 0x8000                                                    ; 0004: b0038000
s_load_dwordx4 s[4:7], s[2:3], null                                      ; 0008: f4080101 fa000000
v_lshl_add_u32 v1, s0, 7, v0                                             ; 0010: d7460001 04010e00
v_lshlrev_b32_e32 v1, 2, v1                                              ; 0018: 34020282
s_waitcnt lgkmcnt(0)                                                     ; 001c: bf8cc07f
buffer_load_dword v1, v1, s[4:7], 0 offen                                ; 0020: e0301000 80010101
v_lshlrev_b32_e32 v0, 2, v0                                              ; 0028: 34000082
v_mov_b32_e32 v2, 0                                                      ; 002c: 7e040280
ds_write_b32 v0, v2                                                      ; 0030: d8340000 00000200
s_waitcnt lgkmcnt(0)                                                     ; 0038: bf8cc07f
s_barrier                                                                ; 003c: bf8a0000
s_waitcnt vmcnt(0)                                                       ; 0040: bf8c3f70
v_mul_lo_u32 v0, v1, v1                                                  ; 0044: d5690000 00020301
v_mov_b32_e32 v3, v0                                                     ; 004c: 7e060300
s_mov_b64 s[4:5], exec                                                   ; 0050: be84047e
v_and_b32_e32 v4, 0x7f, v3                                               ; 0054: 360806ff 0000007f
v_lshlrev_b32_e32 v4, 2, v4                                              ; 005c: 34080882
ds_cmpst_rtn_b32 v4, v4, v2, v1                                          ; 0060: d8c00000 04010204
s_waitcnt lgkmcnt(0)                                                     ; 0068: bf8cc07f
v_cmp_ne_i32_e32 vcc, v4, v1                                             ; 006c: 7d0a0304
v_cmp_ne_i32_e64 s[6:7], 0, v4                                           ; 0070: d4850006 00020880
s_and_b64 s[6:7], s[6:7], vcc                                            ; 0078: 87866a06
s_and_saveexec_b64 s[6:7], s[6:7]                                        ; 007c: be862406
s_andn2_b64 exec, s[6:7], exec                                           ; 0080: 8afe7e06
s_andn2_b64 s[6:7], s[6:7], exec                                         ; 0084: 8a867e06
s_cbranch_scc0 3                                                         ; 0088: bf840003 -> 0098
s_mov_b64 exec, s[6:7]                                                   ; 008c: befe0406
v_add_nc_u32_e32 v3, 1, v3                                               ; 0090: 4a060681
s_branch 65519                                                           ; 0094: bf82ffef -> 0054 ; back
s_mov_b64 exec, s[4:5]                                                   ; 0098: befe0404
v_cmp_eq_i32_e32 vcc, 0, v4                                              ; 009c: 7d040880
s_and_saveexec_b64 s[4:5], vcc                                           ; 00a0: be84246a
s_cbranch_execz 66                                                       ; 00a4: bf880042 -> 01b0
s_load_dwordx4 s[8:11], s[2:3], 0x20                                     ; 00a8: f4080201 fa000020
s_lshl2_add_u32 s0, s0, 8                                                ; 00b0: 97808800
s_or_saveexec_b64 s[6:7], -1                                             ; 00b4: be8625c1
v_cndmask_b32_e64 v2, 0, v1, s[6:7]                                      ; 00b8: d5010002 001a0280
v_add_nc_u32_dpp v2, v2, v2 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 00c0: 4a0404fa ff04b102
v_add_nc_u32_dpp v2, v2, v2 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf fi:1 ; 00c8: 4a0404fa ff044e02
v_add_nc_u32_dpp v2, v2, v2 row_half_mirror row_mask:0xf bank_mask:0xf fi:1 ; 00d0: 4a0404fa ff054102
v_add_nc_u32_dpp v2, v2, v2 row_mirror row_mask:0xf bank_mask:0xf fi:1   ; 00d8: 4a0404fa ff054002
v_permlanex16_b32 v3, v2, 0, 0                                           ; 00e0: d7780003 02010102
v_add_nc_u32_e32 v2, v2, v3                                              ; 00e8: 4a040702
v_readlane_b32 s1, v2, 0                                                 ; 00ec: d7600001 00010102
v_add_nc_u32_e32 v2, s1, v2                                              ; 00f4: 4a040401
s_mov_b64 exec, s[6:7]                                                   ; 00f8: befe0406
v_readlane_b32 s1, v2, 63                                                ; 00fc: d7600001 00017f02
s_ff1_i32_b64 s6, exec                                                   ; 0104: be86147e
s_lshl_b64 s[6:7], 1, s6                                                 ; 0108: 8f860681
s_and_saveexec_b64 s[6:7], s[6:7]                                        ; 010c: be862406
s_cbranch_execz 4                                                        ; 0110: bf880004 -> 0124
v_mov_b32_e32 v4, s1                                                     ; 0114: 7e080201
s_waitcnt lgkmcnt(0)                                                     ; 0118: bf8cc07f
buffer_atomic_add v4, off, s[8:11], s0                                   ; 011c: e0c80000 00020480
s_mov_b64 exec, s[6:7]                                                   ; 0124: befe0406
s_mov_b64 s[0:1], exec                                                   ; 0128: be80047e
s_load_dwordx4 s[12:15], s[2:3], 0x10                                    ; 012c: f4080301 fa000010
v_lshlrev_b32_sdwa v4, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0 ; 0134: 340800f9 00860682
v_mov_b32_e32 v6, v1                                                     ; 013c: 7e0c0301
v_mov_b32_e32 v7, 0                                                      ; 0140: 7e0e0280
s_waitcnt lgkmcnt(0)                                                     ; 0144: bf8cc07f
buffer_atomic_cmpswap v[6:7], v4, s[12:15], 0 offen glc                  ; 0148: e0c45000 80030604
s_waitcnt vmcnt(0)                                                       ; 0150: bf8c3f70
v_cmp_ne_i32_e32 vcc, v6, v1                                             ; 0154: 7d0a0306
v_cmp_ne_i32_e64 s[6:7], 0, v6                                           ; 0158: d4850006 00020c80
s_and_b64 s[6:7], s[6:7], vcc                                            ; 0160: 87866a06
s_and_saveexec_b64 s[6:7], s[6:7]                                        ; 0164: be862406
s_andn2_b64 exec, s[6:7], exec                                           ; 0168: 8afe7e06
s_andn2_b64 s[6:7], s[6:7], exec                                         ; 016c: 8a867e06
s_cbranch_scc0 3                                                         ; 0170: bf840003 -> 0180
s_mov_b64 exec, s[6:7]                                                   ; 0174: befe0406
v_add_nc_u32_e32 v0, 1, v0                                               ; 0178: 4a000081
s_branch 65515                                                           ; 017c: bf82ffeb -> 012c ; back
s_mov_b64 exec, s[0:1]                                                   ; 0180: befe0400
s_mov_b64 s[0:1], exec                                                   ; 0184: be80047e
v_cmpx_eq_i32_e32 0, v6                                                  ; 0188: 7d240c80
s_cbranch_execz 8                                                        ; 018c: bf880008 -> 01b0
s_bcnt1_i32_b64 s2, exec                                                 ; 0190: be82107e
s_ff1_i32_b64 s3, exec                                                   ; 0194: be83147e
s_lshl_b64 s[6:7], 1, s3                                                 ; 0198: 8f860381
s_and_saveexec_b64 s[6:7], s[6:7]                                        ; 019c: be862406
s_cbranch_execz 3                                                        ; 01a0: bf880003 -> 01b0
v_mov_b32_e32 v0, s2                                                     ; 01a4: 7e000202
buffer_atomic_add v0, off, s[8:11], 0                                    ; 01a8: e0c80000 80020080
s_endpgm                                                                 ; 01b0: bf810000
