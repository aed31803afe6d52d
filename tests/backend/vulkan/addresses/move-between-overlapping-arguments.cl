/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 pointer @100+8
arg_in: 1 pointer @100
arg_in: 2 int 16
arg_in: 100 buffer int[6] 1 2 3 4 5 6
arg_out: 100 buffer int[6] 1 2 1 2 3 4
[test]
kernel_name: k
global_size: 1
arg_in: 0 pointer @100
arg_in: 1 pointer @100+8
arg_in: 2 int 16
arg_in: 100 buffer int[6] 1 2 3 4 5 6
arg_out: 100 buffer int[6] 3 4 5 6 5 6
!*/
// Which way a `memmove` must run depends on where its ends are.
// also-build(vulkan): -target spir

kernel void k(global int *to, global int *from, int bytes) { __builtin_memmove(to, from, bytes); }
