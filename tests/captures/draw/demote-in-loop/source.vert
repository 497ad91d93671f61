#version 460
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec2 place;
void main() {
    place = uv;
    gl_Position = vec4(position.xy * 0.93 + vec2(0.013, 0.027), 0.5, 1.0);
}
