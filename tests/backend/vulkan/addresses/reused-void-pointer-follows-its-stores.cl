/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[2] 5 8
arg_in: 1 buffer int[2] 5 8
!*/
// Without the order of stores, `in` would seem to hold a pointer.
// targets: vulkan
// build_options: -cl-std=CL2.0
// flags: --without device-address
// also-build: -O0

kernel void k(global int *out, global int *in) {
    int *volatile inner = in + 1;
    void *volatile any = in;
    out[0] = *(int *)any;
    for (int i = 0; i < out[0]; i++) {
        any = (void *)&inner;
        out[1] = **(int *volatile *)any;
    }
}
