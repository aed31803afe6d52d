// check(opencl): OpExecutionMode {{%\w+}} VecTypeHint 262149
// check(opencl): OpExecutionMode {{%\w+}} LocalSizeHint 8 1 1
// check: OpExecutionMode {{%\w+}} LocalSize 4 2 1
// check(opencl): OpExecutionMode {{%\w+}} SubgroupSize 8
// check(vulkan): "reqd_work_group_size(4,2,1) work_group_size_hint(8,1,1) vec_type_hint(float4) intel_reqd_sub_group_size(8)"
// check-not(vulkan): Hint

__attribute__((vec_type_hint(float4), work_group_size_hint(8, 1, 1), reqd_work_group_size(4, 2, 1), intel_reqd_sub_group_size(8)))
kernel void sized(global int *out) { *out = get_local_size(0); }
