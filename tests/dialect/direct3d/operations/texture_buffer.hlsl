/*!
[config]
name: a tbuffer has a cbuffer's rows, in a storage buffer
targets: vulkan
[test]
kernel_name: main
global_size: 2
arg_out: 0 buffer float[2] 13 23
arg_in: 1 buffer float[12] 1 2 3 4 10 0 0 0 20 0 0 0
!*/
// dxc -T cs_6_0

RWStructuredBuffer<float> result : register(u0);
tbuffer Table : register(t1) { float4 head; float rows[2]; };

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) { result[i] = head.z + rows[i]; }
