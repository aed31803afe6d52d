/*!
[config]
name: addresses in two arrays of three-lane vectors meet, behind members with stated offsets
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 2
arg_out: 0 buffer float[2] 1910 1905
arg_in: 1 buffer float[20] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19
!*/
// also-build: -Od

using namespace hlsl;
[[vk::binding(0, 0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1, 0)]] cbuffer Look {
    vector<float, 3> near[2] : packoffset(c0);
    vector<float, 3> far[2] : packoffset(c2);
    float last : packoffset(c4.w);
};

[numthreads(2, 1, 1)]
void main(unsigned i : SV_GroupIndex) {
    float picked;
    if (i == 1)
        picked = near[i].y;
    else
        picked = far[i].z;
    Out[i] = picked + 100 * last;
}
