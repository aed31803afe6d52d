// dxc -T gs_6_0
// targets: vulkan
// refuse: geometry shader

struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(point Vertex input[1], inout PointStream<Vertex> stream) { stream.Append(input[0]); }
