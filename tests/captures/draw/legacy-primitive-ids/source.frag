#version 460
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(gl_PrimitiveID, place, 1.0);
}
