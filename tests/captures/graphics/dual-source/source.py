from model import Case, Shaded, interpolate, noise
from raster import Fragments

PS = f"""
    s_mov_b32 m0, s0
    {interpolate(4, 0)}
    {interpolate(8, 1)}
    exp mrt0 v4, v5, v6, v7
    exp mrt1 v8, v9, v10, v11 done vm
    s_endpgm
"""
CLEAR = 0.5


def shade(f: Fragments) -> Shaded:
    return Shaded([[first + CLEAR * second for first, second in zip(f.smooth(0), f.smooth(1))]])


case = Case(
    "The second export is a blend factor", "blend", PS, shade, {"SPI_SHADER_COL_FORMAT": 0x99},
    parameters=noise(6, 2, 4), clear=CLEAR, draw={"blend": ["one", "src1_color"]},
)
