#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
layout(binding = 0) readonly buffer Table { uint table[64]; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    uvec2 p = uvec2(gl_FragCoord.xy);
    uint x = table[(p.x * 3u + p.y * 7u) & 63u], right = 0u, rounds = 0u;
    if ((x & 3u) != 0u) {
        bool odd = (x & 4u) != 0u;
        uvec4 odds = subgroupBallot(odd);
        if (subgroupAdd(uint(odd)) == subgroupBallotBitCount(odds)) right |= 1u;
        if (subgroupInclusiveAdd(uint(odd)) == subgroupBallotInclusiveBitCount(odds)) right |= 2u;
        if (subgroupExclusiveAdd(uint(odd)) == subgroupBallotExclusiveBitCount(odds)) right |= 4u;
        uint most = subgroupMax(x);
        if (most >= x && subgroupAny(most == x)) right |= 8u;
        uint holder = subgroupBallotFindMSB(subgroupBallot(most == x));
        if (subgroupShuffle(x, holder) == most) right |= 16u;
        if (subgroupBroadcastFirst(x) == subgroupShuffle(x, subgroupBallotFindLSB(subgroupBallot(true)))) right |= 32u;
        for (;;) {
            uint least = subgroupMin(x);
            if (least == x) { rounds = table[least]; break; }
        }
    }
    color = vec4(float(right) / 63.0, float(rounds) / 61.0, float(x) / 61.0, 1.0);
}
