// dxc -T cs_6_7
// targets: vulkan
// refuse: SampleLevel has an offset that is not constant

RWStructuredBuffer<float> result : register(u0);
Texture2D<float> plane : register(t1);
SamplerState state : register(s2);

[numthreads(4, 1, 1)]
void main(int i : SV_GroupIndex) { result[i] = plane.SampleLevel(state, 0.5, 0, int2(i, 0)); }
