/*!
[config]
name: reads out of bounds give zero and writes are dropped, even where the byte offset would wrap
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer uint[11] 0 0 0 23 0 0 0 0 1 31 1
arg_in: 1 buffer uint[4] 4 0x40000001 0xffffffff 8
arg_in: 2 buffer uint[4] 11 12 13 14
arg_out: 2 buffer uint[4] 11 12 13 14
arg_in: 3 buffer uint[3] 21 22 23
arg_in: 4 buffer uint[2] 31 32
arg_in: 5 image uint 41 42 image_type 2d image_width 2 image_height 1
!*/
// dxc -T cs_6_0

RWStructuredBuffer<uint> result : register(u0);
StructuredBuffer<uint> far : register(t1);
RWStructuredBuffer<uint> structured : register(u2);
ByteAddressBuffer raw : register(t3);
Buffer<uint> typed : register(t4);
Texture2D<uint> picture : register(t5);
static uint at;
void put(uint value) { result[at++] = value; }

[numthreads(1, 1, 1)]
void main()
{
    for (uint i = 0; i < 3; i++) put(structured[far[i]]);    // = 0 0 0
    for (uint j = 0; j < 3; j++) structured[far[j]] = 99;
    uint2 straddling = raw.Load2(far[3]);
    put(straddling.x);                                       // = 23
    put(straddling.y);                                       // = 0
    put(typed[far[0]]);                                      // = 0
    put(picture[uint2(far[0], 0)]);                          // = 0
    uint width, height, levels;
    picture.GetDimensions(far[0], width, height, levels);
    put(width);                                              // = 0
    put(levels);                                             // = 1
    uint status;
    put(typed.Load(0, status));                              // = 31
    put(CheckAccessFullyMapped(status));                     // = 1
}
