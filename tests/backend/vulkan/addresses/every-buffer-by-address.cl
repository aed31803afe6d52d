/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[2] 2 5
arg_in: 1 int 1
arg_out: printf buffer uint[3] 2 0 1
!*/
// not-on-webgpu: passed by address
// targets: vulkan
// build_options: -cl-std=CL2.0
// flags: --buffers-by-address
// also: --plain-arguments uniform
// also: --plain-arguments storage
// check-not: DescriptorSet
// check: PrintfBufferPointerPushConstant

constant int table[200] = {1, 2, 3};
global int count = 4;

kernel void k(global int *out, int index) {
    out[0] = table[index];
    out[1] = ++count;
    printf("%d", index);
}
