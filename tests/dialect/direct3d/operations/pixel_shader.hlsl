// dxc -T ps_6_0
// targets: vulkan
// refuse: this is a pixel shader

float4 main() : SV_Target { return 1; }
