/*!
[config]
name: the sub-group scope comes with its capability
targets: vulkan
build_options: -cl-std=CL2.0
check: OpCapability GroupNonUniform
!*/

// VUID-StandaloneSpirv-SubgroupVoteKHR-07951, which spirv-val does not check for Vulkan 1.1 and later.

#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void k(global int *data) {
    size_t i = get_global_id(0);
    data[i] = i;
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    data[i + 64] = data[i ^ 1];
}
