#version 460
layout(vertices = 4) out;
layout(location = 0) in vec2 corner[];
layout(location = 0) out vec2 control[];
void main() {
    control[gl_InvocationID] = corner[gl_InvocationID];
    float n = gl_PrimitiveID;
    gl_TessLevelOuter = float[](mod(n, 5.0) - corner[0].y, 1.0, 1.0, 1.0);
    gl_TessLevelInner = float[](1.0, 1.0);
}
