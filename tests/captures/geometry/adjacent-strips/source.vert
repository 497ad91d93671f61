#version 460
layout(location = 0) out vec4 paint;
void main() { paint = vec4(gl_VertexIndex / 255.0, gl_InstanceIndex, 0.0, 0.0); }
