// dxc -T vs_6_8
// targets: vulkan
// also: --vulkan-version 1.1
// check: BuiltIn BaseInstance
// check: BuiltIn BaseVertex
// check: BuiltIn PrimitiveShadingRateKHR
// check: BuiltIn Layer

float4 main(uint vertex : SV_StartVertexLocation, uint instance : SV_StartInstanceLocation,
            out uint rate : SV_ShadingRate, out uint layer : SV_RenderTargetArrayIndex) : SV_Position
{
    rate = 1;
    layer = 2;
    return vertex + instance;
}
