/*!
[config]
targets: vulkan
build_options: -cl-std=CL2.0
[test]
kernel_name: k
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] 0 9 2 3
arg_out: 0 buffer int[4] 80 9 80 80
arg_in: 1 buffer int[4] 10 20 30 40
!*/

kernel void k(global uint *at, global const int *table) {
    size_t i = get_local_id(0);
    if (at[i] > 3)
        __builtin_trap();
    at[i] = work_group_reduce_add(table[at[i]]);
}
