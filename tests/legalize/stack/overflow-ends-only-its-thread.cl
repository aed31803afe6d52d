/*!
[test]
kernel_name: k
global_size: 3
local_size: 3
arg_in: 0 buffer int[3] -1 -1 -1
arg_out: 0 buffer int[3] 5 -1 12
arg_in: 1 buffer int[3] 3 1000000 5
arg_out: printf buffer uint[1] 1
!*/
// The other threads still meet at the barrier.
// build_options: -O0
// prints: pointee: stack overflow in `count`

static int count(int n) { return n == 0 ? 0 : count(n - 1) + (n + 1) / 2 + (n == 5) + (n > 3) + (n == 3); }

kernel void k(global int *out, global const int *depths) {
    int found = count(depths[get_global_id(0)]);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = found - (found > 5);
}
