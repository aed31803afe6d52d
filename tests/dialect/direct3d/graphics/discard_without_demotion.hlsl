// dxc -T ps_6_0
// targets: vulkan
// flags: --without demote
// check-not: DemoteToHelperInvocation
// check: OpDPdxCoarse
// check: OpKill

float main(float v : V) : SV_Target
{
    clip(v);
    return ddx(v * v);
}
