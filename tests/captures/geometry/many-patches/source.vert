#version 460
layout(location = 0) out vec2 corner;
void main() { corner = vec2(gl_VertexIndex, gl_InstanceIndex); }
