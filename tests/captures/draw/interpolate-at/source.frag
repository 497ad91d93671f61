#version 460
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
layout(location = 1) noperspective in vec2 square;
void main() {
    vec2 offset = vec2(ivec2(gl_FragCoord.xy) & 1) * 0.25;
    color = vec4(interpolateAtOffset(place, vec2(0.25, -0.125)), interpolateAtCentroid(place).x, interpolateAtOffset(square, offset).y);
}
