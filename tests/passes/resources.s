; What the plan takes out of a shader, and what it leaves to the GPU.

test two uses of one V# share a binding
    buffer_load_dword v1, off, s[0:3], 0
    s_mov_b64 s[4:5], s[0:1]
    s_mov_b64 s[6:7], s[2:3]
    buffer_store_dword v1, off, s[4:7], 0 offset:1024
=> lower
    1 storage: Buffer

test a V# that is loaded through a pointer in user data needs no load on the GPU
    s_load_dwordx4 s[4:7], s[0:1], 16
    buffer_store_dword v0, off, s[4:7], 0
=> analysis
    0 load
    1 store
=> spirv
    0 PhysicalStorageBuffer

test a V# that a lane chooses is loaded on the GPU
    v_readfirstlane_b32 s8, v0
    s_load_dwordx4 s[4:7], s[0:1], s8
    buffer_store_dword v0, off, s[4:7], 0
=> analysis
    1 load
=> spirv
    1 OpMemoryModel PhysicalStorageBuffer64

test user data that only makes a descriptor is no parameter
    v_mov_b32 v1, s4
    s_add_u32 s0, s0, s5
    buffer_store_dword v1, off, s[0:3], 0
=> analysis
    1 parameter

test a buffer that is only read is read-only
    buffer_load_dword v1, off, s[0:3], 0
    buffer_store_dword v1, off, s[4:7], 0
=> lower
    1 read_only: true
    1 read_only: false

test a V# that user data chooses by a branch is chosen on the CPU
    s_cmp_eq_u32 s8, 0
    s_cbranch_scc1 chosen
    s_mov_b64 s[0:1], s[4:5]
    s_mov_b64 s[2:3], s[6:7]
chosen:
    buffer_store_dword v0, off, s[0:3], 0
=> spirv
    0 PhysicalStorageBuffer

test constants stay in a uniform buffer when an array beside them cannot
;! uniform-constants
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 208 0x31016fac 0
    s_buffer_load_dword s9, s[4:7], 0
    s_buffer_load_dword s10, s[4:7], s8
    s_add_u32 s9, s9, s10
    v_mov_b32 v2, s9
    buffer_store_dword v2, off, s[0:3], 0
=> lower
    1 storage: Constants
    2 storage: Buffer
