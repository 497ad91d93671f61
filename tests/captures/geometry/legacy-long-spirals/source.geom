#version 460
layout(points) in;
layout(line_strip, max_vertices = 90) out;
layout(location = 0) in vec4 paint[];
layout(location = 0) out vec4 shade;
void main() {
    vec2 arm = vec2(0.45, 0.0);
    for (int i = 0; i < 30 * gl_PrimitiveIDIn; i++) {
        shade = vec4(paint[0].x, i / 90.0, 1.0, 1.0);
        gl_Position = gl_in[0].gl_Position + vec4(arm, 0.0, 0.0);
        EmitVertex();
        arm = mat2(0.9375, 0.3125, -0.3125, 0.9375) * arm;
    }
}
