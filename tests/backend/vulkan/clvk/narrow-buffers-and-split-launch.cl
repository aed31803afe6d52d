// The last work-group is partial, so the launch is two dispatches, in OpenCL C 1.2 too.
/*!
[test]
kernel_name: k
global_size: 3
local_size: 2
arg_out: 0 buffer uchar[3] 32 32 132
arg_in: 1 float nan
!*/
// targets: vulkan
// flags: --clvk
// check-not: StorageBuffer8BitAccess
// check-not: OpIsNan
kernel void k(global uchar *out, float x) {
    out[get_global_id(0)] = isnan(x) * (100 * get_group_id(0) + 10 * get_global_size(0) + get_num_groups(0));
}
