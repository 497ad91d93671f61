#version 460
layout(location = 0) out vec4 paint;
void main() {
    // Each triangle covers one pixel. Later instances hit fewer, so a group out of order shows.
    int pixel = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
    bool hidden = pixel % 13 < gl_InstanceIndex;
    vec2 at = vec2(pixel & 63, pixel >> 6) + vec2(corner & 1, corner >> 1) * 1.25 + (hidden ? 100.0 : 0.125);
    paint = vec4(pixel & 255, pixel >> 8, 16 * gl_InstanceIndex, 255) / 255.0;
    gl_Position = vec4(at / 32.0 - 1.0, 0.0, 1.0);
}
