s_mov_b32 m0, s2                                                        ; 0000: befc0302
v_interp_mov_f32_e32 v2, p0, attr0.x                                    ; 0004: c80a0002
v_cvt_f32_i32_e32 v2, v2                                                ; 0008: 7e040b02
v_interp_p1_f32_e32 v3, v0, attr1.x                                     ; 000c: c80c0400
v_interp_p2_f32_e32 v3, v1, attr1.x                                     ; 0010: c80d0401
v_interp_p1_f32_e32 v0, v0, attr1.y                                     ; 0014: c8000500
v_interp_p2_f32_e32 v0, v1, attr1.y                                     ; 0018: c8010501
v_mov_b32_e32 v1, 1.0                                                   ; 001c: 7e0202f2
exp mrt0 v2, v3, v0, v1 done vm                                         ; 0020: f800180f 01000302
s_endpgm                                                                ; 0028: bf810000
