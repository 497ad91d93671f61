; The dispatch's size is the end of the range of group ids, which starts at COMPUTE_START_X.
;! test groups-start-at-an-offset
;! threads 1
;! groups 4
;! reg COMPUTE_START_X = 2
;! memory seen = 9*6
;! buffer s[8:11] = seen
    v_lshlrev_b32 v1, 2, s2
    v_mov_b32 v2, s2
    buffer_store_dword v2, v1, s[8:11], 0 offen
;! expect seen = 9 9 2 3 9 9
