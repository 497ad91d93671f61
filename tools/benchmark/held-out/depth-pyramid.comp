#version 460
// Three levels of a depth pyramid in one pass, through shared memory.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform sampler2D depth;
layout(binding = 1, r32f) writeonly uniform image2D levels[3];
layout(push_constant) uniform Push { vec2 texel; };
shared float tile[16][16];

void main() {
    uvec2 own = gl_LocalInvocationID.xy;
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 four = textureGather(depth, vec2(2 * at + 1) * texel);
    float far = max(max(four.x, four.y), max(four.z, four.w));
    imageStore(levels[0], at, vec4(far));
    tile[own.y][own.x] = far;
    for (uint level = 1; level < 3; level++) {
        uint gap = 1 << (level - 1);
        barrier();
        if (((own.x | own.y) & (2 * gap - 1)) == 0) {
            far = max(max(far, tile[own.y][own.x + gap]), max(tile[own.y + gap][own.x], tile[own.y + gap][own.x + gap]));
            tile[own.y][own.x] = far;
            imageStore(levels[level], at >> level, vec4(far));
        }
    }
}
