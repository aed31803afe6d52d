/*!
[config]
name: a loop that waits on a globallycoherent buffer keeps loading it
targets: vulkan
profile: cs_6_0
check: Coherent
check-not: NonWritable
!*/
// dxc -T cs_6_0

// Another dispatch, or another view of the same buffer, sets the flag.

globallycoherent RWStructuredBuffer<uint> flag : register(u0);
RWStructuredBuffer<uint> results : register(u1);

[numthreads(4, 1, 1)]
void main(uint i : SV_DispatchThreadID)
{
    while (flag[0] == 0)
        DeviceMemoryBarrier();
    results[i] = 1;
}
