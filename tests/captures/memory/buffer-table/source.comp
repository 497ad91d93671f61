#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Src { uint v[]; } src[6];
layout(binding = 1) buffer Dst { uint v[]; } dst[2];
layout(binding = 2) buffer Sums { uint sums[]; };
layout(push_constant) uniform Push { uint chosen; uint count; };

void main() {
    uint lane = gl_LocalInvocationIndex, id = gl_GlobalInvocationID.x, sum = src[chosen].v[lane];
    for (uint i = 0u; i < count; i++) sum = sum * 5u + src[i].v[src[i].v.length() - 1 - lane] + src[i].v[i];
    sum ^= src[gl_WorkGroupID.x].v[3];
    uint which = sum % 6u;
    sum += src[nonuniformEXT(which)].v[lane];
    dst[nonuniformEXT(sum & 1u)].v[id] = sum;
    atomicMax(sums[which], sum);
}
