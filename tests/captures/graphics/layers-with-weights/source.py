import numpy as np
from model import PROLOGUE, TRIANGLES, Case, Shaded, export, fetch, interpolate, noise
from raster import Fragments

# Distance 0 clips the first triangle's top. Distance 1 culls the third triangle, and only that.
VS = PROLOGUE + fetch(EXPORTS := ["pos0", "pos1", "pos2", "param0"]) + "v_cvt_u32_f32 v18, v18\n" + export(EXPORTS) + "s_endpgm"
PS = f"""
    s_mov_b32 m0, s0
    {interpolate(4, 0, "xy")}
    v_mov_b32 v6, v0
    v_bfe_u32 v7, v2, 16, 11
    v_cvt_f32_u32 v7, v7
    exp mrt0 v4, v5, v6, v7 done vm
    s_endpgm
"""
POSITIONS = np.concatenate([TRIANGLES, TRIANGLES[:3]])
EXTRA = np.zeros((9, 2, 4))
EXTRA[:, 0, 2] = np.repeat([2, 1 << 16 | 1, 0], 3)
EXTRA[:, 1, 0] = [-1, 3.1, 1, 1, 1, 1, 1, 1, 1]
EXTRA[:, 1, 1] = [-1, 1, -1, 1, 1, 1, -1, -2, -1]


def shade(f: Fragments) -> Shaded:
    unclipped = f.center.perspective @ EXTRA[:3, 1, 0] > 0
    return Shaded([[*f.smooth(0)[:2], f.center.perspective[..., 1], 2 if f.front else 1]], keep=unclipped | (not f.front))


case = Case(
    "The same exports, for a pixel shader that reads I", "clip-distance barycentrics", PS, shade,
    {"PA_CL_VS_OUT_CNTL": 0x16C0301, "SPI_PS_INPUT_ENA": 0x2002}, POSITIONS, noise(9, 1, 4), EXTRA, VS,
    draw={"layers": 3, "viewports": [(0, 0, 16, 16), (8, 0, 8, 16)]}, routes=[(2, 0), (1, 1), None],
)
