#version 460
// Reprojects the last frame, and clips it to this frame's neighbourhood.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D current;
layout(binding = 1) uniform sampler2D history;
layout(binding = 2) uniform sampler2D motion;
layout(binding = 3, rgba16f) writeonly uniform image2D result;
layout(push_constant) uniform Push { ivec2 size; vec2 texel; float feedback; };

vec3 luma_chroma(vec3 c) { return vec3(c.r + 2 * c.g + c.b, 2 * (c.r - c.b), 2 * c.g - c.r - c.b) / 4; }

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, size))) return;
    vec3 sum = vec3(0), squares = vec3(0), own = luma_chroma(texelFetch(current, at, 0).rgb);
    for (int i = 0; i < 9; i++) {
        vec3 c = luma_chroma(texelFetch(current, clamp(at + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1), 0).rgb);
        sum += c;
        squares += c * c;
    }
    vec3 mean = sum / 9, spread = sqrt(max(squares / 9 - mean * mean, 0));
    vec2 before = (vec2(at) + 0.5) * texel - texelFetch(motion, at, 0).xy;
    if (before == clamp(before, 0, 1))
        own = mix(own, clamp(luma_chroma(textureLod(history, before, 0).rgb), mean - spread, mean + spread), feedback);
    imageStore(result, at, vec4(own.x + own.y - own.z, own.x + own.z, own.x - own.y - own.z, 1));
}
