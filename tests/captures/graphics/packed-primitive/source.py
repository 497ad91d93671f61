from model import PROLOGUE, TRIANGLES, Case, Shaded, export, fetch, interpolate
from raster import Fragments

# Without pass-through, v0 and v1 hold the vertices' numbers, and the program packs them itself.
VS = PROLOGUE.replace("exp prim v0", """
    v_and_b32 v2, 0xffff, v0
    v_lshrrev_b32 v0, 16, v0
    v_and_b32 v1, 0xffff, v1
    v_lshl_or_b32 v2, v0, 10, v2
    v_lshl_or_b32 v2, v1, 20, v2
    exp prim v2""") + fetch(["pos0", "param0"]) + export(["pos0", "param0"]) + "s_endpgm"
PS = f"s_mov_b32 m0, s0\n{interpolate(4, 0)} exp mrt0 v4, v5, v6, v7 done vm\ns_endpgm"
POSITIONS = TRIANGLES.copy()
POSITIONS[4] = 0


def shade(f: Fragments) -> Shaded:
    return Shaded([f.smooth(0)])


case = Case(
    "An NGG program that packs its own primitive, and a position of all zeros that drops the second triangle", "", PS, shade,
    {"VGT_SHADER_STAGES_EN": 0x12010}, positions=POSITIONS, vertex=VS, routes=[(0, 0), None],
)
