/*!
[config]
name: buffers of halves, shorts, longs, booleans and vectors of three
targets: vulkan
clang: 22
build_options: -enable-16bit-types -HV 2018
[test]
kernel_name: main
global_size: 2
arg_in: 0 buffer half2[2] 1 2 3 4
arg_out: 0 buffer half2[2] 1 2.5 3 4.5
arg_in: 1 buffer short[2] -8 6
arg_out: 1 buffer short[2] -4 3
arg_in: 2 buffer short[4] 1 2 3 4
arg_out: 2 buffer short[4] 1 3 3 7
arg_in: 3 buffer float3[2] 1 2 3 4 5 6
arg_out: 3 buffer float3[2] 3 2 1 6 5 4
arg_in: 4 buffer int[2] 0 1
arg_out: 4 buffer int[2] 1 0
arg_in: 5 buffer long[2] 1 -1
arg_out: 5 buffer long[2] 0x100000000 -4294967296
!*/
// not-on-webgpu: texel buffers
// also-build: -Od

using namespace hlsl;
struct Shorts { short first, second; };
RWBuffer<vector<half, 2> > Halves : register(u0);
RWBuffer<short> Signed : register(u1);
RWStructuredBuffer<Shorts> Pairs : register(u2);
RWStructuredBuffer<vector<float, 3> > Threes : register(u3);
RWStructuredBuffer<bool> Flags : register(u4);
RWStructuredBuffer<long> Longs : register(u5);

[numthreads(2, 1, 1)]
void main(unsigned i : SV_GroupIndex) {
    Halves[i].y += 0.5;
    Signed[i] /= 2;
    Pairs[i].second += Pairs[i].first;
    Threes[i] = Threes[i].zyx;
    Flags[i] = !Flags[i];
    Longs[i] <<= 32;
}
