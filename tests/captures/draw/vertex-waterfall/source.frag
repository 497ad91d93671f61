#version 460
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
layout(location = 1) in vec4 tint;
void main() {
    color = tint * place.x;
}
