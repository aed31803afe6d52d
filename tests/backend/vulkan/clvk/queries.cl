// What `clGetKernelInfo`, `clGetKernelArgInfo` and `clGetKernelWorkGroupInfo` answer.
// targets: vulkan
// build_options: -cl-kernel-arg-info
// check: "reqd_work_group_size(4,1,1) vec_type_hint(uint4)"
// check: %uint_4507 %uint_4515 %uint_2
// check: WorkgroupVariableSize
__attribute__((reqd_work_group_size(4, 1, 1), vec_type_hint(uint4)))
kernel void k(global int *restrict data) {
    local int shared[4];
    shared[get_local_id(0)] = data[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_local_id(0)] = shared[3 - get_local_id(0)];
}
