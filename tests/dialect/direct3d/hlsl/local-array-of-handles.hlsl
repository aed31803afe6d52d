/*!
[config]
name: handles and their counters in a local array, and an array of resources with a non-uniform index
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 2
arg_out: 0 buffer int[2] 15 *
arg_out: 1 buffer int[2] * 26
arg_in: 2 buffer uint[1] 0
arg_out: 2 buffer uint[1] 1
arg_in: 3 buffer uint[1] 1
arg_out: 3 buffer uint[1] 2
arg_in: 4 buffer int[1] 10
arg_in: 5 buffer int[1] 20
arg_in: 6 buffer int[1] 5
arg_in: 7 buffer int[1] 6
!*/
// not-on-webgpu: arrays of resources
// also-build: -Od
// check: NonUniform

using namespace hlsl;
RWStructuredBuffer<int> Even : register(u0);
RWStructuredBuffer<int> Odd : register(u1);
StructuredBuffer<int> Pages[2] : register(t4);
Buffer<int> First : register(t6);
Buffer<int> Second : register(t7);

[numthreads(2, 1, 1)]
void main(unsigned i : SV_GroupIndex) {
    RWStructuredBuffer<int> sinks[2] = { Even, Odd };
    Buffer<int> sources[2] = { First, Second };
    unsigned at = sinks[i].IncrementCounter();
    sinks[i][at] = Pages[__builtin_hlsl_resource_nonuniformindex(i)][0] + sources[i][0];
}
