#version 460
// Copies between a multisampled image and a buffer, which no Vulkan command does. A texel's samples lie together.
// Rebuild with: glslangValidator --target-env vulkan1.2 -g0 -o samples.spv samples.comp
#extension GL_EXT_shader_image_load_formatted : require

layout(binding = 0) uniform uimage2DMSArray image;
layout(binding = 1) buffer Staging { uint words[]; };
layout(push_constant) uniform Copy { uint download, samples, bytes; };

void main() {
    uvec3 at = gl_WorkGroupID, size = gl_NumWorkGroups;
    uint mask = bytes < 4 ? (1u << 8 * bytes) - 1 : ~0u;
    for (int i = 0; i < samples; i++) {
        uint start = (((at.z * size.y + at.y) * size.x + at.x) * samples + i) * bytes;
        uint first = start / 4, shift = start % 4 * 8;
        uvec4 texel = uvec4(0);
        if (download != 0) texel = imageLoad(image, ivec3(at), i);
        for (uint word = 0; word * 4 < bytes; word++) {
            if (download != 0) {
                atomicAnd(words[first + word], ~(mask << shift));
                atomicOr(words[first + word], texel[word] << shift);
            } else {
                texel[word] = words[first + word] >> shift & mask;
            }
        }
        if (download == 0) imageStore(image, ivec3(at), i, texel);
    }
}
