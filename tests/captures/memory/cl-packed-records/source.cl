typedef struct __attribute__((packed)) { uchar tag; ulong wide; short pair[2]; uint word; ushort end; } Record;

KERNEL(64, 1, 1)(global const Record *src, global Record *dst) {
    local Record shared[64];
    Record own[3];
    uint lane = local_id(x), id = group_id(x) * 64 + lane;
    shared[lane] = src[id];
    barrier();
    for (uint i = 0; i < 3; i++) own[i] = shared[(lane * 5 + i) & 63];
    own[own[0].tag % 3].wide += own[1].pair[own[2].end & 1];
    own[own[1].tag % 3].word ^= own[own[2].tag % 3].wide >> 20;
    dst[id] = own[own[0].word % 3];
}
