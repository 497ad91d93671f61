#version 460
layout(quads, equal_spacing, cw) in;
layout(location = 0) in vec2 control[];
layout(location = 0) out vec4 shade;
void main() {
    // Each patch covers one pixel. Later instances drop more patches.
    int vertex = int(control[3].x), pixel = gl_PrimitiveID;
    shade = vec4(vertex & 255, vertex >> 8, 64.0 * control[1].y, 255.0) / 255.0;
    gl_Position = vec4((vec2(pixel & 63, pixel >> 6) + gl_TessCoord.xy) / 32.0 - 1.0, 0.0, 1.0);
}
