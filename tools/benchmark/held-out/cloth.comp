#version 460
// One Verlet step with springs and sphere colliders.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Now { vec4 now[]; };
layout(binding = 1) buffer Other { vec4 other[]; };
layout(binding = 2) readonly buffer Springs { uvec2 springs[]; };
layout(binding = 3) readonly buffer Starts { uint starts[]; };
layout(binding = 4) uniform World { vec4 gravity, spheres[8]; uint sphere_count; float damping; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    vec4 own = now[id];
    if (own.w == 0) return;
    vec3 p = own.xyz + (own.xyz - other[id].xyz) * damping + gravity.xyz;
    for (uint i = starts[id]; i < starts[id + 1]; i++) {
        vec4 end = now[springs[i].x];
        vec2 rest_stiffness = unpackHalf2x16(springs[i].y);
        vec3 to = end.xyz - own.xyz;
        p += to * (1 - rest_stiffness.x / length(to)) * rest_stiffness.y * own.w / (own.w + end.w);
    }
    for (uint i = 0; i < sphere_count; i++)
        if (distance(p, spheres[i].xyz) < spheres[i].w) p = spheres[i].xyz + normalize(p - spheres[i].xyz) * spheres[i].w;
    other[id] = vec4(p, own.w);
}
