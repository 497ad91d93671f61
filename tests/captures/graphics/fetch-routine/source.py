import numpy as np
from model import TRIANGLES, Case, Shaded, export, fetch, interpolate, noise
from raster import Fragments

# s[4:5] points to the routine. The draw starts at vertex 2 and instance 5.
VS = f"""
    s_swappc_b64 s[6:7], s[4:5]
    v_cvt_f32_u32 v18, v0
    v_cvt_f32_u32 v19, v3
    {export(["pos0", "param0"])}
    s_endpgm
"""
FETCH = fetch(["pos0", "param0"], "v0", "s[0:3]") + "s_setpc_b64 s[6:7]"
PS = f"s_mov_b32 m0, s0\n{interpolate(4, 0)} exp mrt0 v4, v5, v6, v7 done vm\ns_endpgm"
PARAMETERS = noise(6, 1, 4)
MEMORY = np.pad(np.concatenate([TRIANGLES[:, None], PARAMETERS], axis=1), [(2, 0), (0, 0), (0, 0)])
PARAMETERS[:, 0, 2:] = [(2 + n, 5) for n in range(6)]


def shade(f: Fragments) -> Shaded:
    return Shaded([f.smooth(0)])


case = Case(
    "A legacy vertex shader that calls a fetch routine, in a draw with a first vertex and a first instance", "call", PS, shade,
    parameters=PARAMETERS, vertex=VS, vertex_stage="vs", vertex_user_data=[0x777700, 9], vertex_memory=MEMORY,
    routines={"routine": (0x900777700, FETCH)}, draw={"first_vertex": 2, "first_instance": 5},
)
