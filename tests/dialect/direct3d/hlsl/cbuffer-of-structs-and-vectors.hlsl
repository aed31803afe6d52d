/*!
[config]
name: arrays of structs, doubles, booleans and copies out of a cbuffer
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 2
arg_out: 0 buffer float[12] 1 3 4 2 5 5 7 9 15 15 12 17
arg_in: 1 buffer uint[28] 0x3f800000 2 0 0 0x40400000 4 0 0 0 0x40140000 1 0 6 7 0 0 8 9 0 0 10 11 12 13 14 15 16 17
!*/
// not-on-webgpu: no `double`
// also-build: -Od

using namespace hlsl;
struct Pair { float real; int whole; };
[[vk::binding(0, 0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1, 0)]] cbuffer Block {
    Pair pairs[2];
    vector<double, 2> wide_and_flag;
    vector<int, 2> rows[2];
    vector<int, 4> full[2];
};
static unsigned at;
static void put(float value) { Out[at] = value; at += 2; }
__attribute__((noinline)) static int sum(vector<int, 2> values[2]) { return values[0].x + values[1].y; }

[numthreads(2, 1, 1)]
void main(unsigned i : SV_GroupIndex) {
    at = i;
    put(pairs[i].real);         // = 1 3
    put(pairs[1 - i].whole);    // = 4 2
    put(wide_and_flag.x);       // = 5 5
    put(rows[i].y);             // = 7 9
    put(sum(rows));             // = 15 15
    put(full[i][2 + i]);        // = 12 17
}
