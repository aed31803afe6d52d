// dxc -T cs_6_0
// targets: vulkan
// refuse: `register(t0, space0)` and `register(u0, space0)` both land on binding 0 of set 0
// refuse: -fvk-u-shift N 0

StructuredBuffer<float> source : register(t0);
RWStructuredBuffer<float> sink : register(u0);

[numthreads(1, 1, 1)]
void main() { sink[0] = source[0]; }
