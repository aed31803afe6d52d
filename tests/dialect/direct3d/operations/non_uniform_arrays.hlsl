/*!
[config]
name: bounded and unbounded arrays of every sort of resource, with indices that differ between threads
targets: vulkan
[test]
kernel_name: main
global_size: 4
arg_out: 0 buffer float[4] 1111 2222 1131 2242
arg_in: 1 buffer float[1] 1
arg_in: 2 buffer float[1] 2
arg_in: 3 image float 10 30 image_type 1d image_width 2
arg_in: 4 image float 20 40 image_type 1d image_width 2
arg_in: 5 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_in: 6 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 7 buffer float[4] 100 0 0 0
arg_in: 8 buffer float[4] 200 0 0 0
arg_in: 9 buffer uint[1] 0
arg_out: 9 buffer uint[1] 2
arg_in: 10 buffer uint[1] 0
arg_out: 10 buffer uint[1] 4
arg_in: 1.0 buffer float[1] 1000
arg_in: 1.1 buffer float[1] 2000
!*/
// dxc -T cs_6_6
// check: OpCapability RuntimeDescriptorArray
// check: OpDecorate {{%\w+}} NonUniform

struct Constants { float value; };

RWStructuredBuffer<float> result : register(u0);
StructuredBuffer<float> buffers[2] : register(t1);
Texture1D<float> textures[2] : register(t3);
SamplerState samplers[2] : register(s5);
ConstantBuffer<Constants> constants[2] : register(b7);
RWBuffer<uint> sums[2] : register(u9);
Buffer<float> unbounded[] : register(t0, space1);

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    uint odd = NonUniformResourceIndex(i & 1);
    SamplerState state = samplers[NonUniformResourceIndex(i >> 1)];
    result[i] = buffers[odd][0] + textures[odd].SampleLevel(state, 1.25, 0) + constants[odd].value + unbounded[odd][0];
    InterlockedAdd(sums[odd][0], i);
}
