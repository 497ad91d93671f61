#version 460
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Src { uint src[]; };
layout(binding = 1) buffer Table { uint table[]; };
layout(binding = 2) buffer Counts { uint counts[]; };
shared uint seen[128];

void main() {
    uint key = src[gl_GlobalInvocationID.x], old;
    seen[gl_LocalInvocationIndex] = 0u;
    barrier();
    for (uint at = key * key; (old = atomicCompSwap(seen[at & 127u], 0u, key)) != 0u && old != key; at++);
    if (old != 0u) return;
    atomicAdd(counts[2u + gl_WorkGroupID.x], key);
    for (uint at = key * key; (old = atomicCompSwap(table[at & 255u], 0u, key)) != 0u && old != key; at++);
    if (old == 0u) atomicAdd(counts[0], 1u);
}
