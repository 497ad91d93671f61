import numpy as np
from model import Case, Shaded, interpolate
from raster import Fragments

# Parameter 0 holds the weights themselves. Where the centroid lies is the driver's choice, but it is inside the
# triangle, and the centre need not be. Samples 0, 1 and 3 are kept.
PS = f"""
    s_mov_b32 m0, s0
    {interpolate(8, 0, "xyz")}
    {interpolate(12, 0, "xyz", weights=2)}
    v_min3_f32 v8, v8, v9, v10
    v_min3_f32 v9, v12, v13, v14
    v_min_f32 v9, 0, v9
    v_cvt_f32_u32 v10, v4
    v_mov_b32 v11, 1.0
    v_mov_b32 v12, 11
    exp mrtz off, off, v12, off
    exp mrt0 v8, v9, v10, v11 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    return Shaded([[f.center.perspective.min(-1), 0, f.coverage, 1]], keep=f.sample_id != 2)


case = Case(
    "Four samples: centre and centroid of one parameter, the coverage input and a sample mask export", "msaa", PS, shade,
    {"SPI_PS_INPUT_ENA": 0x4006, "SPI_SHADER_Z_FORMAT": 9, "DB_SHADER_CONTROL": 0x100, "DB_EQAA": 0},
    parameters=np.tile(np.eye(3, 4), (2, 1))[:, None], draw={"samples": 4},
)
