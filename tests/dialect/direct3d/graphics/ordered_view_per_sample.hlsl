// dxc -T ps_6_0
// targets: vulkan
// check: OpExecutionMode %main SampleInterlockOrderedEXT
// check: OpBeginInvocationInterlockEXT
// also: --without demote

RasterizerOrderedStructuredBuffer<uint> layers : register(u0);

void main(uint index : SV_SampleIndex, float alpha : ALPHA)
{
    clip(alpha);
    layers[index] += 1;
}
