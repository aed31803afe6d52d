/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[3] 0 7 0
arg_in: 1 buffer int[1] 7
!*/
// targets: vulkan
// flags: --assume-distinct-buffers --without device-address
// check-not: Pointer{{(PushConstant|Uniform)}}

kernel void k(global int *out, global int *in) {
    out[0] = out == in;
    out[1] = in ? *in : -1;
    out[2] = (ulong)in % 64;
}
