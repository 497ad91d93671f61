; Rounding to whole numbers, which lavapipe does differently at each width.
;! sizes 4 8 16
;! in v1 = 4.5 1.5 -2.5 -0.25 0.49999997 8388609. -inf
    v_rndne_f32 v2, v1
    v_floor_f32 v3, v1
    v_ceil_f32 v4, v1
    v_trunc_f32 v5, v1
;! out v2 = 4. 2. -2. -0.0 0. 8388609. -inf
;! out v3 = 4. 1. -3. -1. 0. 8388609. -inf
;! out v4 = 5. 2. -2. -0.0 1. 8388609. -inf
;! out v5 = 4. 1. -2. -0.0 0. 8388609. -inf
