// targets: vulkan
// check-not: ConstantDataStorageBuffer
// check: OpTypeArray %uint %uint_32768

constant int table[70000] = {[1] = 7, [69999] = 9};

kernel void k(global int *values) { values[get_global_id(0)] = table[values[get_global_id(0)]]; }
