#version 460
// Marches the depth buffer in several directions, looking for the horizon.
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D depth;
layout(binding = 1, r8) writeonly uniform image2D result;
layout(binding = 2) uniform View { vec4 unproject; vec2 texel; float radius; int directions, steps; };

vec3 position(vec2 uv) { return vec3(uv * unproject.xy + unproject.zw, 1) / textureLod(depth, uv, 0).x; }

void main() {
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) * texel;
    vec3 p = position(uv), n = normalize(cross(position(uv + vec2(0, texel.y)) - p, position(uv + vec2(texel.x, 0)) - p));
    float jitter = float((gl_GlobalInvocationID.x * 5 + gl_GlobalInvocationID.y * 3) & 15) / 16, hidden = 0;
    for (int d = 0; d < directions; d++) {
        float angle = 6.2831853 * (d + jitter) / directions, horizon = 0.1;
        vec2 stride = vec2(cos(angle), sin(angle)) * radius / (p.z * steps);
        for (int s = 1; s <= steps; s++) {
            vec3 to = position(uv + stride * s) - p;
            float rise = dot(n, to) * inversesqrt(dot(to, to));
            if (rise > horizon) {
                hidden += (rise - horizon) * clamp(1 - dot(to, to) / (radius * radius), 0, 1);
                horizon = rise;
            }
        }
    }
    imageStore(result, ivec2(gl_GlobalInvocationID.xy), vec4(1 - hidden / directions));
}
