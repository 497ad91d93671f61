from model import FLOAT4, Case, Shaded, interpolate
from raster import Fragments

# v[0:1] are the perspective I and J, v[2:4] the pull model and v[5:6] the linear I and J.
PS = f"""
    s_mov_b64 s[2:3], exec
    s_wqm_b64 exec, exec
    s_mov_b32 m0, s0
    v_mul_f32 v8, v0, v0
    v_mul_f32 v9, 0.5, v1
    {interpolate(12, 0, "x", weights=8)}
    v_interp_p1_f32 v13, v1, attr0.y
    v_interp_p2_f32 v13, v0, attr0.y
    v_interp_p1_f32 v14, v0, attr0.z
    v_mov_b32 v15, 2.0
    v_interp_p2_f32 v15, v6, attr0.w
    v_mov_b32 v8, v5 quad_perm:[0,0,2,2] row_mask:0xf bank_mask:0xf
    v_sub_f32 v8, v5, v8 quad_perm:[1,1,3,3] row_mask:0xf bank_mask:0xf
    s_mov_b64 exec, s[2:3]
    exp mrt0 v12, v13, v14, v15
    exp mrt1 v0, v1, v5, v6
    exp mrt2 v2, v3, v4, v8 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    at, (p0, p1, p2) = f.center, f.parameters[:, 0]
    i, j, linear_i, linear_j = at.perspective[..., 1], at.perspective[..., 2], at.linear[..., 1], at.linear[..., 2]
    p10, p20 = p1 - p0, p2 - p0
    return Shaded([
        [p0[0] + i * i * p10[0] + j / 2 * p20[0], p0[1] + j * p10[1] + i * p20[1], p0[2] + i * p10[2], 2 + linear_j * p20[3]],
        [i, j, linear_i, linear_j],
        [i / at.w, j / at.w, 1 / at.w, linear_i[0, 1] - linear_i[0, 0]],
    ])


case = Case(
    "Arithmetic on I and J, half-finished interpolations, and the pull model", "barycentrics derivative mrt", PS, shade,
    {"SPI_PS_INPUT_ENA": 0x2A}, targets=[FLOAT4] * 3,
)
