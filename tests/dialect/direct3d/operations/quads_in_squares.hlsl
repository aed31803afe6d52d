/*!
[config]
name: in a group of two dimensions, a quad is a square
targets: vulkan
[test]
kernel_name: main
global_size: 4 2
arg_out: 0 buffer uint[8] 4 5 6 7 0 1 2 3
!*/
// not-on-webgpu: ComputeDerivativeGroupQuadsKHR
// dxc -T cs_6_6
// check: DerivativeGroupQuads

RWStructuredBuffer<uint> result : register(u0);

[numthreads(4, 2, 1)]
void main(uint2 at : SV_GroupThreadID) { result[4 * at.y + at.x] = QuadReadAcrossY(4 * at.y + at.x); }
