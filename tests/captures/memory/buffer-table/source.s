s_lshl_b32 s3, s3, 4                                                     ; 0000: 8f038403
s_mov_b32 s0, s3                                                         ; 0004: be800303
s_movk_i32 s3, 0x8000                                                    ; 0008: b0038000
s_load_dwordx4 s[8:11], s[2:3], s0                                       ; 000c: f4080201 00000000
v_lshlrev_b32_e32 v1, 2, v0                                              ; 0014: 34020082
s_waitcnt lgkmcnt(0)                                                     ; 0018: bf8cc07f
buffer_load_dword v2, v1, s[8:11], 0 offen                               ; 001c: e0301000 80020201
v_lshl_add_u32 v3, s5, 6, v0                                             ; 0024: d7460003 04010c05
s_mov_b32 s0, 0                                                          ; 002c: be800380
s_cmp_ge_u32 s0, s4                                                      ; 0030: bf090400
s_cbranch_scc1 22                                                        ; 0034: bf850016 -> 0090
s_lshl_b32 s1, s0, 4                                                     ; 0038: 8f018400
s_load_dwordx4 s[8:11], s[2:3], s1                                       ; 003c: f4080201 02000000
s_waitcnt lgkmcnt(0)                                                     ; 0044: bf8cc07f
s_mov_b32 s1, s10                                                        ; 0048: be81030a
s_lshr_b32 s1, s1, 2                                                     ; 004c: 90018201
v_sub_nc_u32_e32 v4, s1, v0                                              ; 0050: 4c080001
v_lshl_add_u32 v4, v4, 2, -4                                             ; 0054: d7460004 03110504
buffer_load_dword v4, v4, s[8:11], 0 offen                               ; 005c: e0301000 80020404
s_lshl_b32 s1, s0, 2                                                     ; 0064: 8f018200
s_buffer_load_dword s1, s[8:11], s1                                      ; 0068: f4200044 02000000
s_waitcnt vmcnt(1)                                                       ; 0070: bf8c3f71
v_lshl_add_u32 v2, v2, 2, v2                                             ; 0074: d7460002 04090502
s_add_u32 s0, s0, 1                                                      ; 007c: 80008100
s_waitcnt vmcnt(0) lgkmcnt(0)                                            ; 0080: bf8c0070
v_add3_u32 v2, s1, v2, v4                                                ; 0084: d76d0002 04120401
s_branch 65512                                                           ; 008c: bf82ffe8 -> 0030 ; back
s_lshl_b32 s0, s5, 4                                                     ; 0090: 8f008405
s_load_dwordx4 s[4:7], s[2:3], s0                                        ; 0094: f4080101 00000000
s_waitcnt lgkmcnt(0)                                                     ; 009c: bf8cc07f
s_buffer_load_dword s0, s[4:7], 0xc                                      ; 00a0: f4200002 fa00000c
s_waitcnt vmcnt(0) lgkmcnt(0)                                            ; 00a8: bf8c0070
v_xor_b32_e32 v0, s0, v2                                                 ; 00ac: 3a000400
v_mul_hi_u32 v2, v0, 0xaaaaaaab                                          ; 00b0: d56a0002 0001ff00 aaaaaaab
v_lshrrev_b32_e32 v2, 2, v2                                              ; 00bc: 2c040482
v_mul_lo_u32 v2, 6, v2                                                   ; 00c0: d5690002 00020486
v_sub_nc_u32_e32 v2, v0, v2                                              ; 00c8: 4c040500
v_lshlrev_b32_e32 v4, 4, v2                                              ; 00cc: 34080484
s_mov_b32 s0, exec_lo                                                    ; 00d0: be80037e
v_readfirstlane_b32 s1, v4                                               ; 00d4: 7e020504
s_mov_b32 s4, exec_lo                                                    ; 00d8: be84037e
v_cmpx_eq_i32_e32 s1, v4                                                 ; 00dc: 7d240801
s_cbranch_execz 7                                                        ; 00e0: bf880007 -> 0100
s_load_dwordx4 s[8:11], s[2:3], s1                                       ; 00e4: f4080201 02000000
s_waitcnt lgkmcnt(0)                                                     ; 00ec: bf8cc07f
buffer_load_dword v1, v1, s[8:11], 0 offen                               ; 00f0: e0301000 80020101
s_andn2_b32 s4, s4, exec_lo                                              ; 00f8: 8a047e04
s_cbranch_scc0 2                                                         ; 00fc: bf840002 -> 0108
s_mov_b32 exec_lo, s4                                                    ; 0100: befe0304
s_branch 65523                                                           ; 0104: bf82fff3 -> 00d4 ; back
s_mov_b32 exec_lo, s0                                                    ; 0108: befe0300
s_waitcnt vmcnt(0)                                                       ; 010c: bf8c3f70
v_add_nc_u32_e32 v0, v0, v1                                              ; 0110: 4a000300
v_and_b32_e32 v1, 1, v0                                                  ; 0114: 36020081
v_lshl_add_u32 v1, v1, 4, 0x60                                           ; 0118: d7460001 03fd0901 00000060
v_lshlrev_b32_e32 v3, 2, v3                                              ; 0124: 34060682
s_mov_b32 s0, exec_lo                                                    ; 0128: be80037e
v_readfirstlane_b32 s1, v1                                               ; 012c: 7e020501
s_mov_b32 s4, exec_lo                                                    ; 0130: be84037e
v_cmpx_eq_i32_e32 s1, v1                                                 ; 0134: 7d240201
s_cbranch_execz 7                                                        ; 0138: bf880007 -> 0158
s_load_dwordx4 s[8:11], s[2:3], s1                                       ; 013c: f4080201 02000000
s_waitcnt lgkmcnt(0)                                                     ; 0144: bf8cc07f
buffer_store_dword v0, v3, s[8:11], 0 offen glc                          ; 0148: e0705000 80020003
s_andn2_b32 s4, s4, exec_lo                                              ; 0150: 8a047e04
s_cbranch_scc0 2                                                         ; 0154: bf840002 -> 0160
s_mov_b32 exec_lo, s4                                                    ; 0158: befe0304
s_branch 65523                                                           ; 015c: bf82fff3 -> 012c ; back
s_mov_b32 exec_lo, s0                                                    ; 0160: befe0300
s_load_dwordx4 s[0:3], s[2:3], 0x80                                      ; 0164: f4080001 fa000080
v_lshlrev_b32_e32 v1, 2, v2                                              ; 016c: 34020482
s_waitcnt lgkmcnt(0)                                                     ; 0170: bf8cc07f
buffer_atomic_umax v0, v1, s[0:3], 0 offen                               ; 0174: e0e01000 80000001
s_endpgm                                                                 ; 017c: bf810000
