/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[2] 4 26
arg_in: 1 pointer @100+16
arg_in: 2 pointer @100+32
arg_in: 100 buffer int[12] 1 2 3 4 5 6 7 8 9 10 11 12
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// An iterator pair, as C++ and Rust pass them.

kernel void k(global int *out, global const int *begin, global const int *end) {
    int sum = 0, steps = 0;
    for (global const int *p = begin; p != end && steps < 8; p++, steps++) sum += *p;
    out[0] = end - begin;
    out[1] = sum;
}
