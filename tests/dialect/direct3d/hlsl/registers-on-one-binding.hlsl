// targets: vulkan
// clang: 22
// refuse: `Sink : register(u0, space0)` and `Source : register(t0, space0)` both land on binding 0 of set 0
// refuse: -fvk-t-shift N 0

using namespace hlsl;
StructuredBuffer<float> Source : register(t0);
RWStructuredBuffer<float> Sink : register(u0);

[numthreads(1, 1, 1)]
void main() { Sink[0] = Source[0]; }
