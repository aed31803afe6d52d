/*!
[config]
name: gathers of a channel, with constant and computed offsets, and of whole texels
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer int[40] 3 4 2 1 -3 -4 -2 -1 4 4 2 2 1 2 2 1 4 3 4 1 7 8 6 5 3 4 2 1 7 8 6 5 3 4 2 1 33 44 22 \
    11
arg_in: 1 image int2 1 -1 2 -2 3 -3 4 -4 image_type 2d image_width 2 image_height 2
arg_in: 2 image float 1 2 3 4 5 6 7 8 image_type 2d_array image_width 2 image_height 2 image_array_size 2
arg_in: 3 image float 0 0 0 0 1 2 3 4 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 image_type cube image_width 2 image_height 2
arg_in: 4 image float repeat 5 6 7 8 image_type cube_array image_width 2 image_height 2 image_array_size 2
arg_in: 5 image uint2 1 10 2 20 3 30 4 40 image_type 2d image_width 2 image_height 2
arg_in: 6 image uint 1 2 3 4 image_type 2d image_width 2 image_height 2
arg_in: 7 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
!*/
// dxc -T cs_6_7

RWStructuredBuffer<int4> result : register(u0);
Texture2D<int2> plane : register(t1);
Texture2DArray<float> planes : register(t2);
TextureCube<float> cube : register(t3);
TextureCubeArray<float> cubes : register(t4);
Texture2D<uint64_t> wide : register(t5);
Texture2D<uint> words : register(t6);
SamplerState state : register(s7);
static uint at;
void put(int4 value) { result[at++] = value; }

[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex)
{
    put(plane.GatherRed(state, 0.5));                                                   // = 3 4 2 1
    put(plane.GatherGreen(state, 0.5));                                                 // = -3 -4 -2 -1
    put(plane.GatherRed(state, 0.5, int2(1, 0)));                                       // = 4 4 2 2
    put(plane.GatherRed(state, 0.5, int2(0, zero + 63)));                               // = 1 2 2 1: 63 is -1
    put(plane.GatherRed(state, 0.5, int2(1, 0), int2(-1, 0), int2(0, 1), int2(0, 0)));  // = 4 3 4 1
    put(planes.Gather(state, float3(0.5, 0.5, 1)));                                     // = 7 8 6 5
    put(cube.Gather(state, float3(-1, 0, 0)));                                          // = 3 4 2 1
    put(cubes.Gather(state, float4(0, 1, 0, 1)));                                       // = 7 8 6 5
    put(words.GatherRaw(state, 0.5));                                                   // = 3 4 2 1
    uint64_t4 whole = wide.GatherRaw(state, 0.5);
    put((whole >> 32) + (uint4)whole);                                                  // = 33 44 22 11
}
