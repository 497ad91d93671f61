import numpy as np
from model import SIZE, Case, clip_space, fetch, interpolate, noise
from raster import Array, rasterize

# A geometry shader in two waves. Vertices lie in LDS from byte 0, and each primitive's offsets from byte 4096.
# Output lane 6n + 3c + k has corner k of copy c of primitive n. Only the first corner has the copy's layer.
GS = f"""
    v_mbcnt_lo_u32_b32 v9, -1, 0
    v_mbcnt_hi_u32_b32 v9, -1, v9
    s_bfe_u32 s0, s3, 0x40018
    v_lshl_add_u32 v10, s0, 6, v9
    s_and_b32 s1, s3, 0xff
    v_cmpx_gt_u32 s1, v9
    {fetch(["pos0", "param0"])}
    v_lshlrev_b32 v4, 5, v10
    ds_write_b128 v4, v[12:15]
    ds_write_b128 v4, v[16:19] offset:16
    s_mov_b64 exec, -1
    s_bfe_u32 s1, s3, 0x80008
    v_cmpx_gt_u32 s1, v9
    v_lshlrev_b32 v4, 3, v10
    ds_write_b64 v4, v[0:1] offset:4096
    s_mov_b64 exec, -1
    s_waitcnt lgkmcnt(0)
    s_barrier
    s_bfe_u32 s1, s2, 0x90016
    s_mul_i32 s1, s1, 6
    s_cmp_eq_u32 s0, 0
    s_cbranch_scc0 allocated
    s_lshl_b32 vcc_lo, s1, 12
    s_or_b32 m0, vcc_lo, s1
    s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
allocated:
    v_cmpx_gt_u32 s1, v10
    s_cbranch_execz end
    v_mul_hi_u32 v0, v10, 0x55555556
    v_mad_i32_i24 v1, v0, -3, v10
    v_cmp_eq_u32 vcc, 0, v1
    v_mul_lo_u32 v2, v10, 0x100401
    v_add_nc_u32 v2, 0x200400, v2
    v_bfrev_b32 v3, 1
    v_cndmask_b32 v2, v3, v2, vcc
    exp prim v2, off, off, off done
    v_lshrrev_b32 v4, 1, v0
    v_lshlrev_b32 v4, 3, v4
    v_lshl_add_u32 v4, v1, 1, v4
    ds_read_u16 v4, v4 offset:4096
    s_waitcnt lgkmcnt(0)
    v_lshlrev_b32 v4, 2, v4
    ds_read_b128 v[12:15], v4
    ds_read_b128 v[16:19], v4 offset:16
    v_and_b32 v0, 1, v0
    v_add_nc_u32 v5, 1, v0
    v_cndmask_b32 v5, 0, v5, vcc
    v_cvt_f32_u32 v19, v0
    s_waitcnt lgkmcnt(0)
    exp pos0 v12, v13, v14, v15
    exp pos1 off, off, v5, off done
    exp param0 v16, v17, v18, v19
end:
    s_endpgm
"""
PS = f"s_mov_b32 m0, s0\n{interpolate(4, 0)} exp mrt0 v4, v5, v6, v7 done vm\ns_endpgm"
# Each is smaller than the one before, so that the picture shows their order. No edge meets a pixel's centre.
POSITIONS = clip_space(*((x, y, 0.5, 1 + n % 3) for n in range(30) for x, y in [(0.25, 0.25), (0.25, 15.875 - n / 2), (15.875 - n / 2, 0.25)]))
PARAMETERS = noise(len(POSITIONS), 1, 4)


def picture() -> Array:
    image = np.zeros((3, SIZE, SIZE, 4))
    for first in range(0, len(POSITIONS), 3):
        [f] = rasterize(POSITIONS[first:][:3], PARAMETERS[first:][:3], SIZE, 1, (0, 0, SIZE, SIZE))
        for copy in range(2):
            np.copyto(image[1 + copy], np.stack(np.broadcast_arrays(*f.smooth(0)[:3], copy), -1), where=f.center.inside[..., None])
    return image


case = Case(
    "A geometry shader that copies each triangle to two layers, which the provoking vertex names", "geometry", PS, None,
    {"VGT_SHADER_STAGES_EN": 0x12030, "VGT_GS_MAX_VERT_OUT": 6, "GE_MAX_OUTPUT_PER_SUBGROUP": 126, "VGT_ESGS_RING_ITEMSIZE": 8,
     "VGT_GS_ONCHIP_CNTL": 21 << 22 | 21 << 11 | 63, "PA_CL_VS_OUT_CNTL": 0x1240000, "SPI_SHADER_POS_FORMAT": 0x44,
     "SPI_SHADER_PGM_RSRC2_GS": 0x4B0008},
    POSITIONS, PARAMETERS, vertex=GS, draw={"layers": 3}, picture=picture,
)
