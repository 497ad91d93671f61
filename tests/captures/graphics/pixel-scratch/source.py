import numpy as np
from model import Case, Shaded, interpolate
from raster import Fragments

# Each pixel stores its attribute, then reads the channels back in an order that its column chooses.
PS = f"""
    s_add_u32 s0, s0, s3
    s_addc_u32 s1, s1, 0
    s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), s0
    s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s1
    s_mov_b32 m0, s2
    {interpolate(4, 0)}
    s_mov_b32 s4, 0
    scratch_store_dwordx4 off, v[4:7], s4
    scratch_store_dwordx4 off, v[4:7], s4 offset:16
    v_cvt_u32_f32 v2, v2
    v_and_b32 v2, 3, v2
    v_lshlrev_b32 v2, 2, v2
    scratch_load_dwordx4 v[8:11], v2, off
    s_waitcnt vmcnt(0)
    exp mrt0 v8, v9, v10, v11 done vm
    s_endpgm
"""


def shade(f: Fragments) -> Shaded:
    return Shaded([[np.choose((f.center.x.astype(int) + n) % 4, f.smooth(0)) for n in range(4)]])


case = Case(
    "An array in scratch memory, indexed by each pixel", "scratch", PS, shade,
    {"SPI_PS_INPUT_ENA": 0x102, "SPI_SHADER_PGM_RSRC2_PS": 5, "SPI_TMPRING_SIZE": 2 << 12 | 32}, ps_user_data=[0, 3],
)
