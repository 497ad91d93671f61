s_load_dwordx4 s[0:3], s[0:1], 0x30                                     ; 0000: f4080000 fa000030
v_lshlrev_b32_e32 v0, 2, v0                                             ; 0008: 34000082
v_add_nc_u32_e32 v1, 0x1000, v0                                         ; 000c: 4a0200ff 00001000
v_add_nc_u32_e32 v2, 0x2000, v0                                         ; 0014: 4a0400ff 00002000
v_add_nc_u32_e32 v3, 0x4000, v0                                         ; 001c: 4a0600ff 00004000
v_add_nc_u32_e32 v4, 0x5000, v0                                         ; 0024: 4a0800ff 00005000
v_add_nc_u32_e32 v5, 0x7000, v0                                         ; 002c: 4a0a00ff 00007000
v_add_nc_u32_e32 v6, 0x8000, v0                                         ; 0034: 4a0c00ff 00008000
s_waitcnt lgkmcnt(0)                                                    ; 003c: bf8cc07f
buffer_load_dword v7, v0, s[0:3], 0 offen glc slc dlc                   ; 0040: e030d000 80400700
v_add_nc_u32_e32 v0, 0x9000, v0                                         ; 0048: 4a0000ff 00009000
s_clause 0x6                                                            ; 0050: bfa10006
buffer_load_dword v1, v1, s[0:3], 0 offen offset:1664 glc slc dlc       ; 0054: e030d680 80400101
buffer_load_dword v2, v2, s[0:3], 0 offen offset:3328 glc slc dlc       ; 005c: e030dd00 80400202
buffer_load_dword v3, v3, s[0:3], 0 offen offset:896 glc slc dlc        ; 0064: e030d380 80400303
buffer_load_dword v4, v4, s[0:3], 0 offen offset:2560 glc slc dlc       ; 006c: e030da00 80400404
buffer_load_dword v5, v5, s[0:3], 0 offen offset:128 glc slc dlc        ; 0074: e030d080 80400505
buffer_load_dword v6, v6, s[0:3], 0 offen offset:1792 glc slc dlc       ; 007c: e030d700 80400606
buffer_load_dword v0, v0, s[0:3], 0 offen offset:3456 glc slc dlc       ; 0084: e030dd80 80400000
s_waitcnt vmcnt(4)                                                      ; 008c: bf8c3f74
exp pos0 v7, v1, v2, v3 done                                            ; 0090: f80008cf 03020107
s_waitcnt vmcnt(0)                                                      ; 0098: bf8c3f70
exp param0 v4, v5, v6, v0                                               ; 009c: f800020f 00060504
s_endpgm                                                                ; 00a4: bf810000
