from model import FLOAT4, Case, Shaded, interpolate, noise
from raster import Fragments

# Every input has its VGPRs, but only some get a value.
PS = f"""
    s_mov_b32 m0, s0
    {interpolate(24, 0, "xy", weights=2)}
    {interpolate(26, 1, "xy", weights=11)}
    exp mrt0 v24, v25, v26, v27
    exp mrt1 v16, v17, v18, v19
    v_and_b32 v28, 0xffff, v23
    v_lshrrev_b32 v29, 16, v23
    v_cvt_f32_u32 v28, v28
    v_cvt_f32_u32 v29, v29
    v_cvt_f32_u32 v30, v22
    exp mrt2 v28, v29, v20, v30 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    at = f.center
    return Shaded([
        f.smooth(0)[:2] + f.smooth(1, at.linear)[:2],
        [at.x, at.y, at.z, at.w],
        [at.x - 0.5, at.y - 0.5, 1 if f.front else -1, 1],
    ])


case = Case(
    "SPI_PS_INPUT_ADDR allots VGPRs to inputs that SPI_PS_INPUT_ENA leaves out", "mrt", PS, shade,
    {"SPI_PS_INPUT_ADDR": 0xFFFF, "SPI_PS_INPUT_ENA": 0xDF22}, parameters=noise(6, 2, 4), targets=[FLOAT4] * 3,
)
