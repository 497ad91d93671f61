import numpy as np
from model import SIZE, Case, clip_space, interpolate, noise
from raster import Array, rasterize

PS = f"""
    s_mov_b32 m0, s0
    {interpolate(4, 0, "xy")}
    v_interp_mov_f32 v6, p0, attr1.x
    exp mrt0 v4, v5, v6, v2 done vm
    s_endpgm
"""
# The right angle comes first, second and third, and the last rectangle faces the other way.
CORNERS = [[(1, 1), (1, 6), (7, 1)], [(9, 2), (9, 7), (15, 7)], [(2, 15), (6, 8), (2, 8)], [(8, 9), (14, 9), (8, 14)]]
POSITIONS = clip_space(*((x, y, 0.5, 1) for corners in CORNERS for x, y in corners))
PARAMETERS = noise(12, 2, 4)


def picture() -> Array:
    """Each triangle's planes, across its bounding box."""
    image = np.zeros((SIZE, SIZE, 4))
    for n, corners in enumerate(CORNERS):
        [f] = rasterize(POSITIONS[3 * n :][:3], PARAMETERS[3 * n :][:3], SIZE, 1, (0, 0, SIZE, SIZE))
        whole = np.stack(np.broadcast_arrays(*f.smooth(0)[:2], f.parameters[0, 1, 0], 1 if f.front else -1), -1)
        (left, top), (right, bottom) = np.min(corners, 0), np.max(corners, 0)
        image[top:bottom, left:right] = whole[top:bottom, left:right]
    return image


case = Case(
    "A rectangle list with its corners in each order, a flat input and both faces", "rectangles", PS, None,
    {"VGT_PRIMITIVE_TYPE": 17, "VGT_GS_OUT_PRIM_TYPE": 3, "SPI_PS_INPUT_ENA": 0x1002, "SPI_PS_INPUT_CNTL_1": 0x401},
    POSITIONS, PARAMETERS, draw={"topology": "rectangle_list"}, picture=picture,
)
