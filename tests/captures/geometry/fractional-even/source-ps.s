v_cmp_ne_u32_e32 vcc, 0, v2                                             ; 0000: 7d8a0480
v_cndmask_b32_e64 v2, 0.5, 1.0, vcc                                     ; 0004: d5010002 01a9e4f0
s_mov_b32 m0, s2                                                        ; 000c: befc0302
v_interp_p1_f32_e32 v3, v0, attr0.y                                     ; 0010: c80c0100
v_interp_p2_f32_e32 v3, v1, attr0.y                                     ; 0014: c80d0101
v_interp_p1_f32_e32 v4, v0, attr0.x                                     ; 0018: c8100000
v_interp_p2_f32_e32 v4, v1, attr0.x                                     ; 001c: c8110001
v_cvt_pkrtz_f16_f32_e32 v3, v4, v3                                      ; 0020: 5e060704
v_interp_p1_f32_e32 v0, v0, attr0.z                                     ; 0024: c8000200
v_interp_p2_f32_e32 v0, v1, attr0.z                                     ; 0028: c8010201
v_cvt_pkrtz_f16_f32_e32 v2, v0, v2                                      ; 002c: 5e040500
exp mrt0 v3, v3, v2, v2 done compr vm                                   ; 0030: f8001c0f 80800203
s_endpgm                                                                ; 0038: bf810000
