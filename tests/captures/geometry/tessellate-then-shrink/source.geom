#version 460
layout(triangles, invocations = 2) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec4 paint[];
layout(location = 0) out vec4 shade;
void main() {
    vec4 centre = (gl_in[0].gl_Position + gl_in[1].gl_Position + gl_in[2].gl_Position) / 3.0;
    for (int i = 0; i < 3; i++) {
        shade = vec4(paint[i].xy + 0.25 * gl_InvocationID, paint[i].z, 1.0);
        gl_Position = mix(gl_in[i].gl_Position, centre, 0.125 + 0.5 * gl_InvocationID);
        EmitVertex();
    }
}
