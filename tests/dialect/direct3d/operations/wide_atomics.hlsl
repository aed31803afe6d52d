/*!
[config]
name: 64-bit atomics on raw, structured and groupshared memory
targets: vulkan
[test]
kernel_name: main
global_size: 4
arg_in: 0 buffer ulong[3] 0xffffffff 7 0
arg_out: 0 buffer ulong[3] 0x100000003 0x500000000 0x300000000
arg_in: 1 buffer long[2] 0 0
arg_out: 1 buffer long[2] 0 -12884901888
!*/
// not-on-webgpu: atomic operations of type `i64`
// dxc -T cs_6_6

RWByteAddressBuffer raw : register(u0);
RWStructuredBuffer<int64_t> structured : register(u1);
groupshared uint64_t greatest;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    if (i == 0) greatest = 0;
    GroupMemoryBarrierWithGroupSync();
    raw.InterlockedAdd64(0, 1);
    raw.InterlockedCompareStore64(8, 7, 0x500000000);
    InterlockedMin(structured[1], -((int64_t)i << 32));
    InterlockedMax(greatest, (uint64_t)i << 32);
    GroupMemoryBarrierWithGroupSync();
    if (i == 0) raw.Store<uint64_t>(16, greatest);
}
