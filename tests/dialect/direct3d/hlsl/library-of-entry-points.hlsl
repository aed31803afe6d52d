/*!
[config]
name: the compute shaders of a library are translated, and its other stages left out
targets: vulkan
clang: 22
build_options: -T lib_6_3
[test]
kernel_name: first
global_size: 1
arg_out: 0 buffer float[2] 6 *
arg_in: 1 buffer float[4] 3 0 0 0
[test]
kernel_name: second
global_size: 2
arg_out: 0 buffer float[2] 3 4
arg_in: 1 buffer float[4] 3 0 0 0
!*/
// also-build: -Od
// check-count: 2 OpEntryPoint

using namespace hlsl;
RWStructuredBuffer<float> Out;
cbuffer Block { float base; };

[shader("compute")] [numthreads(1, 1, 1)] void first() { Out[0] = 2 * base; }
[shader("compute")] [numthreads(2, 1, 1)] void second(unsigned i : SV_GroupIndex) { Out[i] = base + i; }
[shader("pixel")] void shade() { Out[0] = 0; }
