import numpy as np
from model import PROLOGUE, TRIANGLES, Case, Shaded, export, fetch, noise
from raster import Fragments

PS = """
    s_mov_b32 m0, s0
    v_interp_p1ll_f16 v4, v0, attr0.x
    v_interp_p2_f16 v4, v1, attr0.x, v4
    v_interp_p1ll_f16 v5, v0, attr0.x high
    v_interp_p2_f16 v5, v1, attr0.x, v5 high
    v_interp_mov_f32 v8, p0, attr0.y
    v_interp_p1lv_f16 v6, v0, attr0.y, v8 high
    v_interp_p2_f16 v6, v1, attr0.y, v6 high
    v_interp_p1ll_f16 v7, v0, attr1.w high
    v_interp_p2_f16 v7, -v1, attr1.w, -v7 high
    v_cvt_f32_f16 v4, v4
    v_cvt_f32_f16 v5, v5
    v_cvt_f32_f16 v6, v6
    v_cvt_f32_f16 v7, v7
    exp mrt0 v4, v5, v6, v7 done vm
    s_endpgm
"""
HALVES = noise(6, 2, 4) + 1
PACKED = np.ascontiguousarray(HALVES.transpose(0, 2, 1), "<f2").view("<f4")[:, None, :, 0].astype(float)


def shade(f: Fragments) -> Shaded:
    low, high = f.smooth(0), f.smooth(1)
    return Shaded([[low[0], high[0], high[1], -1]])


# The tolerance is the step between halves from 1 to 2.
case = Case(
    "f16 attributes: both halves, v_interp_p1lv_f16, and a default for the high half", "barycentrics", PS, shade,
    {"SPI_PS_INPUT_CNTL_0": 0x3080000, "SPI_PS_INPUT_CNTL_1": 0x3380000, "SPI_VS_OUT_CONFIG": 0},
    parameters=HALVES, vertex=PROLOGUE + fetch(["pos0", "param0"]) + export(["pos0", "param0"]) + "s_endpgm",
    vertex_memory=np.concatenate([TRIANGLES[:, None], PACKED], axis=1), tolerance=2**-10,
)
