// dxc -T ps_6_6
// targets: vulkan
// also: --without demote
// check: OpDemoteToHelperInvocation
// check: OpIsHelperInvocationEXT
// check: OpSelect %uint %{{\w+}} %uint_4294967295
// check: OpGroupNonUniformUMin
// check: OpIsHelperInvocationEXT
// check: OpSelect %uint %{{\w+}} %uint_1
// check: OpGroupNonUniformIMul
// check: OpGroupNonUniformBallotFindLSB
// check: OpGroupNonUniformShuffle

uint4 main(uint v : V) : SV_Target
{
    if (v == 7)
        discard;
    return uint4(WaveActiveMin(v), WavePrefixProduct(v), WaveReadLaneFirst(v), IsHelperLane());
}
