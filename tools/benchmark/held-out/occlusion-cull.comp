#version 460
// Tests instances against the frustum and a depth pyramid, and appends those that pass.
layout(local_size_x = 64) in;
struct Instance { vec4 sphere; uvec4 meshes; };
layout(binding = 0) readonly buffer Instances { Instance instances[]; };
layout(binding = 1) buffer Draws { uint drawn; uvec2 draws[]; };
layout(binding = 2) uniform sampler2D pyramid;
layout(binding = 3) uniform View { mat4 clip; vec4 planes[6]; vec2 size; uint count; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    if (id >= count) return;
    vec4 sphere = instances[id].sphere;
    for (int i = 0; i < 6; i++)
        if (dot(planes[i], vec4(sphere.xyz, 1)) < -sphere.w) return;
    vec4 centre = clip * vec4(sphere.xyz, 1);
    vec2 uv = centre.xy / centre.w * 0.5 + 0.5;
    float pixels = sphere.w / centre.w * max(size.x, size.y), level = ceil(log2(pixels));
    if (centre.w > sphere.w && (centre.z - sphere.w) / centre.w > textureLod(pyramid, uv, level).x) return;
    draws[atomicAdd(drawn, 1)] = uvec2(id, instances[id].meshes[clamp(6 - int(level), 0, 3)]);
}
