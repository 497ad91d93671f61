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
