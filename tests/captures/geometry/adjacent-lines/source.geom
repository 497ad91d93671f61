#version 460
layout(lines_adjacency) in;
layout(points, max_vertices = 4) out;
layout(location = 0) in vec4 paint[];
layout(location = 0) flat out vec4 shade;
void main() {
    // A row of tiles for each primitive, each tile with the number of one corner's vertex.
    for (int corner = 0; corner < paint.length(); corner++) {
        vec2 origin = vec2(corner + 8 * paint[0].y, gl_PrimitiveIDIn) / 16.0 - 1.0;
        shade = vec4(paint[corner].x, 0.0, 0.0, 1.0);
        gl_Position = vec4(origin + 1.0 / 32.0, 0.0, 1.0);
        gl_PointSize = 1.0;
        EmitVertex();
    }
}
