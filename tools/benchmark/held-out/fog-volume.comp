#version 460
// Lights each cell of a view-aligned volume, with a shadow map for the sun.
layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
struct Light { vec4 place, color, cone; };
layout(binding = 0) uniform View { mat4 world, shadow; vec4 sun, eye; vec3 cell; float density; uint light_count; };
layout(binding = 1) readonly buffer Lights { Light lights[]; };
layout(binding = 2) uniform sampler2DShadow shadows;
layout(binding = 3, rgba16f) writeonly uniform image3D volume;

float phase(float cosine, float g) { return (1 - g * g) / (12.566 * pow(1 + g * g - 2 * g * cosine, 1.5)); }

void main() {
    vec3 uvw = (vec3(gl_GlobalInvocationID) + 0.5) * cell;
    vec3 p = (world * vec4(vec3(uvw.xy * 2 - 1, 1) * exp2(8 * uvw.z), 1)).xyz, view = normalize(p - eye.xyz);
    vec3 lit = vec3(sun.w * phase(dot(view, sun.xyz), 0.6) * textureLod(shadows, (shadow * vec4(p, 1)).xyz, 0));
    for (uint i = 0; i < light_count; i++) {
        vec3 to = lights[i].place.xyz - p;
        float square = dot(to, to);
        if (square > lights[i].place.w) continue;
        to *= inversesqrt(square);
        float cone = smoothstep(lights[i].cone.w, 1, dot(-to, lights[i].cone.xyz));
        lit += lights[i].color.rgb * cone * phase(dot(view, to), 0.3) / (square + 1);
    }
    float thickness = density * exp(-0.1 * max(p.y, 0));
    imageStore(volume, ivec3(gl_GlobalInvocationID), vec4(lit * thickness, thickness));
}
