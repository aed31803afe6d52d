/*!
[config]
name: atomic operations on signed, unsigned and float texels
targets: vulkan
[test]
kernel_name: main
global_size: 4
arg_in: 0 image int 0 0 0 9 image_type 2d image_width 2 image_height 2
arg_out: 0 image int 6 -3 0 -1 image_type 2d image_width 2 image_height 2
arg_in: 1 image uint 0xff 0 image_type 1d_array image_width 1 image_array_size 2
arg_out: 1 image uint 0xf0 0xfffffffd image_type 1d_array image_width 1 image_array_size 2
arg_in: 2 image uint 0 5 image_type 3d image_width 1 image_height 1 image_depth 2
arg_out: 2 image uint 15 10 image_type 3d image_width 1 image_height 1 image_depth 2
arg_in: 3 buffer float[4] 1 2 3 4
arg_out: 3 buffer float[4] 0.5 0.5 0.5 0.5
arg_out: 4 buffer float[4] 1 2 3 4
!*/
// dxc -T cs_6_6

RWTexture2D<int> plane : register(u0);
RWTexture1DArray<uint> rows : register(u1);
RWTexture3D<uint> volume : register(u2);
RWBuffer<float> reals : register(u3);
RWStructuredBuffer<float> previous : register(u4);

[numthreads(4, 1, 1)]
void main(int i : SV_GroupIndex)
{
    InterlockedAdd(plane[int2(0, 0)], i);
    InterlockedMin(plane[int2(1, 0)], -i);
    InterlockedMax(plane[int2(0, 1)], -i);
    InterlockedCompareStore(plane[int2(1, 1)], 9, -1);
    InterlockedAnd(rows[int2(0, 0)], ~(1u << i));
    InterlockedMax(rows[int2(0, 1)], (uint)(i & 1) * 0xfffffffd);
    InterlockedOr(volume[int3(0, 0, 0)], 1u << i);
    InterlockedXor(volume[int3(0, 0, 1)], 1u << i);
    float old;
    InterlockedExchange(reals[i], 0.5, old);
    previous[i] = old;
}
