/*!
[config]
name: a scalar fills the row of a vector of three, and an unused member keeps its place
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 2
arg_out: 0 buffer float[2] 30473 40473
arg_in: 1 buffer float[16] 1 2 3 4 5 6 7 8 3 0 0 0 4 0 0 0
!*/
// also-build: -Od

using namespace hlsl;
[[vk::binding(0, 0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1, 0)]] cbuffer Block {
    vector<float, 3> three;
    float fourth;
    vector<float, 2> unused;
    float seventh;
    float rows[2];
};

[numthreads(2, 1, 1)]
void main(unsigned i : SV_GroupIndex) { Out[i] = three.z + 10 * seventh + 100 * fourth + 10000 * rows[i]; }
