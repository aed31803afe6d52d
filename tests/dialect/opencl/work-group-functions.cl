/*!
[test]
name: more work-items than take part at a time
kernel_name: together
global_size: 30 5 1
local_size: 15 5 1
arg_in: 0 buffer int[150] repeat 99
arg_out: 0 buffer int[150] repeat 0
!*/
// build_options: -cl-std=CL2.0

kernel void together(global int *out) {
    int id = get_local_linear_id(), faults = 0;
    faults |= (work_group_reduce_add(id) != 75 * 74 / 2) << 0;
    faults |= (work_group_scan_inclusive_add((long)id) != id * (id + 1) / 2) << 1;
    faults |= (work_group_scan_exclusive_add(0.5f) != 0.5f * id) << 2;
    faults |= (work_group_scan_exclusive_min(-id) != (id ? 1 - id : INT_MAX)) << 3;
    faults |= (work_group_reduce_max((uint)(id - 3)) != UINT_MAX) << 4;
    faults |= (work_group_broadcast(id, 7, 4) != 67) << 5;
    faults |= (!work_group_any(id == 70) || work_group_all(id != 70) || !work_group_all(id + 1)) << 6;
    out[get_global_linear_id()] = faults;
}
