/*!
[test]
kernel_name: k
global_size: 2
local_size: 2
arg_out: 0 buffer int[2] 11 70
arg_in: 1 buffer ulong[2] 0 @100
arg_in: 100 buffer int[1] 70
!*/
// build_options: -cl-std=CL2.0

typedef struct { int *at; } Slot;

kernel void k(global int *out, global Slot *slots) {
    local int shared;
    size_t i = get_local_id(0);
    if (i == 0) shared = 11, slots[0].at = &shared;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[i] = *slots[i].at;
}
