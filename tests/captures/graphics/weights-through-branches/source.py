import numpy as np
from model import Case, Shaded, interpolate, noise
from raster import Fragments

# The `if` takes the VGPRs of I and J for itself, and the `else` still interpolates with them. The last attribute is
# read at the centre or the centroid, as each pixel chooses.
PS = f"""
    s_mov_b32 m0, s0
    v_cmp_gt_f32 vcc, 4.0, v4
    v_cndmask_b32 v6, v0, v2, vcc
    v_cndmask_b32 v7, v1, v3, vcc
    v_cmp_lt_f32 vcc, 0x41000000, v4
    s_and_saveexec_b64 s[2:3], vcc
    s_cbranch_execz otherwise
    {interpolate(8, 0, "xy")}
    v_mul_f32 v0, 2.0, v8
    v_mul_f32 v1, 4.0, v9
otherwise:
    s_andn2_b64 exec, s[2:3], exec
    s_cbranch_execz joined
    {interpolate(8, 0, "zw")}
    v_mov_b32 v0, v8
    v_mov_b32 v1, v9
joined:
    s_mov_b64 exec, s[2:3]
    {interpolate(2, 1, "xy", weights=6)}
    exp mrt0 v0, v1, v2, v3 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    (x, y, z, w), right = f.smooth(0), f.center.x > 8
    return Shaded([[np.where(right, 2 * x, z), np.where(right, 4 * y, w), *f.smooth(1)[:2]]])


case = Case(
    "I and J reach their interpolations through a select and round a masked if", "branch", PS, shade,
    {"SPI_PS_INPUT_ENA": 0x106}, parameters=noise(6, 2, 4),
)
