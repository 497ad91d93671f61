import numpy as np
from model import FLOAT4, Case, Shaded, interpolate, noise
from raster import Fragments

# Six exports go to targets 0 and 2 to 6.
PS = f"""
    s_mov_b32 m0, s0
    {interpolate(4, 0)}
    exp mrt0 v4, v5, off, off
    v_cvt_pknorm_u16_f32 v8, v4, v5
    v_cvt_pknorm_u16_f32 v9, 2.0, -1.0
    exp mrt1 v8, v8, v9, v9 compr
    v_cvt_pknorm_i16_f32 v8, -v6, v7
    v_mov_b32 v9, 0x7fff8000
    exp mrt2 v8, v8, v9, v9 compr
    v_interp_mov_f32 v8, p0, attr1.x
    v_interp_mov_f32 v9, p0, attr1.y
    v_cvt_pkrtz_f16_f32 v8, v8, v9
    exp mrt3 v8, v8, off, off compr
    v_mov_b32 v8, 0xffff0007
    exp mrt4 v8, v8, v8, v8 compr
    v_cmp_lt_f32 vcc, 0x41000000, v2
    s_and_saveexec_b64 s[2:3], vcc
    exp mrt5 v4, v4, v4, v4
    s_andn2_b64 exec, s[2:3], exec
    exp mrt5 v7, v6, v5, v4
    s_mov_b64 exec, s[2:3]
    exp null off, off, off, off done vm
    s_endpgm
"""
PARAMETERS = noise(6, 2, 4)
# Rounding these to nearest would give infinity and 1025.
PARAMETERS[:, 1, :2] = 1e6, 1024.9


def shade(f: Fragments) -> Shaded:
    x, y, z, w = f.smooth(0)
    by_side = [np.where(f.center.x > 8, x, other) for other in (w, z, y, x)]
    return Shaded([[x, np.nan, np.nan, y], None, [x, y, 1, 0], [-z, w, -1, 1], [65504, 1024], [7, 65535, 7, 65535], by_side])


case = Case(
    "32_AR, UNORM16, SNORM16, truncated FP16 and UINT16 exports, a gap among the targets, and an export in each arm of an if",
    "mrt", PS, shade,
    {"SPI_SHADER_COL_FORMAT": 0x974653, "CB_SHADER_MASK": 0xFFFFF09, "SPI_PS_INPUT_CNTL_1": 0x401, "SPI_PS_INPUT_ENA": 0x102},
    parameters=PARAMETERS, targets=[FLOAT4] * 4 + ["R16G16B16A16_SFLOAT", "R32G32B32A32_UINT", FLOAT4], clear=3,
)
