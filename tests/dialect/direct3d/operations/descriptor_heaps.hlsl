/*!
[config]
name: heaps of buffers, of their counters and of samplers
targets: vulkan
flags: -fvk-bind-resource-heap 0 1 -fvk-bind-sampler-heap 0 2 -fvk-bind-counter-heap 0 3
[test]
kernel_name: main
global_size: 2
arg_in: 0 image float 5 7 image_type 1d image_width 2
arg_in: 1.0 buffer float[2] 100 200
arg_out: 1.1 buffer float[2] 105 *
arg_out: 1.2 buffer float[2] * 207
arg_in: 2.0 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_in: 2.1 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 3.0 buffer uint[1] 9
arg_in: 3.1 buffer uint[1] 0
arg_in: 3.2 buffer uint[1] 1
arg_out: 3.2 buffer uint[1] 2
!*/
// dxc -T cs_6_6

Texture1D<float> ramp : register(t0);

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    ByteAddressBuffer source = ResourceDescriptorHeap[0];
    AppendStructuredBuffer<float> sink = ResourceDescriptorHeap[NonUniformResourceIndex(i + 1)];
    SamplerState state = SamplerDescriptorHeap[NonUniformResourceIndex(i)];
    sink.Append(source.Load<float>(4 * i) + ramp.SampleLevel(state, 1.25, 0));
}
