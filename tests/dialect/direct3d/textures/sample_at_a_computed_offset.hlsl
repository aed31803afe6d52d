/*!
[config]
name: each thread samples at an offset of its own
targets: vulkan
[test]
kernel_name: main
global_size: 4
arg_out: 0 buffer float[4] 1 6 11 16
arg_in: 1 image float 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 image_type 2d image_width 4 image_height 4
arg_in: 2 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
!*/
// dxc -T cs_6_7

RWStructuredBuffer<float> result : register(u0);
Texture2D<float> plane : register(t1);
SamplerState state : register(s2);

[numthreads(4, 1, 1)]
void main(int i : SV_GroupIndex) { result[i] = plane.SampleLevel(state, 0.625, 0, int2(i - 2, i - 2)); }
