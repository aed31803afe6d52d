// dxc -T ps_6_0
// targets: vulkan
// refuse: reads all of `SV_Coverage`

float main(uint index : SV_SampleIndex, uint covered : SV_Coverage) : SV_Target { return covered >> index & 2; }
