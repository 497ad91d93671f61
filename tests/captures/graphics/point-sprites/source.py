import numpy as np
from model import SIZE, Case, clip_space, interpolate, noise
from raster import Array

PS = f"""
    s_mov_b32 m0, s0
    {interpolate(4, 1, "xyw")}
    {interpolate(7, 0, "x")}
    exp mrt0 v4, v5, v6, v7 done vm
    s_endpgm
"""
POINTS = [(4, 4, 4), (11, 9, 6)]
PARAMETERS = noise(2, 1, 4)


def picture() -> Array:
    image = np.zeros((SIZE, SIZE, 4))
    for (x, y, size), parameters in zip(POINTS, PARAMETERS):
        t, s = (np.mgrid[:size, :size] + 0.5) / size
        square = np.stack(np.broadcast_arrays(s, t, 1, parameters[0, 0]), -1)
        image[y - size // 2 :, x - size // 2 :][:size, :size] = square
    return image


case = Case(
    "Points with an exported size, and an attribute that the sprite's coordinates replace", "points", PS, None,
    {"VGT_PRIMITIVE_TYPE": 1, "VGT_GS_OUT_PRIM_TYPE": 0, "PA_CL_VS_OUT_CNTL": 0x1210000, "SPI_INTERP_CONTROL_0": 0x86B,
     "SPI_PS_INPUT_CNTL_1": 0x20020},
    clip_space(*((x, y, 0.5, 1) for x, y, _ in POINTS)), PARAMETERS, np.array([[[size, 0, 0, 0]] for *_, size in POINTS]),
    draw={"topology": "point_list"}, picture=picture,
)
