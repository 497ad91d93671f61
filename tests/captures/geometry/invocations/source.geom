#version 460
layout(lines, invocations = 5) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec4 paint[];
layout(location = 0) flat out vec4 shade;
out float gl_ClipDistance[1];
void main() {
    vec4 apex = gl_in[0].gl_Position + vec4(0.3 - 0.05 * gl_InvocationID, 0.2 - 0.03 * gl_InvocationID, 0.0, 0.0);
    for (int i = 0; i < 3; i++) {
        shade = vec4(paint[1].xy, gl_InvocationID / 4.0, gl_PrimitiveIDIn / 16.0);
        gl_Position = i < 2 ? gl_in[i].gl_Position : apex;
        gl_ClipDistance[0] = 0.7 - gl_Position.x - 0.4 * gl_Position.y;
        EmitVertex();
    }
}
