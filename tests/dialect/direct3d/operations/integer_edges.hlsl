/*!
[config]
name: division by zero, conversions out of range, and sums with a carry
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer uint[25] 0xffffffff 0xffffffff 3 2 0xffffffff 0xffffffff 0xfffffffe 10 0 0 0x7fffffff \
    3000000000 0x80000000 0 0xffffffff 0 0xfffffff9 0x4d2fa200 0xffffffff 4 4 118 116 141 114
arg_in: 1 buffer uint[4] 0 17 5 0xffffffff
arg_in: 2 buffer float[6] nan 3e9 -3e9 5e9 -0.75 -7.5
!*/
// dxc -T cs_6_0

RWStructuredBuffer<uint> result : register(u0);
StructuredBuffer<uint> n : register(t1);
StructuredBuffer<float> x : register(t2);
static uint at;
void put(uint value) { result[at++] = value; }
void put2(uint2 value) { put(value.x); put(value.y); }
void put64(uint64_t value) { put2(uint2(value, value >> 32)); }

[numthreads(1, 1, 1)]
void main()
{
    put(n[1] / n[0]);                               // = 0xffffffff
    put(n[1] % n[0]);                               // = 0xffffffff
    put2(uint2(n[1] / n[2], n[1] % n[2]));          // = 3 2
    put64(((uint64_t)n[1] << 32) / n[0]);           // = 0xffffffff 0xffffffff
    put(-(int)n[1] % (int)n[2]);                    // = 0xfffffffe
    put(n[2] << (n[1] + 16));                       // = 10
    put2(uint2((int)x[0], (uint)x[0]));             // = 0 0
    put2(uint2((int)x[1], (uint)x[1]));             // = 0x7fffffff 3000000000
    put2(uint2((int)x[2], (uint)x[2]));             // = 0x80000000 0
    put((uint)x[3]);                                // = 0xffffffff
    put2(uint2((int)x[4], (int)x[5]));              // = 0 0xfffffff9
    put64((int64_t)x[2]);                           // = 0x4d2fa200 0xffffffff
    put2(AddUint64(uint2(n[3], 1), uint2(n[2], 2))); // = 4 4

    // The reference's bytes are 17, 0, 5 and 0, of which the zeros do not count.
    uint4 sums = msad4(n[1] | n[2] << 16, uint2(0x04030201, 0x08070620), 100);
    put2(sums.xy);                                  // = 118 116
    put2(sums.zw);                                  // = 141 114
}
