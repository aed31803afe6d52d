/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 12
arg_in: 1 int 3
arg_in: 2 buffer int[1] 4
arg_in: 3 pointer null
!*/
// Only the piece that is tested is an address.
// targets: vulkan
// build_options: -cl-std=CL2.0
// check-count: 1 ArgumentPointerPushConstant

typedef struct { int scale; global int *in, *bias; } Job;

kernel void k(global int *out, Job job) { *out = job.scale * *job.in + (job.bias ? *job.bias : 0); }
