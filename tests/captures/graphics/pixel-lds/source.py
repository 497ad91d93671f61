from model import Case, Shaded, interpolate
from raster import Fragments

# Two slots are addressed by `addtid`, and two by an address made from the lane's number. Each is read the other way.
PS = f"""
    s_mov_b32 m0, s0
    {interpolate(4, 0)}
    s_mov_b32 m0, 0
    ds_write_addtid_b32 v4
    ds_write_addtid_b32 v5 offset:256
    v_mbcnt_lo_u32_b32 v2, -1, 0
    v_mbcnt_hi_u32_b32 v2, -1, v2
    v_lshlrev_b32 v2, 2, v2
    ds_write2st64_b32 v2, v6, v7 offset0:2 offset1:3
    s_movk_i32 m0, 512
    s_nop 0
    ds_read_addtid_b32 v8 offset:256
    ds_read_addtid_b32 v9
    ds_read_b32 v10, v2 offset:256
    ds_read_b32 v11, v2
    s_waitcnt lgkmcnt(0)
    exp mrt0 v8, v9, v10, v11 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    return Shaded([f.smooth(0)[::-1]])


case = Case("LDS as each pixel's spill space", "lds", PS, shade, {"SPI_SHADER_PGM_RSRC2_PS": 2 << 8})
