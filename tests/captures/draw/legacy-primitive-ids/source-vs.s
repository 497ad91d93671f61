s_setprio 3                                                             ; 0000: bf8f0003
s_mov_b32 s0, s3                                                        ; 0004: be800303
s_movk_i32 s3, 0x8000                                                   ; 0008: b0038000
s_load_dwordx4 s[8:11], s[2:3], null                                    ; 000c: f4080201 fa000000
v_add_nc_u32_e32 v0, s0, v0                                             ; 0014: 4a000000
s_waitcnt lgkmcnt(0)                                                    ; 0018: bf8cc07f
s_clause 0x1                                                            ; 001c: bfa10001
buffer_load_dwordx2 v[4:5], v0, s[8:11], 0 idxen                        ; 0020: e0342000 80020400
buffer_load_dwordx2 v[0:1], v0, s[8:11], 0 idxen offset:24              ; 0028: e0342018 80020000
s_mov_b32 s0, 0x3f6e147b                                                ; 0030: be8003ff 3f6e147b
v_add_nc_u32_e32 v3, s4, v3                                             ; 0038: 4a060604
v_cvt_f32_i32_e32 v3, v3                                                ; 003c: 7e060b03
v_add_f32_e32 v3, -0.5, v3                                              ; 0040: 060606f1
v_mov_b32_e32 v6, 0.5                                                   ; 0044: 7e0c02f0
v_mov_b32_e32 v7, 1.0                                                   ; 0048: 7e0e02f2
s_waitcnt vmcnt(1)                                                      ; 004c: bf8c3f71
v_fma_f32 v4, s0, v4, 0x3c54fdf4 div:2                                  ; 0050: d54b0004 1bfe0800 3c54fdf4
v_fmaak_f32 v5, s0, v5, 0x3cdd2f1b                                      ; 005c: 5a0a0a00 3cdd2f1b
v_add_f32_e32 v3, v3, v4                                                ; 0064: 06060903
exp pos0 v3, v5, v6, v7 done                                            ; 0068: f80008cf 07060503
exp param0 v2, off, off, off                                            ; 0070: f8000201 80808002
s_waitcnt vmcnt(0)                                                      ; 0078: bf8c3f70
exp param1 v0, v1, off, off                                             ; 007c: f8000213 80800100
s_endpgm                                                                ; 0084: bf810000
