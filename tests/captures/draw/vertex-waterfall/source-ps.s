s_mov_b32 m0, s2                                                        ; 0000: befc0302
v_interp_p1_f32_e32 v2, v0, attr0.y                                     ; 0004: c8080100
v_interp_p2_f32_e32 v2, v1, attr0.y                                     ; 0008: c8090101
v_interp_p1_f32_e32 v3, v0, attr0.x                                     ; 000c: c80c0000
v_interp_p2_f32_e32 v3, v1, attr0.x                                     ; 0010: c80d0001
v_mul_f32_e32 v2, v2, v3                                                ; 0014: 10040702
v_interp_p1_f32_e32 v4, v0, attr0.z                                     ; 0018: c8100200
v_interp_p2_f32_e32 v4, v1, attr0.z                                     ; 001c: c8110201
v_mul_f32_e32 v4, v4, v3                                                ; 0020: 10080704
v_interp_p1_f32_e32 v5, v0, attr0.w                                     ; 0024: c8140300
v_interp_p2_f32_e32 v5, v1, attr0.w                                     ; 0028: c8150301
v_mul_f32_e32 v5, v5, v3                                                ; 002c: 100a0705
v_interp_p1_f32_e32 v0, v0, attr1.x                                     ; 0030: c8000400
v_interp_p2_f32_e32 v0, v1, attr1.x                                     ; 0034: c8010401
v_mul_f32_e32 v3, v0, v3                                                ; 0038: 10060700
exp mrt0 v2, v4, v5, v3 done vm                                         ; 003c: f800180f 03050402
s_endpgm                                                                ; 0044: bf810000
