#version 460
layout(quads, equal_spacing, point_mode) in;
layout(location = 0) in vec2 control[];
layout(location = 0) out vec4 shade;
void main() {
    vec3 t = gl_TessCoord;
    shade = vec4(t.x * t.x, t.y * t.y, gl_PrimitiveID / 4.0, 1.0);
    gl_Position = vec4(control[0] + (control[1] - control[0]) * t.x + (control[2] - control[0]) * t.y, 0.0, 1.0);
    gl_PointSize = 2.0;
}
