from model import Case, Shaded, interpolate, noise
from raster import Fragments

# Each value is weighted by its sample's number, so that the mean over the samples shows which sample had which.
PS = f"""
    s_mov_b32 m0, s0
    {interpolate(12, 0, "x")}
    {interpolate(13, 0, "y", weights=2)}
    {interpolate(14, 1, "x", weights=4)}
    v_bfe_u32 v16, v8, 8, 4
    v_cvt_f32_u32 v16, v16
    v_mul_f32 v12, v12, v16
    v_mul_f32 v13, v13, v16
    v_mul_f32 v14, v14, v16
    v_fract_f32 v6, v6
    v_fract_f32 v7, v7
    v_mul_f32 v15, v6, v7
    v_mul_f32 v15, v15, v16
    exp mrt0 v12, v13, v14, v15 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    at = f.sample
    values = [f.smooth(0, at.perspective)[0], f.smooth(0)[1], f.smooth(1, at.linear)[0], at.x % 1 * (at.y % 1)]
    return Shaded([[value * f.sample_id for value in values]])


case = Case(
    "Four samples, each shaded: weights and position at the sample, the centre beside them, and the sample's number",
    "msaa", PS, shade, {"SPI_PS_INPUT_ENA": 0x2313, "SPI_BARYC_CNTL": 2 << 16, "DB_EQAA": 2 << 4},
    parameters=noise(6, 2, 4), draw={"samples": 4},
)
