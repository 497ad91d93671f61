from model import FLOAT4, Case, Shaded, interpolate, noise
from raster import Fragments

PS = f"""
    s_mov_b32 m0, s0
    v_interp_mov_f32 v4, p0, attr0.x
    v_interp_mov_f32 v5, p10, attr0.x
    v_interp_mov_f32 v6, p20, attr0.x
    v_interp_mov_f32 v7, p10, attr2.x
    exp mrt0 v4, v5, v6, v7
    v_interp_mov_f32 v4, p0, attr1.y
    v_interp_mov_f32 v5, p10, attr1.y
    v_interp_mov_f32 v6, p20, attr1.y
    {interpolate(7, 3, "w")}
    exp mrt1 v4, v5, v6, v7 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    raw, (p0, p1, p2) = f.parameters[:, 0, 0], f.parameters[:, 1, 1]
    return Shaded([[*raw, 0], [p0, p1 - p0, p2 - p0, f.smooth(3)[3]]])


case = Case(
    "v_interp_mov_f32 on pass-through, smooth and flat attributes, beside an ordinary one", "barycentrics mrt", PS, shade,
    {"SPI_PS_INPUT_CNTL_0": 0x420, "SPI_PS_INPUT_CNTL_2": 0x402}, parameters=noise(6, 4, 4), targets=[FLOAT4] * 2,
)
