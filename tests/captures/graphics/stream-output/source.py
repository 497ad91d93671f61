import numpy as np
from model import TRIANGLES, Case, Shaded, export, fetch, interpolate, noise
from raster import Fragments

ADDRESS, STRIDE, OFFSET, SIZE = 0x300000000, 4, 8, 8 + 4 * 5
EXPORTS = ["pos0", "param0"]
# s[4:7] is the buffer. Then come the word with the count, the first vertex's place, and the buffer's offset.
VS = fetch(EXPORTS, index="v0", resource="s[0:3]") + f"""
    s_bfe_u32 s8, s8, 0x70010
    v_mbcnt_lo_u32_b32 v1, -1, 0
    v_mbcnt_hi_u32_b32 v1, -1, v1
    v_cmp_gt_u32 vcc, s8, v1
    s_and_saveexec_b64 s[12:13], vcc
    v_add_nc_u32 v1, s9, v1
    v_mad_u32_u24 v1, v1, {STRIDE}, s10
    v_lshlrev_b32 v1, 2, v1
    buffer_store_dwordx4 v[12:15], v1, s[4:7], 0 offen
    s_mov_b64 exec, s[12:13]
""" + export(EXPORTS) + "s_endpgm\n"
PS = f"s_mov_b32 m0, s0\n{interpolate(4, 0)} exp mrt0 v4, v5, v6, v7 done vm\ns_endpgm\n"


def shade(f: Fragments) -> Shaded:
    return Shaded([f.smooth(0)])


# There is room for five vertices, so only the first triangle is stored.
stored = np.zeros(64, "<f4")
stored[OFFSET : OFFSET + 3 * STRIDE] = TRIANGLES[:3].ravel()
case = Case(
    "A legacy vertex shader with stream output, whose buffer has no room for the second triangle", "legacy-vs geometry", PS, shade,
    {
        "SPI_SHADER_PGM_RSRC2_VS": 8 << 1 | 1 << 9 | 1 << 12, "VGT_STRMOUT_CONFIG": 1,
        "VGT_STRMOUT_BUFFER_SIZE_1": SIZE, "VGT_STRMOUT_VTX_STRIDE_1": STRIDE, "VGT_STRMOUT_BUFFER_OFFSET_1": OFFSET,
    },
    parameters=noise(6, 1, 4), vertex=VS, vertex_stage="vs", vertex_user_data=[0, ADDRESS >> 32, 256, 0x31016FAC],
    buffers={"stream": (ADDRESS, stored.tobytes())},
)
