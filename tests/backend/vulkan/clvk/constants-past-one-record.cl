// clvk binds one buffer of constants, and a record has room for 128 KB.
// targets: vulkan
// flags: --clvk
// check-not: ConstantDataStorageBuffer
constant int first[18000] = {1, [17999] = 5}, second[18000] = {2, [17999] = 7};

kernel void k(global int *out) { *out = first[*out] + second[*out]; }
