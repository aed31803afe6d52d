/*!
[test]
name: no thread traps
kernel_name: k
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] 1 2 3 4
arg_out: 0 buffer int[4] 30 30 30 30
arg_in: 1 int 3

[test]
name: one traps in the first turn, and the others finish
kernel_name: k
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] 1 -2 3 4
arg_out: 0 buffer int[4] 24 -2 24 24
arg_in: 1 int 3
!*/
// also-build: -O0

__attribute__((noinline)) int checked(int x) {
    if (x < 0)
        __builtin_trap();
    return x;
}

__attribute__((noinline)) void add(local int *total, int x) {
    atomic_add(total, checked(x));
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void k(global int *values, int turns) {
    local int total;
    size_t i = get_local_id(0);
    if (i == 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int turn = 0; turn < turns; turn++)
        add(&total, values[i]);
    values[i] = total;
}
