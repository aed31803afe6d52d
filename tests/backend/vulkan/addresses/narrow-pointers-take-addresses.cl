/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[3] 4 9 6
arg_in: 1 pointer @100+4
arg_in: 2 pointer @100+20
arg_in: 3 pointer null
arg_in: 100 buffer int[6] 1 2 3 4 6 7
!*/
// targets: vulkan
// build_options: -target spir
// also-build: -O0

kernel void k(global int *out, global int *begin, global int *end, global int *bias) {
    out[0] = end - begin;
    out[1] = bias ? *bias : 9;
    out[2] = *(global int *)(((uint)begin + 15) & ~15u);
}
