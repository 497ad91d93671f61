from model import Case, Shaded, noise
from raster import Fragments

# The mean of the samples' places is the centre, so each value is weighted by its sample's number.
PS = """
    v_bfe_u32 v16, v6, 8, 4
    v_cvt_f32_u32 v16, v16
    v_mul_f32 v2, v2, v16
    v_mul_f32 v3, v3, v16
    v_mul_f32 v4, v4, v16
    v_mul_f32 v5, v5, v16
    exp mrt0 v2, v3, v4, v5 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    return Shaded([[value * f.sample_id for value in (f.center.x, f.center.y, f.center.z, f.center.w)]])


case = Case(
    "Four samples, each shaded, with the position at the pixel's centre",
    "msaa", PS, shade, {"SPI_PS_INPUT_ENA": 0x2f02, "SPI_BARYC_CNTL": 0, "DB_EQAA": 2 << 4},
    parameters=noise(6, 1, 4), draw={"samples": 4},
)
