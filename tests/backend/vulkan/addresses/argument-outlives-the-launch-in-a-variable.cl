/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 3
!*/
// not-on-webgpu: stored into a buffer
// targets: vulkan
// build_options: -cl-std=CL2.0
// check: ArgumentPointerPushConstant

global int *volatile global last;

kernel void k(global int *out) {
    last = out;
    *last = 3;
}
