// The counter is ordered only by default, and the null test is settled: no binding is null.
/*!
[test]
kernel_name: k
global_size: 4
local_size: 4
arg_in: 0 buffer uint[1] 0
arg_out: 0 buffer uint[1] 14
arg_in: 1 buffer uint[4] 1 2 3 8
!*/
// targets: vulkan
// build_options: -cl-std=CL2.0
kernel void k(global atomic_uint *total, global const uint *terms) {
    local uint reversed[4];
    reversed[3 - get_local_id(0)] = terms ? terms[get_local_id(0)] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_add(total, reversed[get_local_id(0)]);
}
