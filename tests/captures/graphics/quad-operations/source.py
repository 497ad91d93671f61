import numpy as np
from model import SIZE, Case, Shaded
from raster import Array, Fragments

# v2 is the pixel's x and y. The last channel says whether the quad has a covered pixel on the diagonal.
PS = """
    s_mov_b64 s[2:3], exec
    v_cmp_eq_u32_sdwa s[4:5], v2, v2 src0_sel:WORD_0 src1_sel:WORD_1
    s_wqm_b64 s[4:5], s[4:5]
    s_wqm_b64 exec, exec
    v_mul_lo_u32 v2, v2, 0x9e3779b1
    v_mov_b32 v4, v2 quad_perm:[3,2,1,0] row_mask:0xf bank_mask:0xf
    v_mov_b32 v5, v2 quad_perm:[2,2,2,2] row_mask:0xf bank_mask:0xf
    ds_swizzle_b32 v6, v2 offset:swizzle(QUAD_PERM, 1, 3, 0, 0)
    s_waitcnt lgkmcnt(0)
    s_mov_b64 exec, s[2:3]
    v_cndmask_b32 v7, 5, 6, s[4:5]
    exp mrt0 v4, v5, v6, v7 done vm
    s_endpgm
"""
Y, X = np.mgrid[:SIZE, :SIZE]


def permuted(values: Array, lanes: list[int]) -> Array:
    lane = np.array(lanes)[Y % 2 * 2 + X % 2]
    result: Array = values[Y // 2 * 2 + lane // 2, X // 2 * 2 + lane % 2]
    return result


def shade(f: Fragments) -> Shaded:
    hashed = (X | Y << 16) * 0x9E3779B1 % 2**32
    marked = (f.center.inside & (X == Y)).astype(float)
    any_marked = np.max([permuted(marked, [lane] * 4) for lane in range(4)], axis=0)
    return Shaded([[permuted(hashed, [3, 2, 1, 0]), permuted(hashed, [2] * 4), permuted(hashed, [1, 3, 0, 0]), 5 + any_marked]])


case = Case(
    "Quad permutations of integers, and a vote of the quad's covered pixels", "cross-lane", PS, shade,
    {"SPI_PS_INPUT_ENA": 0x8002}, targets=["R32G32B32A32_UINT"],
)
