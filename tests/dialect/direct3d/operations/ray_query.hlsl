// dxc -T cs_6_5
// refuse(vulkan): ray-tracing acceleration structures are not translated
// refuse(opencl): is that of a shader, which OpenCL cannot run

RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<uint> hits : register(u1);

[numthreads(1, 1, 1)]
void main()
{
    RayQuery<0> query;
    query.TraceRayInline(scene, 0, 255, (RayDesc)0);
    hits[0] = query.Proceed();
}
