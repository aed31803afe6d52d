/*!
[config]
name: a sample with a status waits for its quad
targets: vulkan
profile: cs_6_6
check: OpLoopMerge
check: OpLoopMerge
check: OpImageSparseSampleImplicitLod
!*/
// dxc -T cs_6_6

// The level of detail comes from the neighbours, so they must all have left the loop. Without `status`, they have.

Texture2D<float> picture : register(t0);
SamplerState nearest : register(s1);
RWStructuredBuffer<float> results : register(u2);
StructuredBuffer<uint> steps : register(t3);

[numthreads(2, 2, 1)]
void main(uint2 at : SV_GroupThreadID, uint i : SV_GroupIndex)
{
    uint n = 0;
    [loop] for (;; n++) {
        uint step = steps[4 * n + i];
        if (step == 1) {
            for (uint k = 0; k < n; k++)
                results[8 + k] = k;
            return;
        }
        if (step == 0)
            break;
    }
    uint status;
    float texel = picture.Sample(nearest, at * 0.25, int2(0, 0), 0.0, status);
    results[i] = CheckAccessFullyMapped(status) ? texel + n : -1;
}
