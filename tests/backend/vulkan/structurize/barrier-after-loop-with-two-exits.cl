/*!
[test]
kernel_name: k
global_size: 4
local_size: 4
arg_in: 0 buffer uint[4] 1 6 3 16
arg_out: 0 buffer uint[4] 8 7 4 0
!*/
// targets: vulkan
// also-build: -O0

// Threads leave the loop at different times, so the barrier must come after its merge block, although
// only one of the two exits leads there.

kernel void k(global uint *data) {
    local uint tile[4];
    uint id = get_local_id(0), steps = 0;
    for (uint x = data[id]; x != 1; steps++) {
        if (x == 0) {
            for (uint i = 0; i < steps; i++) data[i] = i;
            return;
        }
        x = x % 2 ? 3 * x + 1 : x / 2;
    }
    tile[id] = steps;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[id] = tile[(id + 1) % 4];
}
