/*!
[test]
kernel_name: k
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] 1 2 3 4
arg_out: 0 buffer int[4] 22 23 24 21
arg_in: 1 buffer int[2] 0 1
arg_in: 2 uint 1
!*/
// A trapped thread could not tell whether the group waits. None traps, so that must change nothing.
// build_options: -cl-std=CL2.0

kernel void k(global int *values, global const int *flags, uint at) {
    local int shared[4];
    size_t i = get_local_id(0);
    shared[i] = values[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (at + i > 4)
        __builtin_trap();
    int next = shared[(i + 1) % 4];
    if (flags[at]) {
        barrier(CLK_LOCAL_MEM_FENCE);
        shared[i] = next;
        barrier(CLK_LOCAL_MEM_FENCE);
        next = shared[i] + 20;
    }
    values[i] = next;
}
