/*!
[config]
name: a shader reports float atomics on images, and both kinds of robustness
targets: vulkan
profile: cs_6_6
emit: reflection
check: "robustBufferAccess"
check: "robustBufferAccess2"
check: "shaderImageFloat32Atomics"
!*/
// dxc -T cs_6_6

// robustBufferAccess2 may not be enabled without robustBufferAccess.

RWTexture2D<float> picture : register(u0);
RWStructuredBuffer<float> results : register(u1);

[numthreads(4, 1, 1)]
void main(uint i : SV_DispatchThreadID)
{
    InterlockedExchange(picture[uint2(0, 0)], (float)i, results[i]);
}
