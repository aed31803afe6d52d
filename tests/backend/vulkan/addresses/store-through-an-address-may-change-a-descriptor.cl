/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[1] 5
arg_in: 1 ulong @0
arg_out: 0 buffer int[1] 12
!*/
// check-not(vulkan): NonWritable

kernel void k(global const int *in, ulong address) {
    global int *out = (global int *)address;
    *out = *in + 1;
    *out = *in * 2;
}
