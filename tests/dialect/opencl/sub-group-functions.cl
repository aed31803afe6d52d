/*!
[test]
kernel_name: together
global_size: 32
local_size: 32
arg_in: 0 buffer int[32] repeat 99
arg_out: 0 buffer int[32] repeat 0
!*/
// not-on-webgpu: of this kind
// build_options: -cl-std=CL2.0

kernel void together(global int *out) {
    int id = get_sub_group_local_id(), size = get_sub_group_size(), faults = 0;
    faults |= (size * get_num_sub_groups() != 32 || size > get_max_sub_group_size()) << 0;
    faults |= (sub_group_reduce_add(id) != size * (size - 1) / 2) << 1;
    faults |= (sub_group_scan_inclusive_max((float)id) != id) << 2;
    faults |= (sub_group_scan_exclusive_add(2u) != 2 * id) << 3;
    faults |= (sub_group_broadcast(id, size - 1) != size - 1) << 4;
    faults |= (!sub_group_any(id == 1) || sub_group_all(id)) << 5;
    faults |= (sub_group_shuffle_xor(id, 1) != (id ^ 1)) << 6;
    faults |= (sub_group_ballot(id == 1).x != 2) << 7;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = faults;
}
