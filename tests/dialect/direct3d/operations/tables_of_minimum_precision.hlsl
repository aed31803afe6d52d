/*!
[config]
name: 16-bit elements of tables and of groupshared arrays stand a word apart
targets: vulkan
[test]
kernel_name: main
global_size: 3
arg_out: 0 buffer float[3] -3.5 2.25 -0.5
!*/
// dxc -T cs_6_0

RWStructuredBuffer<float> result : register(u0);
static const min16int whole[3] = { -1, 2, -3 };
static const min16float parts[3] = { 0.5, 0.25, -0.5 };
groupshared min16float sums[3];

[numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    sums[i] = whole[i] + parts[i];
    GroupMemoryBarrierWithGroupSync();
    result[i] = sums[2 - i];
}
