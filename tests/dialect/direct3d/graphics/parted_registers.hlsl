// dxc -T ps_6_0
// targets: vulkan
// flags: -fvk-part-registers
// emit: reflection
// check: "binding": 4
// check: "binding": 5
// check: "binding": 6
// check: "binding": 7

cbuffer Place : register(b1) { float2 place; };
Texture2D<float> plane : register(t1);
RWStructuredBuffer<float> result : register(u1);
SamplerState state : register(s1);

void main() { result[0] = plane.Sample(state, place); }
