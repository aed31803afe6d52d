/*!
[config]
name: components of signed, unsigned and float texels are loaded and stored
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 2
arg_in: 0 buffer float4[2] 1 2 3 4 5 6 7 8
arg_out: 0 buffer float4[2] 20 2 -1 4 5 40 -1 8
arg_in: 1 buffer int[2] -8 6
arg_out: 1 buffer int[2] -4 3
arg_in: 2 buffer uint2[2] 10 20 30 40
arg_out: 3 buffer uint2[2] 20 10 40 30
!*/
// not-on-webgpu: texel buffers
// also-build: -Od
// check-count: 3 OpImageRead

using namespace hlsl;
[[vk::binding(0, 0)]] RWBuffer<vector<float, 4> > Reals;
[[vk::binding(1, 0)]] RWBuffer<int> Signed;
[[vk::binding(2, 0)]] Buffer<vector<unsigned, 2> > Pairs;
[[vk::binding(3, 0)]] RWBuffer<vector<unsigned, 2> > Swapped;

[numthreads(2, 1, 1)]
void main(unsigned i : SV_GroupIndex) {
    Reals[i].z = -1;
    Reals[i][i] = Pairs[i].y;
    Signed[i] >>= 1;
    Swapped[i] = Pairs.Load(i).yx;
}
