; What a pixel shader needs no code for.

test a shader that never kills has no discard
;! stage ps
    s_mov_b64 s[20:21], exec
    s_wqm_b64 exec, exec
    v_interp_p1_f32 v2, v0, attr0.x
    v_interp_p2_f32 v2, v1, attr0.x
    v_interp_p1_f32 v3, v0, attr0.y
    v_interp_p2_f32 v3, v1, attr0.y
    s_and_b64 exec, exec, s[20:21]
    image_sample v2, v[2:3], s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_2D
    exp mrt0 v2, v2, v2, v2 done vm
=> analysis
    0 discard

test without quad operations, the pixel beside is found by one derivative for each half
;! stage ps
;! without VK_SUBGROUP_FEATURE_QUAD_BIT
    s_wqm_b64 exec, exec
    v_interp_p1_f32 v2, v0, attr0.x
    v_interp_p2_f32 v2, v1, attr0.x
    v_interp_p1_f32 v3, v0, attr0.y
    v_interp_p2_f32 v3, v1, attr0.y
    v_mov_b32_dpp v2, v2 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
    exp mrt0 v2, v2, v2, v2 done vm
=> spirv
    2 OpDPdxFine
    0 OpDPdyFine

test the host filters a scaled image
;! stage ps
;! scaled
    v_interp_p1_f32 v2, v0, attr0.x
    v_interp_p2_f32 v2, v1, attr0.x
    v_interp_p1_f32 v3, v0, attr0.y
    v_interp_p2_f32 v3, v1, attr0.y
    image_sample v2, v[2:3], s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_2D
    exp mrt0 v2, v2, v2, v2 done vm
=> spirv
    0 OpImageFetch

test a cube is sampled by the direction that the guest projected
;! stage ps
    v_interp_p1_f32 v2, v0, attr0.x
    v_interp_p2_f32 v2, v1, attr0.x
    v_interp_p1_f32 v3, v0, attr0.y
    v_interp_p2_f32 v3, v1, attr0.y
    v_cubema_f32 v4, v2, v3, 1.0
    v_cubesc_f32 v5, v2, v3, 1.0
    v_cubetc_f32 v6, v2, v3, 1.0
    v_cubeid_f32 v7, v2, v3, 1.0
    v_rcp_f32 v4, |v4|
    v_fmaak_f32 v5, v5, v4, 1.5
    v_fmaak_f32 v6, v6, v4, 1.5
    v_rndne_f32 v2, v2
    v_fmamk_f32 v7, v2, 8.0, v7
    image_sample_lz v2, v[5:7], s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_CUBE
    exp mrt0 v2, v2, v2, v2 done vm
=> lower
    0 fdiv

test a layer that is not whole changes the face, so the projection stays
;! stage ps
    v_interp_p1_f32 v2, v0, attr0.x
    v_interp_p2_f32 v2, v1, attr0.x
    v_interp_p1_f32 v3, v0, attr0.y
    v_interp_p2_f32 v3, v1, attr0.y
    v_cubema_f32 v4, v2, v3, 1.0
    v_cubesc_f32 v5, v2, v3, 1.0
    v_cubetc_f32 v6, v2, v3, 1.0
    v_cubeid_f32 v7, v2, v3, 1.0
    v_rcp_f32 v4, |v4|
    v_fmaak_f32 v5, v5, v4, 1.5
    v_fmaak_f32 v6, v6, v4, 1.5
    v_fmamk_f32 v7, v2, 8.0, v7
    image_sample_lz v2, v[5:7], s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_CUBE
    exp mrt0 v2, v2, v2, v2 done vm
=> lower
    1 fdiv

test reading GDS records no fault, so the depth test may stay late
;! stage ps
    s_mov_b32 m0, 0x100
    v_mov_b32 v2, 0
    ds_read_b32 v2, v2 gds
    exp mrt0 v2, v2, v2, v2 done vm
=> spirv
    0 EarlyFragmentTests
