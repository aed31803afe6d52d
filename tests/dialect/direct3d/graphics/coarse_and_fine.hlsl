// dxc -T ps_6_0
// targets: vulkan
// check: OpDPdxCoarse
// check: OpDPdyCoarse
// check: OpDPdxFine
// check: OpDPdyFine

float4 main(float v : V) : SV_Target { return float4(ddx_coarse(v), ddy_coarse(v), ddx_fine(v), ddy_fine(v)); }
