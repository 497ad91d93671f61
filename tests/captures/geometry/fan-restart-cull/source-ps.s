v_cmp_ne_u32_e32 vcc_lo, 0, v2                                          ; 0000: 7d8a0480
v_cndmask_b32_e64 v0, 0.5, 1.0, vcc_lo                                  ; 0004: d5010000 01a9e4f0
s_mov_b32 m0, s2                                                        ; 000c: befc0302
v_interp_mov_f32_e32 v1, p0, attr0.y                                    ; 0010: c8060102
v_interp_mov_f32_e32 v2, p0, attr0.x                                    ; 0014: c80a0002
v_cvt_pkrtz_f16_f32_e32 v1, v2, v1                                      ; 0018: 5e020302
v_interp_mov_f32_e32 v2, p0, attr0.z                                    ; 001c: c80a0202
v_cvt_pkrtz_f16_f32_e32 v0, v2, v0                                      ; 0020: 5e000102
exp mrt0 v1, v1, v0, v0 done compr vm                                   ; 0024: f8001c0f 80800001
s_endpgm                                                                ; 002c: bf810000
