/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 30
arg_in: 1 buffer ulong[1] 0
arg_in: 2 int 2
!*/
// targets: vulkan
// check: ConstantDataPointerPushConstant

constant int table[] = {10, 20, 30};

kernel void k(global int *out, global volatile ulong *slot, int index) {
    *slot = (ulong)table;
    *out = ((constant int *)*slot)[index];
}
