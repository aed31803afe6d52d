// dxc -T cs_6_6
// targets: vulkan
// check: OpCapability Int64ImageEXT
// check: OpTypeImage %ulong 2D 2 0 0 2 R64ui
// check: OpAtomicUMax %ulong

// DXIL loads and stores such a texel as two words, and changes it atomically as one value.
RWTexture2D<uint64_t> nearest : register(u0);

[numthreads(8, 8, 1)]
void main(uint2 at : SV_DispatchThreadID)
{
    InterlockedMax(nearest[at / 2], (uint64_t)at.x << 32 | at.y);
    nearest[at + 64] = nearest[at] + 1;
}
