// dxc -T ps_6_6
// targets: vulkan
// check: BuiltIn ViewIndex
// check: InterpolateAtOffset
// check: InterpolateAtSample
// check: InterpolateAtCentroid

float4 main(float2 edges[2] : EDGE, uint view : SV_ViewID, uint rate : SV_ShadingRate, uint inner : SV_InnerCoverage,
            uint index : SV_SampleIndex, float distance : SV_ClipDistance) : SV_Target
{
    return float4(EvaluateAttributeSnapped(edges[index], int2(view, -3)).x, EvaluateAttributeAtSample(edges[1], index).y,
                  EvaluateAttributeCentroid(distance), rate + inner + GetRenderTargetSamplePosition(1).x);
}
