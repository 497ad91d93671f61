; What the wave passes find in guest code. `crates/passes/tests/files/waves.ir` has the proof's own cases.

test a network of shuffles is an inclusive scan
;! wave 32
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    v_mul_u32_u24 v2, v0, v0
    v_add_nc_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:4 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:8 row_mask:0xf bank_mask:0xf
    v_permlanex16_b32 v3, v2, -1, -1
    v_add_nc_u32_dpp v2, v3, v2 quad_perm:[0,1,2,3] row_mask:0xa bank_mask:0xf
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> spirv
    1 InclusiveScan
    0 OpGroupNonUniformShuffle

test after a shift it is an exclusive one
;! wave 32
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    v_mul_u32_u24 v1, v0, v0
    v_mov_b32 v2, 0
    v_mov_b32_dpp v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf
    v_readlane_b32 s8, v1, 15
    v_writelane_b32 v2, s8, 16
    v_add_nc_u32_dpp v2, v2, v2 row_shr:1 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:2 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:4 row_mask:0xf bank_mask:0xf
    v_add_nc_u32_dpp v2, v2, v2 row_shr:8 row_mask:0xf bank_mask:0xf
    v_permlanex16_b32 v3, v2, -1, -1
    v_add_nc_u32_dpp v2, v3, v2 quad_perm:[0,1,2,3] row_mask:0xa bank_mask:0xf
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> spirv
    1 ExclusiveScan
    0 OpGroupNonUniformShuffle

test a permute reads only the slot of its own half
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    buffer_load_dword v1, v7, s[4:7], 0 offen
    ds_bpermute_b32 v2, v1, v0
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> spirv
    2 OpGroupNonUniformShuffle

test a step for lanes that nothing reads is dropped
;! wave 32
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    ds_bpermute_b32 v2, v0, v0
    v_mov_b32_dpp v2, v0 row_shl:1 row_mask:0x1 bank_mask:0xf bound_ctrl:1
    v_mov_b32_dpp v2, v2 row_ror:1 row_mask:0x2 bank_mask:0xf
    v_mov_b32_dpp v2, v0 row_mirror row_mask:0x1 bank_mask:0xf
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> analysis
    3 shuffle

test a bounds check before a loop with barriers is a vote of the workgroup
;! wave 32
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    v_cmpx_gt_u32 s8, v0
    s_cbranch_execz end
again:
    ds_write_b32 v7, v0
    s_barrier
    v_xor_b32 v1, 128, v7
    ds_read_b32 v2, v1
    buffer_store_dword v2, v7, s[0:3], 0 offen
    s_barrier
    s_sub_u32 s9, s9, 1
    s_cbranch_scc0 again
end:
=> waves
    4 barrier
    0 store_local

test lanes that keep to their own cells in a loop need no order
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_add_nc_u32 v7, s8, v0
    v_lshlrev_b32 v7, 2, v7
again:
    ds_read_b32 v2, v7
    v_add_nc_u32 v2, s9, v2
    ds_write_b32 v7, v2
    s_sub_u32 s9, s9, 1
    s_cbranch_scc0 again
=> waves
    0 wave_sync

test a minimum keeps a read below the cells that were written
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    ds_write_b32 v7, v0 offset:164
    v_xor_b32 v1, s8, v0
    v_min_u32 v1, 40, v1
    v_lshlrev_b32 v1, 2, v1
    ds_read_b32 v2, v1
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> waves
    0 wave_sync

test an order after two stores covers buffers
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    buffer_store_dword v0, v7, s[0:3], 0 offen
    buffer_store_dword v0, v7, s[4:7], 0 offen
    v_xor_b32 v1, 4, v7
    buffer_load_dword v2, v1, s[0:3], 0 offen
    ds_write_b32 v7, v2
=> waves
    1 wave_sync[2]

test a merge goes if only the lanes that wrote it read it
;! wave 32
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    buffer_load_dword v1, v7, s[4:7], 0 offen
    v_mul_lo_u32 v2, v1, v1
    v_cmpx_gt_u32 100, v1
    v_xor_b32 v2, 77, v1
again:
    v_readfirstlane_b32 s8, v1
    buffer_atomic_add v2, v7, s[0:3], 0 offen
    v_add_nc_u32 v2, s8, v2
    v_cmpx_ne_u32 s8, v0
    s_cbranch_execnz again
=> spirv
    0 OpIMul
    0 OpSelect %uint

test a mask that is read as a number needs only the last ballot
;! wave 32
;! user-data 0x10000 0 4096 0x31016fac 0x20000 0 4096 0x31016fac
    v_lshlrev_b32 v7, 2, v0
    buffer_load_dword v1, v7, s[4:7], 0 offen
    v_cmpx_gt_u32 100, v1
    s_cbranch_execz join
    buffer_load_dword v1, v7, s[4:7], 0 offen offset:256
    v_cmpx_gt_u32 50, v1
join:
    s_bcnt1_i32_b32 s8, exec_lo
    v_mov_b32 v2, s8
    buffer_store_dword v2, v7, s[0:3], 0 offen
=> spirv
    1 OpGroupNonUniformBallot
    0 OpGroupNonUniformAny
