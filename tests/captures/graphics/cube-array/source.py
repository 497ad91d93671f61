import numpy as np
from model import NEAREST, Case, Image, Shaded, noise
from raster import Fragments

# The direction is (x - 7.8, y - 8.1, z), where z is 3.2 or -3.2 by column. The row picks the cube.
PS = """
    s_mov_b64 s[14:15], exec
    s_wqm_b64 exec, exec
    v_cvt_u32_f32 v4, v2
    v_cvt_u32_f32 v5, v3
    v_subrev_f32 v2, 7.8, v2
    v_subrev_f32 v3, 8.1, v3
    v_lshlrev_b32 v4, 31, v4
    v_xor_b32 v4, 3.2, v4
    v_and_b32 v5, 1, v5
    v_cvt_f32_u32 v5, v5
    v_cubema_f32 v6, v2, v3, v4
    v_cubesc_f32 v7, v2, v3, v4
    v_cubetc_f32 v8, v2, v3, v4
    v_cubeid_f32 v9, v2, v3, v4
    v_rcp_f32 v6, |v6|
    v_madak_f32 v7, v7, v6, 0x3fc00000
    v_madak_f32 v8, v8, v6, 0x3fc00000
    v_madmk_f32 v9, v5, 0x41000000, v9
    image_sample v[4:7], v[7:9], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_CUBE
    s_mov_b64 exec, s[14:15]
    s_waitcnt vmcnt(0)
    exp mrt0 v4, v5, v6, v7 done vm
    s_endpgm
"""
RGBA8_UNORM = 56
TEXELS = (noise(12, 2, 2, 4) * 256).astype(np.uint8)
CUBES = Image(0x300000000, RGBA8_UNORM, 11, (2, 2), [TEXELS.reshape(12, 2, 8)])


def shade(f: Fragments) -> Shaded:
    x, y, z = f.center.x - 7.8, f.center.y - 8.1, np.where(f.center.x.astype(int) % 2, -3.2, 3.2)
    face = np.argmax([x, -x, y, -y, z, -z], axis=0)
    s, t = np.choose(face, [-z, z, x, x, x, -x]), np.choose(face, [-y, -y, z, -z, -y, -y])
    texel = TEXELS[6 * (f.center.y.astype(int) % 2) + face, (t > 0).astype(int), (s > 0).astype(int)]
    return Shaded([list(np.moveaxis(texel / 255, -1, 0))])


case = Case(
    "Every face of two cubes in an array, sampled with an implicit level", "texture cube", PS, shade,
    {"SPI_PS_INPUT_ENA": 0x302}, ps_user_data=CUBES.descriptor() + NEAREST, images=[CUBES],
)
