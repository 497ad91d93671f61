#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec2 place;
layout(location = 1) out vec4 tint;
layout(binding = 0) uniform sampler2D layers[3];
layout(binding = 1) buffer Seen { uint highest, bits; };
void main() {
    place = uv;
    gl_Position = vec4(position.xy * 0.93 + vec2(0.013, 0.027), 0.5, 1.0);
    tint = textureLod(layers[nonuniformEXT(gl_VertexIndex % 3)], uv, 0.0);
    atomicMax(highest, uint(gl_VertexIndex));
    atomicOr(bits, 1u << gl_VertexIndex);
}
