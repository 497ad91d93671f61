#version 460
layout(vertices = 3) out;
layout(location = 0) in vec2 corner[];
layout(location = 0) out vec2 control[];
void main() {
    control[gl_InvocationID] = corner[gl_InvocationID];
    float n = gl_PrimitiveID;
    gl_TessLevelOuter = float[](2.0, 3.0, 4.0, 1.0 + n);
    gl_TessLevelInner = float[](3.0, 2.0 + n);
}
