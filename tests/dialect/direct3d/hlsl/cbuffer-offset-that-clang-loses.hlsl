// clang takes `near` to end at byte 36, and records no smaller offset. `next` could be at 28, 32 or 36.
// targets: vulkan
// clang: 22
// refuse: packoffset

using namespace hlsl;
[[vk::binding(0, 0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1, 0)]] cbuffer Look {
    vector<float, 3> near[2] : packoffset(c0);
    float next : packoffset(c2);
    float last : packoffset(c4.w);
};

[numthreads(1, 1, 1)]
void main() { Out[0] = next + last; }
