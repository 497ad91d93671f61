s_setprio 3                                                             ; 0000: bf8f0003
s_load_dwordx4 s[4:7], s[0:1], 0x60                                     ; 0004: f4080100 fa000060
v_mul_u32_u24_e32 v2, 0x50, v2                                          ; 000c: 160404ff 00000050
s_waitcnt lgkmcnt(0)                                                    ; 0014: bf8cc07f
s_clause 0x3                                                            ; 0018: bfa10003
buffer_load_dwordx2 v[4:5], v2, s[4:7], s3 offen glc dlc                ; 001c: e034d000 03010402
buffer_load_dwordx2 v[6:7], v2, s[4:7], s3 offen offset:16 glc dlc      ; 0024: e034d010 03010602
buffer_load_dwordx2 v[8:9], v2, s[4:7], s3 offen offset:32 glc dlc      ; 002c: e034d020 03010802
buffer_load_dwordx2 v[10:11], v2, s[4:7], s3 offen offset:64 glc dlc    ; 0034: e034d040 03010a02
v_mul_f32_e32 v2, v0, v0                                                ; 003c: 10040100
v_mul_f32_e32 v12, v1, v1                                               ; 0040: 10180301
v_mov_b32_e32 v13, 0                                                    ; 0044: 7e1a0280
v_mov_b32_e32 v14, 1.0                                                  ; 0048: 7e1c02f2
s_waitcnt vmcnt(2)                                                      ; 004c: bf8c3f72
v_sub_f32_e32 v6, v6, v4                                                ; 0050: 080c0906
v_sub_f32_e32 v7, v7, v5                                                ; 0054: 080e0b07
v_fma_f32 v6, v6, v0, v4                                                ; 0058: d54b0006 04120106
v_fma_f32 v7, v7, v0, v5                                                ; 0060: d54b0007 04160107
s_waitcnt vmcnt(1)                                                      ; 0068: bf8c3f71
v_sub_f32_e32 v4, v8, v4                                                ; 006c: 08080908
v_sub_f32_e32 v5, v9, v5                                                ; 0070: 080a0b09
v_fmac_f32_e32 v6, v4, v1                                               ; 0074: 560c0304
v_fmac_f32_e32 v7, v5, v1                                               ; 0078: 560e0305
s_waitcnt vmcnt(0)                                                      ; 007c: bf8c3f70
v_mul_f32_e32 v4, v10, v0                                               ; 0080: 1008010a
v_mul_f32_e32 v0, v11, v0                                               ; 0084: 1000010b
v_fmac_f32_e32 v6, v4, v1                                               ; 0088: 560c0304
v_fmac_f32_e32 v7, v0, v1                                               ; 008c: 560e0300
exp pos0 v6, v7, v13, v14 done                                          ; 0090: f80008cf 0e0d0706
v_cvt_f32_i32_e32 v0, v3                                                ; 0098: 7e000b03
v_mul_f32_e32 v0, 0x3e800000, v0                                        ; 009c: 100000ff 3e800000
exp param0 v2, v12, v0, off                                             ; 00a4: f8000207 80000c02
s_endpgm                                                                ; 00ac: bf810000
