; What lowering leaves out where the key, the host or a range allows it.

test a robust host needs no range check
;! user-data 0x10000 0 4096 0x31016fac
    v_lshlrev_b32 v1, 2, v0
    buffer_store_dword v0, v1, s[0:3], 0 offen
=> lower
    0 ult.bool
    0 branch

test any other host gets one
;! without robustBufferAccess2
;! user-data 0x10000 0 4096 0x31016fac
    v_lshlrev_b32 v1, 2, v0
    buffer_store_dword v0, v1, s[0:3], 0 offen
=> lower
    1 branch

test an LDS address that is known to be in range is not checked
;! user-data 0x10000 0 4096 0x31016fac
    v_lshlrev_b32 v1, 2, v0
    ds_write_b32 v1, v0
    ds_read_b32 v2, v1
    buffer_store_dword v2, v1, s[0:3], 0 offen
=> lower
    0 ult.bool
    0 umin
