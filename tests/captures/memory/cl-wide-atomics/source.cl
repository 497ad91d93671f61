#define RELAXED __ATOMIC_RELAXED
KERNEL(128, 1, 1)(global const ulong *src, global ulong *dst) {
    local ulong sums[8];
    local uint product[2];
    uint lane = local_id(x);
    ulong v = src[group_id(x) * 128 + lane];
    if (lane < 8) sums[lane] = 0;
    if (lane < 2) product[lane] = 1;
    barrier();
    __atomic_fetch_add(sums + (v & 3), v, RELAXED);
    __atomic_fetch_max(sums + 4 + (v >> 8 & 3), v, RELAXED);
    uint old = 1;
    while (!__atomic_compare_exchange_n(product + (lane & 1), &old, old * ((uint)v | 1), 0, RELAXED, RELAXED));
    __atomic_fetch_min((global long *)dst + 16 + (v >> 3 & 3), (long)v, RELAXED);
    __atomic_fetch_add((global uchar *)(dst + 24) + (v >> 9 & 15), (uchar)v, RELAXED);
    barrier();
    if (lane < 8) __atomic_fetch_xor(dst + lane, sums[lane], __ATOMIC_SEQ_CST);
    if (lane < 2) __atomic_fetch_add(dst + 8 + lane, product[lane], RELAXED);
}
