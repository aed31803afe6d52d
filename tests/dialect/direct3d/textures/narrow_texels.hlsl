/*!
[config]
name: 16-bit texels are converted, each with its own sign
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_in: 0 image half2 1.5 -2 image_type 2d image_width 1 image_height 1
arg_out: 0 image half2 4 -4 image_type 2d image_width 1 image_height 1
arg_in: 1 buffer int[2] -300 0
arg_out: 1 buffer int[2] -300 -150
arg_in: 2 buffer uint[2] 40000 0
arg_out: 2 buffer uint[2] 40000 40001
arg_in: 3 image float 2 3 image_type 1d image_width 2
arg_in: 4 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
!*/
// dxc -T cs_6_2 -enable-16bit-types

RWTexture2D<half2> halves : register(u0);
RWBuffer<int16_t> shorts : register(u1);
RWBuffer<uint16_t> unsigned_shorts : register(u2);
Texture1D<half> ramp : register(t3);
SamplerState smooth : register(s4);

[numthreads(1, 1, 1)]
void main()
{
    halves[int2(0, 0)] += half2(ramp.SampleLevel(smooth, 0.5, 0), -2);
    shorts[1] = shorts[0] / (int16_t)2;
    unsigned_shorts[1] = unsigned_shorts[0] + (uint16_t)1;
}
