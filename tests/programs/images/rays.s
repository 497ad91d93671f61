; A ray from (1, 2, 0) along z, against nodes whose answers are plain to see.
;! in v[2:11] = 100.  1. 2. 0.  0. 0. 1.  inf inf 1.

; The nearest box comes first. The third lies to one side, and the fourth behind the origin.
;! test boxes
;! memory nodes = 10 20 30 40  0. 0. 5. 4. 4. 6.  0. 0. 1. 4. 4. 2.  2. 0. 1. 4. 4. 2.  0. 0. -3. 4. 4. -2.  0*4
;! in s[8:11] = 0x02000000 0x80000000 1 0x80000000
;! in v1 = 5 21
    image_bvh_intersect_ray v[12:15], v[1:11], s[8:11]
;! out v[12:15] = 20 10 -1 -1  -1*4

; The triangle (0, 0), (8, 0), (0, 8) at z = 3: a distance of 3, and weights of 1/8 and 2/8, each times -64.
;! test triangle
;! memory nodes = 0. 0. 3.  8. 0. 3.  0. 8. 3.  8. 8. 3.  0*3  0x0909
;! in s[8:11] = 0x02000000 0 0 0x81000000
;! in v1 = 0 1
    image_bvh_intersect_ray v[12:15], v[1:11], s[8:11]
;! out v[12:15] = -192. -64. -8. -16.  inf 1. ? ?
