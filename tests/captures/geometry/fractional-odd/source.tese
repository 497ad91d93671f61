#version 460
layout(triangles, fractional_odd_spacing, ccw) in;
layout(location = 0) in vec2 control[];
layout(location = 0) out vec4 shade;
void main() {
    vec3 t = gl_TessCoord;
    shade = vec4(t.x * t.x, t.y * t.y, gl_PrimitiveID / 4.0, 1.0);
    gl_Position = vec4(mat3x2(control[0], control[1], control[2]) * t, 0.0, 1.0);
}
