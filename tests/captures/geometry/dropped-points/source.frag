#version 460
layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 color;
void main() { color = vec4(shade.xy, 0.25 * gl_PrimitiveID, 1.0); }
