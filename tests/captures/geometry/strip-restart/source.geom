#version 460
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec4 paint[];
layout(location = 0) flat out vec4 shade;
void main() {
    for (int i = 0; i < 3; i++) {
        shade = vec4(paint[0].xy, paint[1].x, gl_PrimitiveIDIn / 255.0);
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}
