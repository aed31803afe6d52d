/*!
[config]
targets: vulkan
[test]
kernel_name: k
global_size: 3
arg_in: 0 buffer int[3] 0 255 2
arg_out: 0 buffer int[3] 17 29 33
!*/
// check: ConstantDataStorageBuffer
// check-count: 1 OpVariable {{%\w+}} Private

constant int large[256] = {[0] = 7, [2] = 3, [255] = 9};
constant int small[3] = {10, 20, 30};

kernel void k(global int *values) {
    size_t i = get_global_id(0);
    values[i] = large[values[i]] + small[i];
}
