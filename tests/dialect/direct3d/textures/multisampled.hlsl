/*!
[config]
name: loads, stores, sizes and sample positions of multisampled textures
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer float[16] 1 2 3 4 -0.125 -0.375 0.125 0.375 0 0 7 -8 6 9 5 9
arg_in: 1 image float repeat 7 image_type 2d image_width 3 image_height 2 image_samples 4
arg_in: 2 image int repeat -8 image_type 2d_array image_width 1 image_height 2 image_array_size 3 image_samples 4
arg_in: 3 image float repeat 9 image_type 2d image_width 2 image_height 2 image_samples 4
!*/
// dxc -T cs_6_7
// check: OpDecorate %u3_space0 Coherent

RWStructuredBuffer<float4> result : register(u0);
Texture2DMS<float> plane : register(t1);
Texture2DMSArray<int> planes : register(t2);
RWTexture2DMS<float> writable : register(u3);
static uint at;
void put(float4 value) { result[at++] = value; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    uint4 d;
    planes.GetDimensions(d.x, d.y, d.z, d.w);
    put(d);                                                                         // = 1 2 3 4
    put(float4(plane.GetSamplePosition(zero), plane.GetSamplePosition(3)));         // = -0.125 -0.375 0.125 0.375
    put(float4(plane.GetSamplePosition(4), plane.Load(int2(2, 1), 3), planes.Load(int3(0, 1, 2), 1))); // = 0 0 7 -8

    writable.sample[2][int2(1, 0)] = 5;
    writable[int2(1, 0)] = 6;
    DeviceMemoryBarrier();
    int2 xy = int2(1, zero);
    put(float4(writable[xy], writable.Load(xy, 1), writable.Load(xy, 2), writable.Load(xy.yx, 2))); // = 6 9 5 9
}
