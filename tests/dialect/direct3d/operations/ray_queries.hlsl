// dxc -T cs_6_5
// targets: vulkan
// check: OpRayQueryInitializeKHR
// check: OpRayQueryProceedKHR
// check: OpRayQueryConfirmIntersectionKHR
// check: OpRayQueryGetWorldRayOriginKHR

RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float> result : register(u1);

#define HIT(q, Which) \
    q.Which##TriangleFrontFace() + q.Which##TriangleBarycentrics().y + q.Which##ObjectToWorld3x4()[1][3] \
    + q.Which##WorldToObject4x3()[2][1] + q.Which##InstanceIndex() + q.Which##InstanceID() + q.Which##GeometryIndex() \
    + q.Which##PrimitiveIndex() + q.Which##ObjectRayOrigin().y + q.Which##ObjectRayDirection().z \
    + q.Which##InstanceContributionToHitGroupIndex()

[numthreads(2, 1, 1)]
void main(uint i : SV_DispatchThreadID)
{
    RayDesc ray = { float3(0, 0, 0), 0, float3(0, 0, 1), 10 };
    RayQuery<RAY_FLAG_CULL_OPAQUE> q;
    RayQuery<RAY_FLAG_NONE> several[2];
    q.TraceRayInline(scene, 4, 255, ray);
    several[i].TraceRayInline(scene, 0, 1, ray);
    while (q.Proceed()) {
        result[1] = HIT(q, Candidate) + q.CandidateProceduralPrimitiveNonOpaque() + q.CandidateTriangleRayT();
        if (q.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE) {
            q.CommitNonOpaqueTriangleHit();
        } else {
            q.CommitProceduralPrimitiveHit(3);
            q.Abort();
        }
    }
    result[0] = HIT(q, Committed) + q.CommittedStatus() + q.RayFlags() + q.WorldRayOrigin().x + q.WorldRayDirection().y
        + q.RayTMin() + q.CommittedRayT() + several[i].Proceed();
}
