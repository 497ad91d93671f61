from model import PROLOGUE, Case, Shaded, export, fetch, interpolate
from raster import Fragments

# The front fetches and scales by a constant of its own blob. The back adds one of its own, and exports.
FRONT = f"""
    {PROLOGUE}
    {fetch(["pos0", "param0"])}
    s_getpc_b64 s[12:13]
here:
    s_add_u32 s12, s12, scale - here
    s_addc_u32 s13, s13, 0
    s_load_dword s14, s[12:13], 0
    s_waitcnt lgkmcnt(0)
    v_mul_f32 v16, s14, v16
    s_setpc_b64 s[6:7]
scale:
    .float 3
"""
BACK = f"""
    s_getpc_b64 s[12:13]
here:
    s_add_u32 s12, s12, bias - here
    s_addc_u32 s13, s13, 0
    s_load_dword s15, s[12:13], 0
    s_waitcnt lgkmcnt(0)
    v_add_f32 v17, s15, v17
    v_add_f32 v18, s14, v18
    {export(["pos0", "param0"])}
    s_endpgm
bias:
    .float 5
"""
PS = f"s_mov_b32 m0, s0\n{interpolate(4, 0)} exp mrt0 v4, v5, v6, v7 done vm\ns_endpgm"


def shade(f: Fragments) -> Shaded:
    x, y, z, w = f.smooth(0)
    return Shaded([[3 * x, y + 5, z + 3, w]])


case = Case(
    "A vertex shader in two blobs, each with its own constants", "fused", PS, shade,
    vertex=FRONT, back=BACK,
)
