; Calls through a table of pointers in guest memory. Routine n adds 2^n to v1 and returns through s[30:31]:
;     v_add_nc_u32 v1, 1, v1
;     s_setpc_b64 s[30:31]
; The table has a null pointer, and ends in one to data.
;! target gfx1013
;! wave 64
;! threads 4
;! groups 3
;! memory code = 0x4a020281 0xbe80201e 0x4a020282 0xbe80201e 0x4a020284 0xbe80201e
;! memory routines = 0x200000000L 0x200000008L 0x200000010L 0L 0x200100000L
;! pointer s[12:13] = routines
;! buffer s[8:11] = routines
    v_mov_b32 v1, 0

;! test through-a-loaded-descriptor
    s_min_u32 s20, s2, 2
    s_lshl_b32 s20, s20, 3
    s_buffer_load_dwordx2 s[30:31], s[8:11], s20
    s_waitcnt 0
    s_swappc_b64 s[30:31], s[30:31]
;! out v1 = 1*4 2*4 4*4

;! test by-group
    s_lshl_b32 s20, s2, 3
    s_load_dwordx2 s[22:23], s[12:13], s20
    s_waitcnt 0
    s_swappc_b64 s[30:31], s[22:23]
;! out v1 = 1*4 2*4 4*4

;! test until-null
    s_mov_b32 s20, 0
next:
    s_load_dwordx2 s[22:23], s[12:13], s20
    s_add_u32 s20, s20, 8
    s_waitcnt 0
    s_cmp_eq_u64 s[22:23], 0
    s_cbranch_scc1 done
    s_swappc_b64 s[30:31], s[22:23]
    s_branch next
done:
;! out v1 = 7

;! test by-a-counter
    s_mov_b32 s20, 0
    s_add_u32 s25, s2, 1
next:
    s_lshl_b32 s21, s20, 3
    s_load_dwordx2 s[22:23], s[12:13], s21
    s_waitcnt 0
    s_swappc_b64 s[30:31], s[22:23]
    s_add_u32 s20, s20, 1
    s_cmp_lt_u32 s20, s25
    s_cbranch_scc1 next
;! out v1 = 1*4 3*4 7*4

;! test by-a-pointer
    s_mov_b32 s20, 0
next:
    s_lshl_b32 s21, s20, 3
    s_add_u32 s26, s12, s21
    s_addc_u32 s27, s13, 0
    s_load_dwordx2 s[22:23], s[26:27], 0
    s_waitcnt 0
    s_swappc_b64 s[30:31], s[22:23]
    s_add_u32 s20, s20, 1
    s_cmp_lg_u32 s20, 3
    s_cbranch_scc1 next
;! out v1 = 7

;! test by-a-wide-counter
    s_mov_b64 s[20:21], 0
next:
    s_lshl_b64 s[26:27], s[20:21], 3
    s_add_u32 s26, s12, s26
    s_addc_u32 s27, s13, s27
    s_load_dwordx2 s[22:23], s[26:27], 0
    s_waitcnt 0
    s_swappc_b64 s[30:31], s[22:23]
    s_add_u32 s20, s20, 1
    s_addc_u32 s21, s21, 0
    s_cmp_lg_u64 s[20:21], 3
    s_cbranch_scc1 next
;! out v1 = 7

;! test by-a-moving-pointer
    s_mov_b32 s20, 3
next:
    s_load_dwordx2 s[22:23], s[12:13], 0
    s_add_u32 s12, s12, 8
    s_addc_u32 s13, s13, 0
    s_waitcnt 0
    s_swappc_b64 s[30:31], s[22:23]
    s_sub_u32 s20, s20, 1
    s_cmp_lg_u32 s20, 0
    s_cbranch_scc1 next
;! out v1 = 7

;! test by-a-falling-counter
    s_mov_b32 s20, 2
next:
    s_lshl_b32 s21, s20, 3
    s_load_dwordx2 s[22:23], s[12:13], s21
    s_waitcnt 0
    s_swappc_b64 s[30:31], s[22:23]
    s_sub_u32 s20, s20, 1
    s_cbranch_scc0 next
;! out v1 = 7

;! test through-the-null-pointer
;! fault indirect jump
    s_add_u32 s20, s2, 1
    s_lshl_b32 s20, s20, 3
    s_load_dwordx2 s[22:23], s[12:13], s20
    s_waitcnt 0
    s_swappc_b64 s[30:31], s[22:23]
