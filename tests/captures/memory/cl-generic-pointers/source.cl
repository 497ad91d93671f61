NOINLINE uint stir(uint *p, uint v) {
    p[v & 3] = v;
    ((uchar *)p)[v >> 4 & 15] ^= v >> 8;
    return p[0] + 3 * p[1] + 5 * p[2] + 7 * p[3];
}

KERNEL(64, 1, 1)(global const uint *src, global uint *dst) {
    local uint shared[256];
    uint own[4], lane = local_id(x), id = group_id(x) * 64 + lane, v = src[id];
    for (uint i = 0; i < 4; i++) own[i] = shared[4 * lane + i] = dst[4 * id + i] = v + i;
    uint *p = v % 3 == 0 ? (uint *)own : v % 3 == 1 ? (uint *)(shared + 4 * lane) : (uint *)(dst + 4 * id);
    uint sum = stir(p, src[id + 128]);
    barrier();
    dst[4 * id + 1] += sum + own[v >> 8 & 3] + shared[v >> 24];
}
