#version 460
layout(vertices = 3) out;
layout(location = 0) in vec2 corner[];
layout(location = 0) out vec2 control[];
void main() {
    control[gl_InvocationID] = corner[gl_InvocationID];
    float n = gl_PrimitiveID;
    gl_TessLevelOuter = float[](3.0, 4.0, 5.0, 0.0);
    gl_TessLevelInner = float[](4.0 + n, 0.0);
}
