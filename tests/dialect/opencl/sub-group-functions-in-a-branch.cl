/*!
[test]
kernel_name: odd_ones
global_size: 32
local_size: 32
arg_in: 0 buffer int[32] repeat 99
arg_out: 0 buffer int[32] repeat 99 0
!*/
// not-on-webgpu: of this kind
// build_options: -cl-std=CL2.0
// run(opencl): no
// check: OpCapability GroupNonUniformClustered

kernel void odd_ones(global int *out) {
    int id = get_sub_group_local_id(), count = get_sub_group_size() / 2, faults = 0;
    if (id % 2 == 0)
        return;
    uint4 active = sub_group_ballot(1);
    faults |= (sub_group_elect() != (id == 1) || sub_group_broadcast_first(id) != 1) << 0;
    faults |= (sub_group_non_uniform_reduce_add(1) != count || sub_group_ballot_bit_count(active) != count) << 1;
    faults |= (sub_group_ballot_exclusive_scan(active) != id / 2 || sub_group_ballot_find_lsb(active) != 1) << 2;
    faults |= (sub_group_clustered_reduce_max(id, 4) != (id | 3)) << 3;
    faults |= (!sub_group_non_uniform_all_equal(id % 2) || sub_group_non_uniform_reduce_logical_and(id - 1)) << 4;
    faults |= (sub_group_ballot_find_msb(get_sub_group_le_mask()) != id) << 5;
    out[get_global_id(0)] = faults;
}
