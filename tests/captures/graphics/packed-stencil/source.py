from model import Case, Shaded, interpolate
from raster import Fragments

PS = f"""
    s_mov_b32 m0, s0
    {interpolate(4, 0)}
    v_cvt_u32_f32 v2, v2
    v_or_b32 v2, 0x7700, v2
    v_lshlrev_b32 v2, 16, v2
    v_mov_b32 v3, 1
    exp mrtz v2, v2, v3, v3 compr
    exp mrt0 v4, v5, v6, v7 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    return Shaded([f.smooth(0)], stencil=f.center.x // 1)


case = Case(
    "Stencil and sample mask in a compressed export", "depth stencil", PS, shade,
    {"SPI_PS_INPUT_ENA": 0x102, "SPI_SHADER_Z_FORMAT": 7, "DB_SHADER_CONTROL": 0x102},
    draw={"depth_target": {"name": "depth", "format": "D32_SFLOAT_S8_UINT", "clear": 0.7, "compare": "less", "stencil": "stencil"}},
)
