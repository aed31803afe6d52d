/*!
[test]
kernel_name: k
global_size: 4
name: without a bias
arg_out: 0 buffer int[4] 2 4 6 8
arg_in: 1 buffer int[4] 1 2 3 4
arg_in: 2 pointer null
[test]
kernel_name: k
global_size: 4
name: with a bias
arg_out: 0 buffer int[4] 12 24 36 48
arg_in: 1 buffer int[4] 1 2 3 4
arg_in: 2 buffer int[4] 10 20 30 40
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// OpenCL lets the host pass no buffer, and kernels test for that.

kernel void k(global int *out, global const int *in, global const int *bias) {
    size_t i = get_global_id(0);
    out[i] = 2 * in[i] + (bias ? bias[i] : 0);
}
