#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D pattern;
layout(binding = 1) buffer Counts { uint rounds; uint cells[]; };
void main() {
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uint id = pixel.y * 16u + pixel.x;
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < rounds; i++) {
        if ((id + i) % 5u == 0u || pixel.y > 11u) demote;
        sum += texture(pattern, place + sum.xy * 0.1);
        cells[id] += 1u;
    }
    color = sum + fwidthFine(sum.x);
}
