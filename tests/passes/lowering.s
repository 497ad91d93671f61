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

test any other LDS read is clamped to zeros after the end
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    v_add_nc_u32 v1, s8, v0
    v_lshlrev_b32 v1, 2, v1
    ds_read_b32 v2, v1
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> lower
    1 umin
    0 select
    1 Shared(260)

test aligned vectors are loaded and stored whole
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 4, v0
    buffer_load_dwordx4 v[2:5], v7, s[0:3], 0 offen
    buffer_store_dwordx4 v[2:5], v7, s[4:7], 0 offen
=> lower
    1 array_load.vec4
    1 array_store

test a dword behind a pointer needs no 64-bit integers
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    global_load_dword v2, v[0:1], off
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> spirv
    0 OpCapability Int64

test a clamp orders zeros by their bits unless the host does
;! host minimal
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    v_add_f32 v2, v0, s8 clamp
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> lower
    0 fclamp

test an exact product of constants needs no emulated fma
;! host minimal
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    v_mov_b32 v1, 4.0
    v_fma_f32 v2, v1, 2.0, v0
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> lower
    1 0x41000000
    0 fmul

test debug information names each binding
;! debug-info
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    buffer_load_dword v2, v7, s[4:7], 0 offen
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> spirv
    1 OpDecorate %buffer0 Binding 0
    1 OpDecorate %buffer1 Binding 1

test a D16 load from a narrow format is truncated by a mask
    v_lshlrev_b32 v7, 2, v0
    image_load v2, v0, s[8:15] dmask:1 dim:SQ_RSRC_IMG_1D unorm d16
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> lower
    1 0xffffe000
    0 flt
