/*!
[test]
kernel_name: k
global_size: 1
name: in place
arg_in: 0 buffer int[4] 1 2 3 4
arg_out: 0 buffer int[4] 4 3 2 1
arg_in: 1 pointer @0
arg_in: 2 int 4
[test]
kernel_name: k
global_size: 1
name: apart
arg_out: 0 buffer int[4] 4 3 2 1
arg_in: 1 buffer int[4] 1 2 3 4
arg_in: 2 int 4
!*/
// not-on-webgpu: observes a buffer
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// One buffer may be passed twice, and the kernel chooses its algorithm by that.

kernel void k(global int *out, global int *in, int n) {
    if (out == in) {
        for (int i = 0; i < n / 2; i++) { int t = out[i]; out[i] = out[n - 1 - i]; out[n - 1 - i] = t; }
    } else {
        for (int i = 0; i < n; i++) out[i] = in[n - 1 - i];
    }
}
