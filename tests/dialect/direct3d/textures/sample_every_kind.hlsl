/*!
[config]
name: samples of each kind of texture at a given level and by gradients
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer float[21] 2.5 60 2 50 4 3.5 2 2 50 3 50 6 60 3 7 50 4 5 8 12 -8 tolerance 0.02
arg_in: 1 image float 1 2 3 4 50 60 image_type 1d image_width 4 image_mip_levels 2
arg_in: 2 image float 1 2 3 4 image_type 1d_array image_width 2 image_array_size 2
arg_in: 3 image float 1 2 3 4 50 image_type 2d image_width 2 image_height 2 image_mip_levels 2
arg_in: 4 image float 1 2 3 4 5 6 7 8 50 60 image_type 2d_array image_width 2 image_height 2 \
    image_array_size 2 image_mip_levels 2
arg_in: 5 image float 1 2 3 4 5 6 7 8 50 image_type 3d image_width 2 image_height 2 image_depth 2 image_mip_levels 2
arg_in: 6 image float 1 2 3 4 5 6 image_type cube image_width 1 image_height 1
arg_in: 7 image float 1 2 3 4 5 6 7 8 9 10 11 12 image_type cube_array image_width 1 image_height 1 image_array_size 2
arg_in: 8 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 9 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_in: 10 image int -7 -8 image_type 2d image_width 2 image_height 1
!*/
// dxc -T cs_6_7

RWStructuredBuffer<float> result : register(u0);
Texture1D<float> row : register(t1);
Texture1DArray<float> rows : register(t2);
Texture2D<float> plane : register(t3);
Texture2DArray<float> planes : register(t4);
Texture3D<float> volume : register(t5);
TextureCube<float> cube : register(t6);
TextureCubeArray<float> cubes : register(t7);
SamplerState sharp : register(s8), smooth : register(s9);
Texture2D<int> integers : register(t10);
static uint at;
void put(float value) { result[at++] = value; }

[numthreads(1, 1, 1)]
void main()
{
    put(row.SampleLevel(smooth, 0.5, 0));                                   // = 2.5
    put(row.SampleLevel(sharp, 0.9, 1));                                    // = 60
    put(row.SampleLevel(sharp, 0.9, 0, -2));                                // = 2
    put(row.SampleGrad(sharp, 0.1, 0.5, 0));                                // = 50
    put(rows.SampleLevel(sharp, float2(0.1, 1), 0, 1));                     // = 4
    put(rows.SampleGrad(smooth, float2(0.5, 1), 0, 0));                     // = 3.5
    put(plane.SampleLevel(smooth, float2(0.25, 0.5), 0));                   // = 2
    put(plane.SampleLevel(sharp, 0.25, 0, int2(1, 0)));                     // = 2
    put(plane.SampleGrad(sharp, 0.25, float2(0, 0), float2(0, 1)));         // = 50
    put(plane.SampleGrad(sharp, 0.25, 0.01, 0.01, int2(0, 1)));             // = 3
    put(plane.SampleGrad(sharp, 0.25, 0.01, 0.01, 0, 1.0));                 // = 50: clamped to level 1
    put(planes.SampleLevel(sharp, float3(0.75, 0.25, 1), 0));               // = 6
    put(planes.SampleGrad(sharp, float3(0.75, 0.25, 1), 1, 1));             // = 60
    put(volume.SampleLevel(smooth, float3(0.25, 0.25, 0.5), 0));            // = 3
    put(volume.SampleLevel(sharp, 0.25, 0, int3(0, 1, 1)));                 // = 7
    put(volume.SampleGrad(sharp, 0.25, float3(0, 0, 1), 0));                // = 50
    put(cube.SampleLevel(sharp, float3(0, -1, 0), 0));                      // = 4
    put(cube.SampleGrad(sharp, float3(0, 0, 1), 0.01, 0.01));               // = 5
    put(cubes.SampleLevel(sharp, float4(-1, 0, 0, 1), 0));                  // = 8
    put(cubes.SampleGrad(sharp, float4(0, 0, -1, 1), 0.01, 0.01));          // = 12
    put(integers.SampleLevel(sharp, 0.75, 0));                              // = -8
}
