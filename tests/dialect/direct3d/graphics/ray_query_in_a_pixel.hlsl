// dxc -T ps_6_5
// check: OpRayQueryInitializeKHR
// check: OpRayQueryProceedKHR
// refuse(opencl): is that of a shader, which OpenCL cannot run

RaytracingAccelerationStructure scene : register(t0);

float main(float3 origin : ORIGIN) : SV_Target
{
    RayQuery<RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
    RayDesc ray = { origin, 0, float3(0, 1, 0), 100 };
    query.TraceRayInline(scene, 0, 255, ray);
    query.Proceed();
    return query.CommittedStatus() == COMMITTED_NOTHING;
}
