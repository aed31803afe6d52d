// dxc -T ps_6_0
// targets: vulkan
// check: BuiltIn SampleMask

float2 main(uint index : SV_SampleIndex, uint covered : SV_Coverage) : SV_Target {
    return float2(covered >> index & 1, covered & 1u << index);
}
