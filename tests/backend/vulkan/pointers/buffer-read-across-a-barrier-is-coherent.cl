/*!
[config]
targets: vulkan
[test]
kernel_name: k
global_size: 4
local_size: 4
arg_out: 0 buffer int[4] 0 10 20 30
arg_out: 1 buffer int[4] 30 20 10 0
!*/
// build_options: -cl-kernel-arg-info
// check: OpDecorate %exchanged Coherent
// check-not: OpDecorate %out Coherent

kernel void k(global int *restrict exchanged, global int *restrict out) {
    int i = get_global_id(0);
    exchanged[i] = 10 * i;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = exchanged[3 - i];
}
