; Answers worked out from AMD's guide, which hold the interpreter to it too. A texel's value is its number.
;! memory mips = 0. 1. 2. 3.  4. 5. 6. 7.  8. 9. 10. 11.  12. 13. 14. 15.   20. 21. 22. 23.   30.
;! image s[8:15] = mips 2d size=4x4 levels=3 select=x001

;! test level
;! sampler s[16:19] = mip=linear
;! in v[1:3] = 0.625 0.375 0.  0.625 0.375 1.  0.625 0.375 0.5  0.625 0.375 9.
    image_sample_l v[4:5], v[1:3], s[8:15], s[16:19] dmask:0x9 dim:SQ_RSRC_IMG_2D
;! out v4 = 6. 21. 13.5 30.
;! out v5 = 1.

; An offset counts texels of the level that is read.
;! test offset
;! sampler s[16:19] = wrap=repeat
;! in v[1:4] = 0x0201 0.125 0.125 0.  0x003f 0.125 0.125 0.  0x0100 0.125 0.125 1.  0x2f11 0.125 0.125 0.
    image_sample_l_o v5, v[1:4], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
;! out v5 = 9. 3. 22. 13.

;! test constant-offset
;! sampler s[16:19] = wrap=edge
;! in v[2:3] = 0.375 0.375  0.125 0.875
    v_mov_b32 v1, 0x023f
    image_sample_lz_o v5, v[1:3], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
;! out v5 = 12. 12.

; Both slopes along the screen's x come before those along y.
;! test gradients
;! sampler s[16:19] = mip=nearest
;! in v[1:7] = 0.25 0. 0. 0.25 0.9 0.9 0.  0. 0. 0. 0.5 0.9 0.9 0.  0. 1. 0. 0. 0.9 0.9 0.  0.25 0. 0. 0.25 0.9 0.9 1.
    image_sample_d_cl v8, v[1:7], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
;! out v8 = 15. 23. 30. 23.

; A gather goes anticlockwise from the lower left.
;! test gather
;! sampler s[16:19] = wrap=repeat
;! in v[1:3] = 0.5 0.25 0.  0.5 0.5 1.
    image_gather4_l v[4:7], v[1:3], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
    image_gather4_lz v[8:11], v[1:2], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
;! out v[4:7] = 5. 6. 2. 1.  22. 23. 21. 20.
;! out v[8:11] = 5. 6. 2. 1.  9. 10. 6. 5.

; The reference is on the left of the comparison.
;! test compare
;! memory depth = 0.25 0.75
;! image s[8:15] = depth 2d size=2x1 select=x001
;! sampler s[16:19] = compare=lt linear wrap=edge
;! in v[1:3] = 0.5 0.25 0.5  0.5 0.75 0.5  0.5 0.5 0.5  0.125 0.5 0.5
    image_sample_c_lz v4, v[1:3], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
;! out v4 = 0. 1. 0.5 1.

; Each cube takes 8 of the face coordinate, and 6 layers.
;! test cube-array
;! memory faces = 0..48
;! image s[8:15] = faces cube size=2x2x12 format=20
;! sampler s[16:19] = wrap=edge
;! in v[1:3] = 1.25 1.25 0.  1.75 1.25 1.  1.25 1.75 2.  1.75 1.25 3.  1.25 1.75 4.  1.75 1.25 5.  1.75 1.75 10.
    image_sample_lz v4, v[1:3], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_CUBE
;! out v4 = 0 5 10 13 18 21 35

;! test size
;! in v1 = 0 1 2 3
    image_get_resinfo v[4:7], v1, s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
;! out v[4:7] = 4 4 0 3  2 2 0 3  1 1 0 3  0 0 0 3

;! test zeroed-descriptors
;! in s[8:15] = 0*8
;! in s[16:19] = 0*4
;! in v[1:2] = 0.5 0.5
;! in v[4:7] = 7*4
    image_sample_lz v[4:7], v[1:2], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D
;! out v[4:7] = 0*4
