from model import FLOAT4, Case, Shaded, interpolate, noise
from raster import Fragments

# Attribute 6 names a parameter that the vertex shader has room for but never exports.
PS = "s_mov_b32 m0, s0\n" + "".join(f"{interpolate(4, n)} exp mrt{n} v4, v5, v6, v7\n" for n in range(5)) + f"""
    v_interp_mov_f32 v4, p0, attr3.x
    v_interp_mov_f32 v5, p10, attr3.x
    v_interp_mov_f32 v6, p0, attr5.y
    {interpolate(7, 6, "x")}
    v_mul_legacy_f32 v7, 0, v7
    exp mrt5 v4, v5, v6, v7 done vm
    s_endpgm
"""
CONTROLS = [0x020, 0x120, 0x220, 0x320, 1, 0x400, 2]


def shade(f: Fragments) -> Shaded:
    return Shaded([[0, 0, 0, 0], [0, 0, 0, 1], [1, 1, 1, 0], [1, 1, 1, 1], f.smooth(1), [1, 0, f.parameters[0, 0, 1], 0]])


case = Case(
    "The four default values of an attribute, and attributes in another order than the parameters", "mrt", PS, shade,
    {f"SPI_PS_INPUT_CNTL_{n}": control for n, control in enumerate(CONTROLS)} | {"SPI_VS_OUT_CONFIG": 2 << 1},
    parameters=noise(6, 2, 4), targets=[FLOAT4] * 6, clear=0.5,
)
