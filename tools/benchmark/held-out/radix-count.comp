#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
// Counts one digit of a radix sort, and scans the counts.
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Keys { uint keys[]; };
layout(binding = 1) writeonly buffer Starts { uint starts[]; };
layout(push_constant) uniform Push { uint count, shift; };
shared uint bins[256], totals[8];

void main() {
    uint own = gl_LocalInvocationIndex;
    bins[own] = 0;
    barrier();
    for (uint i = gl_GlobalInvocationID.x; i < count; i += 256 * gl_NumWorkGroups.x) atomicAdd(bins[keys[i] >> shift & 255], 1);
    barrier();
    uint through = subgroupInclusiveAdd(bins[own]);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) totals[gl_SubgroupID] = through;
    barrier();
    for (uint wave = 0; wave < gl_SubgroupID; wave++) through += totals[wave];
    starts[gl_GlobalInvocationID.x] = through - bins[own];
}
