s_mov_b32 m0, s2                                                        ; 0000: befc0302
v_interp_mov_f32_e32 v2, p0, attr0.x                                    ; 0004: c80a0002
v_cvt_f32_i32_e32 v2, v2                                                ; 0008: 7e040b02
v_mul_f32_e32 v2, 0x3e800000, v2                                        ; 000c: 100404ff 3e800000
v_interp_p1_f32_e32 v3, v0, attr1.y                                     ; 0014: c80c0500
v_interp_p2_f32_e32 v3, v1, attr1.y                                     ; 0018: c80d0501
v_interp_p1_f32_e32 v0, v0, attr1.x                                     ; 001c: c8000400
v_interp_p2_f32_e32 v0, v1, attr1.x                                     ; 0020: c8010401
v_cvt_pkrtz_f16_f32_e32 v0, v0, v3                                      ; 0024: 5e000700
v_cvt_pkrtz_f16_f32_e64 v1, v2, 1.0                                     ; 0028: d52f0001 0001e502
exp mrt0 v0, v0, v1, v1 done compr vm                                   ; 0030: f8001c0f 80800100
s_endpgm                                                                ; 0038: bf810000
