/*!
[config]
name: thread numbers, a built-in input, groupshared memory and wave operations
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 4
arg_out: 0 buffer int[56] 10 5 0 -5 5 5 5 5 0 1 2 3 1 1 1 1 1 0 0 0 2 2 2 2 -1 -1 -1 -1 0 0 0 0 2 2 2 2 0 -1 2 \
    1 2 2 2 2 12 12 12 12 1 1 1 1 0 0 0 0
!*/
// also-build: -Od

using namespace hlsl;
typedef vector<unsigned, 3> uint3;
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::ext_builtin_input(24)]] static const uint3 Groups;
[[vk::constant_id(3)]] const int Scale = 5;
groupshared int mirror[4];
static unsigned at;
static void put(int value) { Out[at] = value; at += 4; }

[numthreads(4, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID, uint3 local : SV_GroupThreadID, unsigned i : SV_GroupIndex) {
    at = thread.x;
    int v = (int)local.x - 1;
    mirror[i] = Scale * v;
    __builtin_hlsl_group_memory_barrier_with_group_sync();
    put(mirror[3 - i]);                                             // = 10 5 0 -5
    put(Groups[0] + __builtin_spirv_workgroup_size(0));             // = 5 5 5 5
    put(__builtin_hlsl_wave_get_lane_index());                      // = 0 1 2 3
    put(__builtin_hlsl_wave_get_lane_count() >= 4);                 // = 1 1 1 1
    put(__builtin_hlsl_wave_is_first_lane());                       // = 1 0 0 0
    put(__builtin_hlsl_wave_active_sum(v));                         // = 2 2 2 2
    put(__builtin_hlsl_wave_active_min(v));                         // = -1 -1 -1 -1
    put(__builtin_hlsl_wave_active_min((unsigned)v));               // = 0 0 0 0
    put(__builtin_hlsl_wave_active_max((vector<float, 2>)v)[1]);    // = 2 2 2 2
    put(__builtin_hlsl_wave_read_lane_at(v, i ^ 1));                // = 0 -1 2 1
    put(__builtin_hlsl_wave_active_count_bits(v > 0));              // = 2 2 2 2
    put(__builtin_hlsl_wave_active_ballot(v > 0)[0]);               // = 12 12 12 12
    put(__builtin_hlsl_wave_active_any_true(v > 1));                // = 1 1 1 1
    put(__builtin_hlsl_wave_active_all_true(v > 1));                // = 0 0 0 0
}
