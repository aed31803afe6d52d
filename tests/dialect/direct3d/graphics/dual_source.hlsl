// dxc -T ps_6_0
// targets: vulkan
// flags: --dual-source-blending
// check: OpDecorate %SV_Target0 Index 0
// check: OpDecorate %SV_Target0 Location 0
// check: OpDecorate %SV_Target1 Index 1
// check: OpDecorate %SV_Target1 Location 0

void main(out float4 color : SV_Target0, out float4 factor : SV_Target1)
{
    color = 1;
    factor = 0.5;
}
