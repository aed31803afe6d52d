/*!
[config]
name: resources and the counters that are used take the lowest free bindings, in order
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer int[3] 3 2 12
arg_in: 1 buffer int[3] 10 20 30
arg_in: 2 buffer uint[3] repeat 0
arg_in: 3 buffer uint[1] 2
arg_out: 3 buffer uint[1] 1
arg_out: 4 buffer int[2] * 25
arg_in: 5 buffer uint[1] 1
arg_out: 5 buffer uint[1] 2
arg_in: 6 buffer float[2] 0 0
arg_in: 7 buffer int[4] 5 0 0 0
!*/
// not-on-webgpu: texel buffers
// also-build: -Od

using namespace hlsl;
RWStructuredBuffer<int> Sizes;
ConsumeStructuredBuffer<int> Work;
ByteAddressBuffer Raw : register(t2);
AppendStructuredBuffer<int> Done;
Buffer<float> Typed;
int bonus;

[numthreads(1, 1, 1)]
void main() {
    Done.Append(Work.Consume() + bonus);
    unsigned count, stride;
    Work.GetDimensions(count, stride);
    Sizes[0] = count;
    Typed.GetDimensions(count);
    Sizes[1] = count;
    Raw.GetDimensions(count);
    Sizes[2] = count;
}
