/*!
[config]
name: sub-group operations report their kinds, types and clusters
targets: vulkan
build_options: -cl-std=CL2.0
emit: reflection
check: "shaderSubgroupExtendedTypes"
check: "shaderSubgroupRotateClustered"
check: "VK_SUBGROUP_FEATURE_VOTE_BIT"
!*/

#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void k(global int *out, global const long *in) {
    size_t i = get_global_id(0);
    out[i] = sub_group_non_uniform_all_equal(in[i]) + sub_group_clustered_rotate(out[i], 1, 4);
}
