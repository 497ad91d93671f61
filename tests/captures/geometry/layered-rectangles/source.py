import numpy as np
from model import PROLOGUE, SIZE, Case, clip_space, export, fetch, interpolate, noise
from raster import Array, rasterize

# The parameter passes through LDS, so the program needs its group.
VS = PROLOGUE + fetch(EXPORTS := ["pos0", "pos1", "param0"]) + """
    v_cvt_u32_f32 v18, v18
    v_mbcnt_lo_u32_b32 v1, -1, 0
    v_mbcnt_hi_u32_b32 v1, -1, v1
    v_lshlrev_b32 v1, 4, v1
    ds_write_b128 v1, v[20:23]
    v_mov_b32 v20, 0
    ds_read_b128 v[20:23], v1
    s_waitcnt lgkmcnt(0)
""" + export(EXPORTS) + "s_endpgm"
PS = f"s_mov_b32 m0, s0\n{interpolate(4, 0)} exp mrt0 v4, v5, v6, v7 done vm\ns_endpgm"
CORNERS, LAYERS = [[(0, 0), (16, 0), (0, 15)], [(3, 2), (3, 12), (12, 12)], [(2, 7), (8, 2), (2, 2)]], [2, 0, 2]
POSITIONS = clip_space(*((x, y, 0.5, 1) for corners in CORNERS for x, y in corners))
PARAMETERS, EXTRA = noise(9, 1, 4), np.zeros((9, 1, 4))
EXTRA[:, 0, 2] = np.repeat(LAYERS, 3)


def picture() -> Array:
    image = np.zeros((3, SIZE, SIZE, 4))
    for n, (corners, layer) in enumerate(zip(CORNERS, LAYERS)):
        [f] = rasterize(POSITIONS[3 * n :][:3], PARAMETERS[3 * n :][:3], SIZE, 1, (0, 0, SIZE, SIZE))
        (left, top), (right, bottom) = np.min(corners, 0), np.max(corners, 0)
        image[layer, top:bottom, left:right] = np.stack(f.smooth(0), -1)[top:bottom, left:right]
    return image


case = Case(
    "Rectangles that fill layers, from an NGG program that uses LDS", "rectangles", PS, None,
    {"VGT_PRIMITIVE_TYPE": 17, "VGT_GS_OUT_PRIM_TYPE": 3, "PA_CL_VS_OUT_CNTL": 0x1240000, "SPI_SHADER_PGM_RSRC2_GS": 0x130008},
    POSITIONS, PARAMETERS, EXTRA, VS, draw={"topology": "rectangle_list", "layers": 3}, picture=picture,
)
