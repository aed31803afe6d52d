/*!
[test]
kernel_name: count
global_size: 2
arg_in: 0 buffer int[2] 5 7
arg_out: 0 buffer int[2] 6 8
!*/
// targets: vulkan
// flags: --vulkan-version 1.1 --spirv-ext=-all
// check-not: OpExtension
// check-not: NonSemantic

kernel __attribute__((reqd_work_group_size(2, 1, 1))) void count(global int *values) { values[get_global_id(0)]++; }
