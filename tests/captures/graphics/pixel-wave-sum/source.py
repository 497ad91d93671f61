from model import SIZE, TRIANGLES, Case, Shaded
from raster import Fragments, rasterize

# The console's reduction: all lanes on, DPP steps, then lanes 31 and 63. However pixels are grouped into waves, the
# sum of ones is the number of covered lanes, and the sums of x that each wave adds once make the sum over all pixels.
STEPS = "".join(f"v_add_nc_u32 v4, v4, v4 row_shr:{n} row_mask:0xf bank_mask:0xf bound_ctrl:1\n" for n in (1, 2, 4, 8))
PS = f"""
    v_cvt_u32_f32 v2, v2
    v_lshl_or_b32 v2, v2, 8, 1
    s_or_saveexec_b64 s[6:7], -1
    v_cndmask_b32 v4, 0, v2, s[6:7]
    {STEPS}
    v_permlanex16_b32 v5, v4, -1, -1
    v_add_nc_u32 v4, v5, v4 quad_perm:[0,1,2,3] row_mask:0xa bank_mask:0xf
    v_readlane_b32 s8, v4, 31
    v_readlane_b32 s9, v4, 63
    s_mov_b64 exec, s[6:7]
    s_add_u32 s8, s8, s9
    s_and_b32 s9, s8, 0xff
    s_bcnt1_i32_b64 s10, exec
    s_sub_i32 s9, s9, s10
    v_cvt_f32_i32 v6, s9
    v_mov_b32 v7, 1.0
    v_mbcnt_lo_u32_b32 v3, exec_lo, 0
    v_mbcnt_hi_u32_b32 v3, exec_hi, v3
    v_cmpx_eq_u32 0, v3
    v_lshrrev_b32 v3, 8, s8
    buffer_atomic_add v3, off, s[0:3], 0
    s_mov_b64 exec, s[6:7]
    exp mrt0 v6, v7, v7, v7 done vm
    s_endpgm
"""
POINTS = [rasterize(corners, corners, SIZE, 1, (0, 0, SIZE, SIZE))[0].center for corners in TRIANGLES.reshape(2, 3, 4)]
TOTAL = sum(int((point.inside * (point.x // 1)).sum()) for point in POINTS)


def shade(_: Fragments) -> Shaded:
    return Shaded([[0, 1, 1, 1]])


case = Case(
    "A wave64 reduction in a pixel shader, through lanes that a narrow host does not have", "cross-lane atomic", PS, shade,
    {"SPI_PS_INPUT_ENA": 0x102, "DB_SHADER_CONTROL": 0x600},
    ps_user_data=[0x300000, 2, 4, 0x31014FAC], buffers={"total": (0x200300000, TOTAL.to_bytes(4, "little"))},
)
