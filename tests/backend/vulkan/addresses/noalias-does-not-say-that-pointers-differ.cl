/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 1
arg_in: 1 pointer @100
arg_in: 2 pointer @100
arg_in: 100 buffer int[1] 0
!*/
// build_options: -O0

kernel void k(global int *out, global const int *restrict a, global const int *restrict b) { *out = a == b; }
