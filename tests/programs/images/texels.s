; Loads, stores and atomics, with answers worked out from AMD's guide.

; Components that DMASK leaves out are stored as zeros, and narrow integers saturate.
;! test store
;! memory texels = -1*2
;! image s[8:15] = texels 1d size=2 format=61
;! in v1 = 0 1 2
;! in v[2:3] = 300 -2  -300 5  1 1
    image_store v[2:3], v1, s[8:15] dmask:0x9 dim:SQ_RSRC_IMG_1D unorm
;! expect texels = 0xfe00007f 0x05000080

;! test load-sees-store
;! memory texels = 0*2
;! image s[8:15] = texels 1d size=2 format=56 select=zyxw
;! in v1 = 0 1
;! in v[2:5] = 1. 0. 0. 1.  0. 0. 2. -1.
    image_store v[2:5], v1, s[8:15] dmask:0xf dim:SQ_RSRC_IMG_1D unorm
    s_waitcnt_vscnt null, 0
    image_load v[6:9], v1, s[8:15] dmask:0xf dim:SQ_RSRC_IMG_1D unorm glc
;! out v[6:9] = 1. 0. 0. 1.  0. 0. 1. 0.
;! expect texels = 0xffff0000 0x000000ff

; The new value comes before the one to compare with.
;! test compare-and-swap
;! memory texels = 5 6
;! image s[8:15] = texels 1d size=2 format=20
;! in v1 = 0 1
;! in v[2:3] = 9 5
    image_atomic_cmpswap v[2:3], v1, s[8:15] dmask:0x3 dim:SQ_RSRC_IMG_1D unorm glc
;! out v2 = 5 6
;! expect texels = 9 6

; Every lane counts on one texel, through the loop that stands in for an operation that Vulkan lacks.
;! test contended
;! threads 64
;! memory texels = 0
;! image s[8:15] = texels 1d size=1 format=20
;! in v[1:2] = 0 9
    image_atomic_inc v2, v1, s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_1D unorm
;! expect texels = 4

;! test rows
;! memory texels = 0x03020100 0x87060504
;! image s[8:15] = texels 1d size=8 format=5
;! in v1 = 0 4
    image_load_pck4 v2, v1, s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_1D unorm
    image_load_by4 v[4:7], v1, s[8:15] dmask:0xf dim:SQ_RSRC_IMG_1D unorm
;! out v2 = 0x03020100 0x87060504
;! out v[4:7] = 0 1 2 3  4 5 6 0x87

; The samples of a texel lie together.
;! test samples
;! memory texels = 0..8
;! image s[8:15] = texels 2d_msaa size=2x1 samples=4 format=20
;! in v[1:3] = 0 0 1  1 0 3  1 0 0
    image_load v4, v[1:3], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA unorm
;! out v4 = 1 7 4

; An index that the shader loads picks the T#, as in a bindless table.
;! test chosen-on-the-gpu
;! memory first = 1.5 2.5
;! memory second = 7 8
;! groups 2
;! threads 1
;! image v[8:15] = first 1d size=2
;! image v[8:15] = second 1d size=2 format=20
;! in v1 = 1 0
    v_readfirstlane_b32 s8, v8
    v_readfirstlane_b32 s9, v9
    v_readfirstlane_b32 s10, v10
    v_readfirstlane_b32 s11, v11
    image_load v2, v1, s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_1D unorm r128
;! out v2 = 2.5 7

; The descriptor of a 3D image that is written may name some slices of one level: here 1 and 2, of level 1's four.
;! test slices
;! memory texels = 0*8 10 11 12 13
;! image s[8:15] = texels 3d size=1x1x8 levels=2 first-level=1 format=20
;! in s12 = 0x00010002
;! in s13 = 0x11
;! in v[1:4] = 0 0 0 5  0 0 1 6  0 0 2 7  0 0 -1 8
    image_atomic_swap v4, v[1:3], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_3D unorm glc
    image_get_resinfo v5, v1, s[8:15] dmask:0x4 dim:SQ_RSRC_IMG_3D
;! out v4 = 11 12 ? ?
;! out v5 = 2
;! expect texels = 0*8 10 5 6 13

; An f32 image needs the whole truncation: 70000 stays finite, and a denormal loses its fraction of a step.
;! test d16-load-of-wide-floats
;! memory texels = 70000.0 0x33e00000 1.0009 -inf
;! image s[8:15] = texels 1d size=4 format=22
;! in v1 = 0 1 2 3
    v_mov_b32 v2, 0
    image_load v2, v1, s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_1D unorm d16
;! out v2 = 0x7bff 0x0001 0x3c00 0xfc00

;! test d16-load-of-halves
;! memory texels = 0x83ff0001 0x7c007bff
;! image s[8:15] = texels 1d size=4 format=13
;! in v1 = 0 1 2 3
    v_mov_b32 v2, 0
    image_load v2, v1, s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_1D unorm d16
;! out v2 = 0x0001 0x83ff 0x7bff 0x7c00
