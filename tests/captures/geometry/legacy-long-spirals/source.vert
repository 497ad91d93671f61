#version 460
layout(location = 0) in vec2 position;
layout(location = 0) out vec4 paint;
void main() {
    paint = fract(vec4(gl_VertexIndex * 0.171875, gl_InstanceIndex * 0.375, position * 3.0));
    gl_Position = vec4(position * (1.0 - 0.25 * gl_InstanceIndex), 0.0, 1.0);
}
