/*!
[config]
name: depth comparisons on each kind of texture that has them
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer float[25] 0 1 1 0.25 0 1 0 1 0 1 1 0 1 0 0 1 0 0 0 1 1 1 1 1 1 tolerance 0.01
arg_in: 1 image float 0.2 0.8 image_type 1d image_width 2 image_channel_order DEPTH
arg_in: 2 image float 0.2 0.8 image_type 1d_array image_width 1 image_array_size 2 image_channel_order DEPTH
arg_in: 3 image float 0.2 0.8 0.2 0.2 0.9 image_type 2d image_width 2 image_height 2 image_mip_levels 2 \
    image_channel_order DEPTH
arg_in: 4 image float 0.2 0.8 image_type 2d_array image_width 1 image_height 1 image_array_size 2 \
    image_channel_order DEPTH
arg_in: 5 image float 0 0 0 0.8 0 0 image_type cube image_width 1 image_height 1 image_channel_order DEPTH
arg_in: 6 image float 0 0 0 0 0 0 0.8 0 0 0 0 0 image_type cube_array image_width 1 image_height 1 \
    image_array_size 2 image_channel_order DEPTH
arg_in: 7 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST compare LESS
arg_in: 8 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR compare LESS
!*/
// dxc -T cs_6_8

RWStructuredBuffer<float> result : register(u0);
Texture1D<float> row : register(t1);
Texture1DArray<float> rows : register(t2);
Texture2D<float> plane : register(t3);
Texture2DArray<float> planes : register(t4);
TextureCube<float> cube : register(t5);
TextureCubeArray<float> cubes : register(t6);
SamplerComparisonState less : register(s7), smoothly_less : register(s8);
static uint at;
void put(float value) { result[at++] = value; }
void put4(float4 value) { for (uint i = 0; i < 4; i++) put(value[i]); }

[numthreads(1, 1, 1)]
void main()
{
    put(row.SampleCmpLevelZero(less, 0.25, 0.5));                       // = 0
    put(row.SampleCmpLevelZero(less, 0.25, 0.5, 1));                    // = 1
    put(rows.SampleCmpLevelZero(less, float2(0.5, 1), 0.5));            // = 1
    put(plane.SampleCmpLevelZero(smoothly_less, 0.5, 0.5));             // = 0.25
    put(plane.SampleCmpLevel(less, 0.25, 0.5, 0));                      // = 0
    put(plane.SampleCmpLevel(less, 0.25, 0.5, 1));                      // = 1
    put(plane.SampleCmpGrad(less, 0.25, 0.5, 0.01, 0.01));              // = 0
    put(plane.SampleCmpGrad(less, 0.25, 0.5, 1, 1));                    // = 1
    put(planes.SampleCmpLevelZero(less, float3(0.5, 0.5, 0), 0.5));     // = 0
    put(planes.SampleCmpLevelZero(less, float3(0.5, 0.5, 1), 0.5));     // = 1
    put(cube.SampleCmpLevelZero(less, float3(0, -1, 0), 0.5));          // = 1
    put(cubes.SampleCmpLevelZero(less, float4(1, 0, 0, 0), 0.5));       // = 0
    put(cubes.SampleCmpLevelZero(less, float4(1, 0, 0, 1), 0.5));       // = 1
    put4(plane.GatherCmp(less, 0.5, 0.5));                              // = 0 0 1 0
    put4(plane.GatherCmp(less, 0.5, 0.5, int2(1, 0)));                  // = 0 0 1 1
    put4(planes.GatherCmp(less, float3(0.5, 0.5, 1), 0.5));             // = 1 1 1 1
}
