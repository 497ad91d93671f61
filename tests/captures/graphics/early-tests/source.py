from model import SIZE, TRIANGLES, Case, Shaded
from raster import Fragments, rasterize

# Only pixels that pass the depth test may count themselves.
PS = """
    v_mov_b32 v2, 1
    buffer_atomic_add v2, off, s[0:3], 0
    v_mov_b32 v2, 1.0
    exp mrt0 v2, v2, v2, v2 done vm
    s_endpgm
"""
DEPTH = 0.45
POINTS = [rasterize(corners, corners, SIZE, 1, (0, 0, SIZE, SIZE))[0].center for corners in TRIANGLES.reshape(2, 3, 4)]
PASSED = sum(int((point.inside & (point.z < DEPTH)).sum()) for point in POINTS)


def shade(_: Fragments) -> Shaded:
    return Shaded([[1, 1, 1, 1]])


case = Case(
    "DEPTH_BEFORE_SHADER keeps hidden pixels from storing", "depth atomic", PS, shade, {"DB_SHADER_CONTROL": 0x1010},
    ps_user_data=[0x300000, 2, 4, 0x31014FAC], buffers={"count": (0x200300000, PASSED.to_bytes(4, "little"))},
    draw={"depth_target": {"name": "depth", "format": "D32_SFLOAT", "clear": DEPTH, "compare": "less"}},
)
