s_mov_b32 m0, s2                                                        ; 0000: befc0302
v_interp_mov_f32_e32 v0, p0, attr0.x                                    ; 0004: c8020002
v_cvt_f32_i32_e32 v0, v0                                                ; 0008: 7e000b00
v_mul_f32_e32 v0, 0x3e000000, v0                                        ; 000c: 100000ff 3e000000
v_interp_mov_f32_e32 v1, p0, attr1.y                                    ; 0014: c8060502
v_interp_mov_f32_e32 v2, p0, attr1.x                                    ; 0018: c80a0402
v_cvt_pkrtz_f16_f32_e32 v1, v2, v1                                      ; 001c: 5e020302
v_interp_mov_f32_e32 v2, p0, attr1.z                                    ; 0020: c80a0602
v_cvt_pkrtz_f16_f32_e32 v0, v2, v0                                      ; 0024: 5e000102
exp mrt0 v1, v1, v0, v0 done compr vm                                   ; 0028: f8001c0f 80800001
s_endpgm                                                                ; 0030: bf810000
