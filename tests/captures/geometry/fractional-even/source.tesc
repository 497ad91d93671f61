#version 460
layout(vertices = 5) out;
layout(location = 0) in vec2 corner[];
layout(location = 0) out vec2 control[];
void main() {
    control[gl_InvocationID] = corner[gl_InvocationID % 3] * (gl_InvocationID < 3 ? 1.0 : 0.1);
    float n = gl_PrimitiveID;
    gl_TessLevelOuter = float[](1.5 + n, 2.25, 4.5 - n, 3.0);
    gl_TessLevelInner = float[](3.5 + n * 0.25, 2.5);
}
