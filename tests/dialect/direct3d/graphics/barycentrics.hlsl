// dxc -T ps_6_1
// targets: vulkan
// check: OpDecorate %BaryCoordNoPerspKHR Centroid
// check: BuiltIn BaryCoordKHR
// check: OpDecorate %{{\w+}} PerVertexKHR
// check: OpAccessChain %_ptr_Input_float %{{\w+}} %uint_2 %uint_1

float4 main(float3 weights : SV_Barycentrics, noperspective centroid float3 flat : SV_Barycentrics1,
            nointerpolation float2 corner : CORNER) : SV_Target
{
    return float4(weights.x, flat.y, GetAttributeAtVertex(corner, 2).y, 1);
}
