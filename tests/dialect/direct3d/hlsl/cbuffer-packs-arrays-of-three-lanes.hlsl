/*!
[config]
name: arrays and structs that end in three lanes, and what follows them
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer float[17] 6 9 8 15 21 23 47 45 48 66 64 82 86 91 101 107 4
arg_in: 1 buffer float[108] \
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 \
    27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 \
    54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 \
    81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99 100 101 102 103 104 105 106 107
!*/
// Each word of the buffer holds its own number.
// also-build: -Od

using namespace hlsl;
typedef vector<float, 3> float3;
struct Light { float3 place; float radius; float3 colours[2]; float depth; };
struct Edge { float3 from; float3 to; };

[[vk::binding(0, 0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1, 0)]] cbuffer Look {
    float3 tints[3];
    float bias;
    Light sun;
    Light lamps[2];
    float after_lamps;
    float3 grid[2][2];
    vector<double, 3> wide[2];
    float after_wide;
    Edge edge;
    float after_edge;
    Edge edges[2];
    float end;
};

[numthreads(1, 1, 1)]
void main(unsigned id : SV_DispatchThreadID) {
    unsigned i = id + 1;
    Out[0] = tints[1].z;
    Out[1] = tints[2].y;
    Out[2] = tints[i + 1].x;
    Out[3] = sun.radius;
    Out[4] = sun.colours[1].y;
    Out[5] = sun.depth;
    Out[6] = lamps[1].depth;
    Out[7] = lamps[i].colours[i].y;
    Out[8] = after_lamps;
    Out[9] = grid[1][1].z;
    Out[10] = grid[i][1].x;
    Out[11] = after_wide;
    Out[12] = edge.from.z;
    Out[13] = after_edge;
    Out[14] = edges[1].from.y;
    Out[15] = end;
    float3 copy[3] = tints;
    Out[16] = copy[i].x;
}
