/*!
[config]
name: each barrier orders its own memory, and a buffer that is shared across one is coherent
targets: vulkan
[test]
kernel_name: main
global_size: 32
arg_out: 0 buffer uint[32] repeat 31
arg_in: 1 buffer uint[32] repeat 0
!*/
// dxc -T cs_6_8
// check: OpDecorate %u1_space0 Coherent
// check: OpControlBarrier %uint_2 %uint_1 %uint_2120
// check: OpMemoryBarrier %uint_2 %uint_264
// check: OpMemoryBarrier %uint_1 %uint_2376
// check: OpControlBarrier %uint_2 %uint_2 %uint_264
// check: OpControlBarrier %uint_2 %uint_1 %uint_2120

RWStructuredBuffer<uint> result : register(u0);
RWStructuredBuffer<uint> scratch : register(u1);

[numthreads(32, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    scratch[i] = i;
    DeviceMemoryBarrierWithGroupSync();
    result[i] = i + scratch[31 - i];
    GroupMemoryBarrier();
    AllMemoryBarrier();
    Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
    Barrier(scratch, GROUP_SYNC | DEVICE_SCOPE);
}
