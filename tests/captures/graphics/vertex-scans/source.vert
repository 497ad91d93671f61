#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) readonly buffer Table { uint table[64]; };
layout(location = 0) out vec3 shade;
void main() {
    uint x = table[gl_VertexIndex + 1];
    bool odd = (x & 1u) != 0u;
    shade = vec3(subgroupAdd(uint(odd)) == subgroupBallotBitCount(subgroupBallot(odd)), subgroupMax(x) >= x, float(x) / 61.0);
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0.25 * (shade.x + shade.y), 1.0);
}
