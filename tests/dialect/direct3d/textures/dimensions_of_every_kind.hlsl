/*!
[config]
name: sizes, layers and levels of each kind of texture
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer uint[48] 2 3 0 0 2 3 2 0 8 4 0 0 1 1 4 0 2 6 5 1 1 2 3 2 2 2 2 0 2 2 3 0 7 2 0 0 3 5 0 0 1 2 \
    3 0 9 0 0 0
arg_in: 1 image float repeat 0 image_type 1d image_width 8 image_mip_levels 3
arg_in: 2 image float repeat 0 image_type 1d_array image_width 4 image_array_size 3 image_mip_levels 2
arg_in: 3 image float repeat 0 image_type 2d image_width 8 image_height 4 image_mip_levels 4
arg_in: 4 image float repeat 0 image_type 2d_array image_width 2 image_height 6 image_array_size 5
arg_in: 5 image float repeat 0 image_type 3d image_width 2 image_height 4 image_depth 6 image_mip_levels 2
arg_in: 6 image float repeat 0 image_type cube image_width 4 image_height 4 image_mip_levels 2
arg_in: 7 image float repeat 0 image_type cube_array image_width 2 image_height 2 image_array_size 3
arg_in: 8 image float repeat 0 image_type 1d_array image_width 7 image_array_size 2
arg_in: 9 image float repeat 0 image_type 2d image_width 3 image_height 5
arg_in: 10 image float repeat 0 image_type 3d image_width 1 image_height 2 image_depth 3
arg_in: 11 buffer float2[9] repeat 0
!*/
// dxc -T cs_6_0

RWStructuredBuffer<uint4> result : register(u0);
Texture1D row : register(t1);
Texture1DArray rows : register(t2);
Texture2D plane : register(t3);
Texture2DArray planes : register(t4);
Texture3D volume : register(t5);
TextureCube cube : register(t6);
TextureCubeArray cubes : register(t7);
RWTexture1DArray<float> writable_rows : register(u8);
RWTexture2D<float> writable_plane : register(u9);
RWTexture3D<float> writable_volume : register(u10);
RWBuffer<float2> typed : register(u11);
static uint at;
static uint4 d;
void put() { result[at++] = d; d = 0; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    row.GetDimensions(zero + 2, d.x, d.y); put();               // = 2 3 0 0
    rows.GetDimensions(1, d.x, d.y, d.z); put();                // = 2 3 2 0
    plane.GetDimensions(d.x, d.y); put();                       // = 8 4 0 0
    plane.GetDimensions(3, d.x, d.y, d.z); put();               // = 1 1 4 0
    planes.GetDimensions(0, d.x, d.y, d.z, d.w); put();         // = 2 6 5 1
    volume.GetDimensions(1, d.x, d.y, d.z, d.w); put();         // = 1 2 3 2
    cube.GetDimensions(1, d.x, d.y, d.z); put();                // = 2 2 2 0
    cubes.GetDimensions(d.x, d.y, d.z); put();                  // = 2 2 3 0
    writable_rows.GetDimensions(d.x, d.y); put();               // = 7 2 0 0
    writable_plane.GetDimensions(d.x, d.y); put();              // = 3 5 0 0
    writable_volume.GetDimensions(d.x, d.y, d.z); put();        // = 1 2 3 0
    typed.GetDimensions(d.x); put();                            // = 9 0 0 0
}
