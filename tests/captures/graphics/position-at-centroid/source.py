import numpy as np
from model import SIZE, TRIANGLES, Case, Shaded, interpolate
from raster import Fragments, on_screen

# Wherever the centroid lies, the position must be what a linear varying of the position is there.
PS = f"""
    s_mov_b32 m0, s0
    {interpolate(12, 0)}
    v_rcp_f32 v5, v5
    v_sub_f32 v12, v12, v2
    v_sub_f32 v13, v13, v3
    v_sub_f32 v14, v14, v4
    v_sub_f32 v15, v15, v5
    exp mrt0 v12, v13, v14, v15 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    return Shaded([[0, 0, 0, 0]])


positions = np.c_[on_screen(TRIANGLES, (0, 0, SIZE, SIZE)), TRIANGLES[:, 2] / TRIANGLES[:, 3], 1 / TRIANGLES[:, 3]]
case = Case(
    "Four samples, with the position at the centroid", "msaa", PS, shade,
    {"SPI_PS_INPUT_ENA": 0xf40, "SPI_BARYC_CNTL": 1 << 16, "DB_EQAA": 0, "PA_SC_AA_CONFIG": 2},
    parameters=positions[:, None], clear=1, draw={"samples": 4},
)
