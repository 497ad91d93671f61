#version 460
layout(location = 0) in vec2 position;
layout(location = 0) out vec2 corner;
void main() { corner = position * (1.0 - 0.5 * gl_InstanceIndex); }
