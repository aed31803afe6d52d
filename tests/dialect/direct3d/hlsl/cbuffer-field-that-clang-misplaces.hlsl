// clang 22 reads `colour` here: it numbers the fields without the padding that it has put behind `radius`.
// targets: vulkan
// clang: 22
// also-build: -Od
// refuse: clang has misplaced a field

using namespace hlsl;
struct Light { float radius; vector<float, 4> colour; vector<float, 4> place; };
[[vk::binding(0, 0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1, 0)]] cbuffer Look { Light sun; };

[numthreads(1, 1, 1)]
void main() { Out[0] = sun.place.y; }
