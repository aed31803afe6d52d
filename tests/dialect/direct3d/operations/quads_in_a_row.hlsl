/*!
[config]
name: quad operations and derivatives among four threads in a row
targets: vulkan
[test]
kernel_name: main
global_size: 4
arg_out: 0 buffer float[48] 3 1 17 10 10 17 1 3 17 10 3 1 10 10 10 10 3 10 17 1 1 1 1 1 0 0 0 0 2 2 7 7 9 14 9 \
    14 5 5 5 5 2 2 2 2 0 0 0 0
arg_in: 1 buffer float[4] 1 3 10 17
!*/
// not-on-webgpu: OpDPdxFine
// dxc -T cs_6_7
// check: DerivativeGroupLinear

RWStructuredBuffer<float> result : register(u0);
StructuredBuffer<float> source : register(t1);
static uint at;
void put(float value) { result[at] = value; at += 4; }

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    at = i;
    float v = source[i];
    put(QuadReadAcrossX(v));                // = 3 1 17 10
    put(QuadReadAcrossY(v));                // = 10 17 1 3
    put(QuadReadAcrossDiagonal(v));         // = 17 10 3 1
    put(QuadReadLaneAt(v, 2));              // = 10 10 10 10
    put(QuadReadLaneAt(v, (i + 1) & 3));    // = 3 10 17 1
    put(QuadAny(v > 10));                   // = 1 1 1 1
    put(QuadAll(v > 1));                    // = 0 0 0 0
    put(ddx_fine(v));                       // = 2 2 7 7
    put(ddy_fine(v));                       // = 9 14 9 14
    put(ddx_coarse(5.0 * (i & 1)));         // = 5 5 5 5
    put(ddy_coarse((min16float)i));         // = 2 2 2 2
    put(IsHelperLane());                    // = 0 0 0 0
}
