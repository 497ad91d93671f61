import numpy as np
from model import Case, Shaded
from raster import Fragments

PS = "s_mov_b32 m0, s0\n" + "".join(f"v_interp_mov_f32 v{4 + n}, p0, attr0.{c}\n" for n, c in enumerate("xyzw")) + """
    exp mrt0 v4, v5, v6, v7 done vm
    s_endpgm
"""
# As floats: a denormal, a signalling NaN, a NaN with a payload, and -0.
BITS = [1, 0x7F800001, 0xFFFFFFFF, 0x80000000]


def shade(f: Fragments) -> Shaded:
    return Shaded([BITS])


positions = Case("", "", "", None).vertices().astype("<f4")
positions[:, 1] = np.array(BITS, "<u4").view("<f4")
case = Case(
    "Integers in a flat attribute keep their bits", "flat", PS, shade,
    {"SPI_PS_INPUT_CNTL_0": 0x400, "CB_COLOR0_INFO": 0x438}, vertex_memory=positions, targets=["R32G32B32A32_UINT"],
)
