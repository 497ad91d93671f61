import numpy as np
from model import FLOAT4, NEAREST, Case, Image, Shaded
from raster import Array, Fragments

# One texel a pixel: BC1 is sampled, and level 1 of BC4 is loaded.
PS = """
    v_cvt_u32_f32 v8, v2
    v_cvt_u32_f32 v9, v3
    v_mov_b32 v10, 1
    v_mul_f32 v2, 0.0625, v2
    v_mul_f32 v3, 0.0625, v3
    image_sample_lz v[4:7], v[2:3], s[0:7], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D
    image_load_mip v[8:11], v[8:10], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D unorm
    s_waitcnt vmcnt(0)
    exp mrt0 v4, v5, v6, v7
    exp mrt1 v8, v9, v10, v11 done vm
    s_endpgm
"""


def blocks(side: int, seed: int) -> np.ndarray:
    n = np.arange(side * side * 8) + seed
    return (n * n * 7919 % 1009).astype(np.uint8).reshape(1, side, side * 8)


BC1 = Image(0x300000000, 169, 9, (16, 16), [blocks(4, 1)])
BC4 = Image(0x300100000, 175, 9, (32, 32), [blocks(8, 2), blocks(4, 300)])


def bc1(block: int, texel: int) -> Array:
    ends = block & 0xFFFF, block >> 16 & 0xFFFF
    a, b = (np.array([(end >> 11) / 31, (end >> 5 & 63) / 63, (end & 31) / 31, 1]) for end in ends)
    palette = [a, b, (2 * a + b) / 3, (a + 2 * b) / 3] if ends[0] > ends[1] else [a, b, (a + b) / 2, np.zeros(4)]
    return palette[block >> 32 + 2 * texel & 3]


def bc4(block: int, texel: int) -> Array:
    a, b = block & 255, block >> 8 & 255
    palette = [a, b, *np.linspace(a, b, 8)[1:-1]] if a > b else [a, b, *np.linspace(a, b, 6)[1:-1], 0, 255]
    return np.array([palette[block >> 16 + 3 * texel & 7] / 255, 0, 0, 1])


def shade(_: Fragments) -> Shaded:
    colors = []
    for level, decode in (BC1.levels[0], bc1), (BC4.levels[1], bc4):
        words = level[0].view("<u8")
        texels = [[decode(int(words[y // 4, x // 4]), y % 4 * 4 + x % 4) for x in range(16)] for y in range(16)]
        colors.append(list(np.moveaxis(np.array(texels), -1, 0)))
    return Shaded(colors)


BC4_DESCRIPTOR = BC4.descriptor()
# Red, 0, 0, 1.
BC4_DESCRIPTOR[3] ^= 0xFAC ^ 0x204
# Decoders may round the colours between a block's ends to 8 bits, in more than one step.
case = Case(
    "BC1 in both of its modes, and a lower level of BC4", "texture compressed", PS, shade, {"SPI_PS_INPUT_ENA": 0x302},
    ps_user_data=BC1.descriptor() + BC4_DESCRIPTOR + NEAREST, images=[BC1, BC4], targets=[FLOAT4] * 2, tolerance=2 / 255,
)
