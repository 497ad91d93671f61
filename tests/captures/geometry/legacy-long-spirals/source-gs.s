s_setprio 3                                                             ; 0000: bf8f0003
s_bfm_b64 s[4:5], s3, 0                                                 ; 0004: 92848003
s_bitcmp1_b32 s3, 6                                                     ; 0008: bf0d8603
s_cselect_b64 exec, -1, s[4:5]                                          ; 000c: 85fe04c1
s_cbranch_execz 31                                                      ; 0010: bf88001f
s_mov_b32 s4, s9                                                        ; 0014: be840309
s_movk_i32 s9, 0x8000                                                   ; 0018: b0098000
s_load_dwordx4 s[12:15], s[8:9], null                                   ; 001c: f4080304 fa000000
v_add_nc_u32_e32 v1, s4, v5                                             ; 0024: 4a020a04
v_cvt_f32_i32_e32 v3, v1                                                ; 0028: 7e060b01
s_waitcnt lgkmcnt(0)                                                    ; 002c: bf8cc07f
buffer_load_dwordx2 v[4:5], v1, s[12:15], 0 idxen                       ; 0030: e0342000 80030401
v_mul_f32_e32 v1, 0x3e300000, v3                                        ; 0038: 100206ff 3e300000
v_add_nc_u32_e32 v3, s10, v8                                            ; 0040: 4a06100a
v_cvt_f32_i32_e32 v3, v3                                                ; 0044: 7e060b03
v_fract_f32_e32 v1, v1                                                  ; 0048: 7e024101
v_fma_f32 v3, 0x3e800000, -v3, 1.0                                      ; 004c: d54b0003 43ca06ff 3e800000
v_mbcnt_lo_u32_b32 v6, -1, 0                                            ; 0058: d7650006 000100c1
v_mbcnt_hi_u32_b32 v6, -1, v6                                           ; 0060: d7660006 00020cc1
v_lshlrev_b32_e32 v6, 5, v6                                             ; 0068: 340c0c85
ds_write_b32 v6, v1 offset:16                                           ; 006c: d8340010 00000106
s_waitcnt vmcnt(0)                                                      ; 0074: bf8c3f70
v_mul_f32_e32 v8, v4, v3                                                ; 0078: 10100704
v_mul_f32_e32 v9, v5, v3                                                ; 007c: 10120705
v_mov_b32_e32 v10, 0                                                    ; 0080: 7e140280
v_mov_b32_e32 v11, 1.0                                                  ; 0084: 7e1602f2
ds_write_b128 v6, v[8:11]                                               ; 0088: db7c0000 00000806
s_lshr_b32 s4, s3, 8                                                    ; 0090: 90048803
s_bfm_b64 s[6:7], s4, 0                                                 ; 0094: 92868004
s_bitcmp1_b32 s4, 6                                                     ; 0098: bf0d8604
s_cselect_b64 exec, -1, s[6:7]                                          ; 009c: 85fe06c1
s_cbranch_execz 69                                                      ; 00a0: bf880045
s_bfe_u32 m0, s3, 0x80010                                               ; 00a4: 93fcff03 00080010
v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 00ac: 340000f9 04860682
ds_read_b32 v1, v0 offset:16                                            ; 00b4: d8d80010 01000000
ds_read_b128 v[4:7], v0                                                 ; 00bc: dbfc0000 04000000
v_mov_b32_e32 v0, 0x3ee66666                                            ; 00c4: 7e0002ff 3ee66666
v_mov_b32_e32 v3, 0                                                     ; 00cc: 7e060280
s_mov_b32 s3, 0                                                         ; 00d0: be830380
s_mov_b64 s[4:5], exec                                                  ; 00d4: be84047e
s_mov_b32 s6, 0                                                         ; 00d8: be860380
v_mul_lo_u32 v8, 30, v2                                                 ; 00dc: d5690008 0002049e
s_mov_b64 s[8:9], exec                                                  ; 00e4: be88047e
v_cmpx_ge_i32_e32 s3, v8                                                ; 00e8: 7d2c1003
s_andn2_b64 s[8:9], s[8:9], exec                                        ; 00ec: 8a887e08
s_cbranch_scc0 47                                                       ; 00f0: bf84002f
s_mov_b64 exec, s[8:9]                                                  ; 00f4: befe0408
v_cvt_f32_i32_e32 v8, s3                                                ; 00f8: 7e100a03
v_mul_f32_e32 v8, 0x3c360b61, v8                                        ; 00fc: 101010ff 3c360b61
s_waitcnt lgkmcnt(0)                                                    ; 0104: bf8cc07f
v_add_f32_e32 v9, v4, v0                                                ; 0108: 06120104
v_add_f32_e32 v10, v5, v3                                               ; 010c: 06140705
v_mov_b32_e32 v11, 1.0                                                  ; 0110: 7e1602f2
s_cmpk_lt_i32 s6, 0x5a                                                  ; 0114: b386005a
s_cbranch_scc0 26                                                       ; 0118: bf84001a
s_load_dwordx4 s[8:11], s[0:1], 0x40                                    ; 011c: f4080200 fa000040
v_lshlrev_b32_e64 v12, 2, s6                                            ; 0124: d51a000c 00000c82
s_waitcnt lgkmcnt(0)                                                    ; 012c: bf8cc07f
s_or_b32 s9, s9, 0xb400000                                              ; 0130: 8809ff09 0b400000
s_mov_b32 s10, 64                                                       ; 0138: be8a03c0
buffer_store_dword v9, v12, s[8:11], s2 offen glc slc                   ; 013c: e0705000 0242090c
buffer_store_dword v10, v12, s[8:11], s2 offen offset:360 glc slc       ; 0144: e0705168 02420a0c
buffer_store_dword v6, v12, s[8:11], s2 offen offset:720 glc slc        ; 014c: e07052d0 0242060c
buffer_store_dword v7, v12, s[8:11], s2 offen offset:1080 glc slc       ; 0154: e0705438 0242070c
buffer_store_dword v1, v12, s[8:11], s2 offen offset:1440 glc slc       ; 015c: e07055a0 0242010c
buffer_store_dword v8, v12, s[8:11], s2 offen offset:1800 glc slc       ; 0164: e0705708 0242080c
buffer_store_dword v11, v12, s[8:11], s2 offen offset:2160 glc slc      ; 016c: e0705870 02420b0c
buffer_store_dword v11, v12, s[8:11], s2 offen offset:2520 glc slc      ; 0174: e07059d8 02420b0c
s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0)                                ; 017c: bf900022
s_add_u32 s6, s6, 1                                                     ; 0180: 80068106
v_mul_f32_e32 v8, 0xbea00000, v3                                        ; 0184: 101006ff bea00000
v_mul_f32_e32 v3, 0x3f700000, v3                                        ; 018c: 100606ff 3f700000
v_fmamk_f32 v8, v0, 0x3f700000, v8                                      ; 0194: 58101100 3f700000
v_fmamk_f32 v3, v0, 0x3ea00000, v3                                      ; 019c: 58060700 3ea00000
s_add_u32 s3, s3, 1                                                     ; 01a4: 80038103
v_mov_b32_e32 v0, v8                                                    ; 01a8: 7e000308
s_branch 65483                                                          ; 01ac: bf82ffcb
s_waitcnt_vscnt null, 0x0                                               ; 01b0: bbfd0000
s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP)                               ; 01b4: bf900003
s_endpgm                                                                ; 01b8: bf810000
