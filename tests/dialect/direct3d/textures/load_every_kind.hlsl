/*!
[config]
name: loads from each kind of texture, with levels and offsets
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer float[14] 2 6 4 -3 -3 4 9 5 6 8 7 9 6 4
arg_in: 1 image float 1 2 3 4 5 6 image_type 1d image_width 4 image_mip_levels 2
arg_in: 2 image int -1 -2 -3 -4 image_type 1d_array image_width 2 image_array_size 2
arg_in: 3 image float2 1 2 3 4 5 6 7 8 9 10 image_type 2d image_width 2 image_height 2 image_mip_levels 2
arg_in: 4 image uint 1 2 3 4 5 6 7 8 image_type 2d_array image_width 2 image_height 2 image_array_size 2
arg_in: 5 image float 1 2 3 4 5 6 7 8 9 image_type 3d image_width 2 image_height 2 image_depth 2 image_mip_levels 2
arg_in: 6 image uchar4 0 255 51 102 image_type 2d image_width 1 image_height 1 image_channel_data_type UNORM_INT8
!*/
// dxc -T cs_6_0

RWStructuredBuffer<float> result : register(u0);
Texture1D<float> row : register(t1);
Texture1DArray<int> rows : register(t2);
Texture2D<float2> plane : register(t3);
Texture2DArray<uint> planes : register(t4);
Texture3D<float> volume : register(t5);
Texture2D<unorm float4> colour : register(t6);
static uint at;
void put(float value) { result[at++] = value; }

[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex)
{
    int one = zero + 1;
    put(row[one]);                                          // = 2
    put(row.mips[one][one]);                                // = 6
    put(row.Load(int2(one, 0), 2));                         // = 4
    put(rows[int2(zero, one)]);                             // = -3
    put(rows.Load(int3(one, one, 0), -1));                  // = -3
    put(plane[int2(one, zero)].y);                          // = 4
    put(plane.Load(int3(0, 0, one)).x);                     // = 9
    put(plane.Load(int3(one, zero, 0), int2(-1, 1)).x);     // = 5
    put(planes[int3(one, zero, one)]);                      // = 6
    put(planes.Load(int4(0, 0, one, 0), int2(1, 1)));       // = 8
    put(volume[int3(zero, one, one)]);                      // = 7
    put(volume.Load(int4(0, 0, 0, one)));                   // = 9
    put(volume.Load(int4(zero, 0, 0, 0), int3(1, 0, 1)));   // = 6
    put(round(10 * colour[int2(zero, 0)].w));               // = 4
}
