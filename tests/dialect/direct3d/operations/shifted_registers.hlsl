/*!
[config]
name: a shift for one space outweighs that for all, and a table entry outweighs both
targets: vulkan
flags: -fvk-t-shift 1 all -fvk-t-shift 5 1 -fvk-b-shift 2 0 --fvk-s-shift 3 0 -fvk-bind-register t1 0 4 0
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer float[1] 4321
arg_in: 1 buffer float[1] 1
arg_in: 2 buffer float[4] 20 0 0 0
arg_in: 3 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_in: 4 image float 300 image_type 1d image_width 1
arg_in: 1.5 buffer float[1] 4000
!*/
// dxc -T cs_6_0

RWStructuredBuffer<float> result : register(u0);
StructuredBuffer<float> ones : register(t0);
cbuffer Tens : register(b0) { float tens; };
Texture1D<float> hundreds : register(t1);
SamplerState state : register(s0);
StructuredBuffer<float> thousands : register(t0, space1);

[numthreads(1, 1, 1)]
void main() { result[0] = ones[0] + tens + hundreds.SampleLevel(state, 0, 0) + thousands[0]; }
