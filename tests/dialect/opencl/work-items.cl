/*!
[test]
kernel_name: last_work_item
global_size: 6 4 1
local_size: 3 2 1
global_offset: 10 20 0
arg_in: 1 uint 4
arg_out: 0 buffer uint[30] 15 2 1 6 3 2 10   23 1 1 4 2 2 20   0 0 0 1 1 1 0   0 0 0 1 1 1 0   23 5
!*/
// A dimension beyond the third has one work-item.
// build_options: -cl-std=CL2.0 -cl-uniform-work-group-size
// also-build: -O0 -cl-std=CL2.0
// also-build(vulkan): -target spir -cl-std=CL2.0
// also-clang: 14

kernel void last_work_item(global uint *out, uint dimensions) {
    if (get_global_id(0) != 15 || get_global_id(1) != 23)
        return;
    for (uint d = 0; d < dimensions; d++) {
        *out++ = get_global_id(d);
        *out++ = get_local_id(d);
        *out++ = get_group_id(d);
        *out++ = get_global_size(d);
        *out++ = get_local_size(d);
        *out++ = get_num_groups(d);
        *out++ = get_global_offset(d);
    }
    *out++ = get_global_linear_id();
    *out++ = get_local_linear_id();
}
