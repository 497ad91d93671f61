#version 460
// Exposure, a filmic curve, a 3D grading table and dither.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D bloom;
layout(binding = 2) uniform sampler3D grade;
layout(binding = 3, rgba8) writeonly uniform image2D result;
layout(binding = 4) uniform Frame { vec2 texel; float exposure, glow, vignette; uint frame; };

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(at) + 0.5) * texel;
    vec3 c = (texelFetch(scene, at, 0).rgb + glow * textureLod(bloom, uv, 0).rgb) * exposure;
    c *= 1 - vignette * dot(uv - 0.5, uv - 0.5);
    c = clamp(c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14), 0, 1);
    c = textureLod(grade, pow(c, vec3(1 / 2.2)) * (31.0 / 32) + 0.5 / 32, 0).rgb;
    float noise = fract(52.98 * fract(dot(vec2(at) + frame % 64 * 5.588, vec2(0.0671, 0.00584))));
    imageStore(result, at, vec4(c + (noise - 0.5) / 255, 1));
}
