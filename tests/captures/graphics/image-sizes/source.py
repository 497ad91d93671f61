import numpy as np
from model import Case, Image, Shaded
from raster import Fragments

# Each pixel asks about the level of its column, in an array of 2D images and in a volume.
PS = """
    v_cvt_u32_f32 v2, v2
    v_and_b32 v2, 3, v2
    image_get_resinfo v[4:7], v2, s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D_ARRAY
    image_get_resinfo v[8:10], v2, s[8:15] dmask:0xd dim:SQ_RSRC_IMG_3D
    s_waitcnt vmcnt(0)
    exp mrt0 v4, v5, v6, v7
    exp mrt1 v8, v9, v10, v2 done vm
    s_endpgm
"""
R8_UNORM = 1
ARRAY = Image(0x300000000, R8_UNORM, 13, (21, 6), [np.zeros((3, max(6 >> n, 1), 21 >> n), np.uint8) for n in range(4)])
VOLUME = Image(0x300100000, R8_UNORM, 10, (16, 16), [np.zeros((max(5 >> n, 1), 16 >> n, 16 >> n), np.uint8) for n in range(5)])


def shade(f: Fragments) -> Shaded:
    level = f.center.x.astype(int) % 4
    return Shaded([[21 >> level, np.maximum(6 >> level, 1), 3, 4], [16 >> level, np.maximum(5 >> level, 1), 5, level]])


case = Case(
    "image_get_resinfo, at a level that differs from pixel to pixel", "texture", PS, shade, {"SPI_PS_INPUT_ENA": 0x102},
    ps_user_data=ARRAY.descriptor() + VOLUME.descriptor(), images=[ARRAY, VOLUME], targets=["R32G32B32A32_UINT"] * 2,
)
