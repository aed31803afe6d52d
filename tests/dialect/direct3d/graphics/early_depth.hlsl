// dxc -T ps_6_0
// targets: vulkan
// check: OpExecutionMode %main EarlyFragmentTests

RWByteAddressBuffer visible : register(u0);

[earlydepthstencil]
void main() { visible.InterlockedAdd(0, 1); }
