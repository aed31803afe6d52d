/*!
[config]
name: each kind of writable texture is loaded and stored
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_in: 0 image float 1 2 image_type 1d image_width 2
arg_out: 0 image float 1 11 image_type 1d image_width 2
arg_in: 1 image int -1 -2 -3 -4 image_type 1d_array image_width 2 image_array_size 2
arg_out: 1 image int -1 -2 -1 -4 image_type 1d_array image_width 2 image_array_size 2
arg_in: 2 image float4 1 2 3 4 0 0 0 0 image_type 2d image_width 1 image_height 2
arg_out: 2 image float4 1 2 3 4 4 3 2 1 image_type 2d image_width 1 image_height 2
arg_in: 3 image uint2 1 2 3 4 image_type 2d_array image_width 1 image_height 1 image_array_size 2
arg_out: 3 image uint2 6 8 3 4 image_type 2d_array image_width 1 image_height 1 image_array_size 2
arg_in: 4 image float 1 2 3 4 image_type 3d image_width 2 image_height 1 image_depth 2
arg_out: 4 image float 1 2 -2 4 image_type 3d image_width 2 image_height 1 image_depth 2
arg_out: 5 image uchar4 0 255 51 255 image_type 2d image_width 1 image_height 1 image_channel_data_type UNORM_INT8
!*/
// dxc -T cs_6_0
// check-count: 1 NonReadable

RWTexture1D<float> row : register(u0);
RWTexture1DArray<int> rows : register(u1);
RWTexture2D<float4> plane : register(u2);
RWTexture2DArray<uint2> planes : register(u3);
RWTexture3D<float> volume : register(u4);
RWTexture2D<unorm float4> colour : register(u5);

[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex)
{
    int one = zero + 1;
    row[one] = row[zero] + 10;
    rows[int2(zero, one)] = rows[int2(one, zero)] >> 1;
    plane[int2(zero, one)] = plane[int2(0, zero)].wzyx;
    planes[int3(0, 0, zero)] = 2 * planes[int3(0, 0, one)];
    volume[int3(zero, 0, one)] = -volume[int3(one, 0, zero)];
    colour[int2(zero, 0)] = float4(-1, 1, 0.2, 7);
}
