// targets: vulkan
// clang: 22
// also-build: -Od
// check: OpMemberDecorate {{%\w+}} 0 Offset 0
// check: OpVariable {{%\w+}} PushConstant

using namespace hlsl;
struct Settings { float gain; vector<float, 3> tint; int table[2]; };
[[vk::push_constant]] Settings settings;
[[vk::binding(0, 0)]] RWStructuredBuffer<float> Out;

[numthreads(2, 1, 1)]
void main(unsigned i : SV_GroupIndex) { Out[i] = settings.gain * settings.tint.y + settings.table[i]; }
