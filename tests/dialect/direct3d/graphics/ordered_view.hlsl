// dxc -T ps_6_0
// targets: vulkan
// check: OpExecutionMode %main PixelInterlockOrderedEXT
// check: OpDecorate %{{\w+}} Coherent
// check: OpBeginInvocationInterlockEXT
// check: OpImageRead
// check: OpImageWrite
// check: OpEndInvocationInterlockEXT

RasterizerOrderedTexture2D<uint> layers : register(u0);

void main(float4 position : SV_Position)
{
    if (position.z < 0.5)
        layers[uint2(position.xy)] = layers[uint2(position.xy)] * 3 + 1;
}
