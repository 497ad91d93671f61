s_load_dwordx4 s[0:3], s[0:1], 0x30                                     ; 0000: f4080000 fa000030
v_lshlrev_b32_e32 v0, 2, v0                                             ; 0008: 34000082
s_waitcnt lgkmcnt(0)                                                    ; 000c: bf8cc07f
s_clause 0x8                                                            ; 0010: bfa10008
buffer_load_dword v1, v0, s[0:3], 0 offen glc slc dlc                   ; 0014: e030d000 80400100
buffer_load_dword v2, v0, s[0:3], 0 offen offset:192 glc slc dlc        ; 001c: e030d0c0 80400200
buffer_load_dword v3, v0, s[0:3], 0 offen offset:384 glc slc dlc        ; 0024: e030d180 80400300
buffer_load_dword v4, v0, s[0:3], 0 offen offset:576 glc slc dlc        ; 002c: e030d240 80400400
buffer_load_dword v5, v0, s[0:3], 0 offen offset:768 glc slc dlc        ; 0034: e030d300 80400500
buffer_load_dword v6, v0, s[0:3], 0 offen offset:960 glc slc dlc        ; 003c: e030d3c0 80400600
buffer_load_dword v7, v0, s[0:3], 0 offen offset:1152 glc slc dlc       ; 0044: e030d480 80400700
buffer_load_dword v8, v0, s[0:3], 0 offen offset:1344 glc slc dlc       ; 004c: e030d540 80400800
buffer_load_dword v0, v0, s[0:3], 0 offen offset:1536 glc slc dlc       ; 0054: e030d600 80400000
s_waitcnt vmcnt(5)                                                      ; 005c: bf8c3f75
exp pos0 v1, v2, v3, v4 done                                            ; 0060: f80008cf 04030201
s_waitcnt vmcnt(3)                                                      ; 0068: bf8c3f73
exp param0 v5, v6, off, off                                             ; 006c: f8000203 80800605
s_waitcnt vmcnt(0)                                                      ; 0074: bf8c3f70
exp param1 v7, v8, v0, off                                              ; 0078: f8000217 80000807
s_endpgm                                                                ; 0080: bf810000
