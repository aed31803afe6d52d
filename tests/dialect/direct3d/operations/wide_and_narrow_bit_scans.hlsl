/*!
[config]
name: bit scans, counts and reversal at 16 and 64 bits
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer int[16] -1 1 40 0 3 2 -1 40 35 0x00800000 0x60000000 1 8 7 12 0x6080
arg_in: 1 buffer ulong[4] 0 0x0000010000000006 0x0000030000000000 0xfffffff0ffffffff
arg_in: 2 buffer ushort[4] 0 0x0106 0xff0f 0xffff
!*/
// dxc -T cs_6_2 -enable-16bit-types

RWStructuredBuffer<int> result : register(u0);
StructuredBuffer<uint64_t> wide : register(t1);
StructuredBuffer<uint16_t> narrow : register(t2);
static uint at;
void put(int value) { result[at++] = value; }

[numthreads(1, 1, 1)]
void main()
{
    for (uint i = 0; i < 3; i++) put(firstbitlow(wide[i]));      // = -1 1 40
    for (uint j = 0; j < 3; j++) put(countbits(wide[j]));        // = 0 3 2
    put(firstbithigh((int64_t)wide[0]));                         // = -1
    put(firstbithigh((int64_t)wide[1]));                         // = 40
    put(firstbithigh((int64_t)wide[3]));                         // = 35
    put(reversebits(wide[1]));                                   // = 0x00800000
    put(reversebits(wide[1]) >> 32);                             // = 0x60000000

    put(firstbitlow(narrow[1]));                                 // = 1
    put(firstbithigh(narrow[1]));                                // = 8
    put(firstbithigh((int16_t)narrow[2]));                       // = 7
    put(countbits(narrow[2]));                                   // = 12
    put(reversebits(narrow[1]));                                 // = 0x6080
}
