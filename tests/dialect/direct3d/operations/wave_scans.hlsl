/*!
[config]
name: scans, reductions and partitions in a wave of four active lanes
targets: vulkan
[test]
kernel_name: main
global_size: 4
arg_out: 0 buffer int[64] 1 3 -6 -18 0 3 1 4 -90 -90 -90 -90 -2 -2 -2 -2 -2 -2 -2 -2 9 9 9 9 4 4 4 4 7 7 7 7 0 \
    1 1 1 1 1 1 1 5 2 5 8 0 0 3 -2 1 1 3 1 -1 -1 3 -2 0 0 1 0 0 -1 3 6
arg_in: 1 buffer int[4] 3 -2 3 5
!*/
// not-on-webgpu: no `double`
// dxc -T cs_6_5 -enable-16bit-types

RWStructuredBuffer<int> result : register(u0);
StructuredBuffer<int> source : register(t1);
static uint at;
void put(int value) { result[at] = value; at += 4; }

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    at = i;
    int v = source[i];
    put(WavePrefixProduct(v));                          // = 1 3 -6 -18
    put(WavePrefixSum((float)v));                       // = 0 3 1 4
    put(WaveActiveProduct((half)v));                    // = -90 -90 -90 -90
    put(WaveActiveMax((uint)v));                        // = -2 -2 -2 -2
    put(WaveActiveMin((double)v));                      // = -2 -2 -2 -2
    put(WaveActiveSum((int64_t)v << 32) >> 32);         // = 9 9 9 9
    put(WaveActiveBitAnd((uint)v | 4));                 // = 4 4 4 4
    put(WaveActiveBitOr((uint64_t)(v & 7)));            // = 7 7 7 7
    put(WaveReadLaneAt(v > 0, i ^ 1));                  // = 0 1 1 1
    put(WaveActiveAllEqual(v != 0));                    // = 1 1 1 1

    uint4 same = WaveMatch(v), parity = WaveMatch(i & 1);
    put(same.x);                                        // = 5 2 5 8
    put(WaveMultiPrefixSum(v, parity));                 // = 0 0 3 -2
    put(WaveMultiPrefixProduct((float)v, same));        // = 1 1 3 1
    put(WaveMultiPrefixBitAnd(v, parity));              // = -1 -1 3 -2
    put(WaveMultiPrefixCountBits(v > 0, parity));       // = 0 0 1 0

    int among_some = -1;
    [branch] if (v > 0) among_some = WavePrefixSum(v);
    put(among_some);                                    // = 0 -1 3 6
}
