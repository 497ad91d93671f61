; A wave that halts or aborts ends, and says so in the fault record.
;! threads 4
;! groups 4
    v_mov_b32 v1, v0

;! test abort-in-one-group
;! fault halted or aborted
    s_cmp_lg_u32 s2, 2
    s_cbranch_scc1 done
    s_trap 2
done:

;! test halt-that-is-not-reached
    s_cmp_lg_u32 s2, 9
    s_cbranch_scc1 done
    s_sethalt 1
done:
;! out v1 = 0..4
