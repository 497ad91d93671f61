#version 460
layout(lines) in;
layout(points, max_vertices = 5) out;
layout(location = 0) in vec4 paint[];
layout(location = 0) out vec4 shade;
void main() {
    for (int i = 0; i < gl_PrimitiveIDIn % 6; i++) {
        shade = mix(paint[0], paint[1], 0.2 * i);
        vec2 pixel = floor(32.0 * mix(gl_in[0].gl_Position.xy, gl_in[1].gl_Position.xy, 0.1875 * i));
        gl_Position = vec4((pixel + 0.5) / 32.0, 0.0, 1.0);
        gl_PointSize = i == 0 ? 3.0 : 1.0;
        gl_PrimitiveID = i;
        EmitVertex();
    }
}
