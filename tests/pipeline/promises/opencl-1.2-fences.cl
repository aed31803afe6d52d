/*!
[config]
name: a kernel of OpenCL C 1.2 fits the OpenCL 1.2 environment
targets: opencl
build_options: -cl-std=CL1.2
check: OpConstant {{%\w+}} 528
check-not: OpConstant {{%\w+}} 520
!*/

// There, every barrier and fence is SequentiallyConsistent.

kernel void k(global int *data) {
    data[0] = 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    atomic_inc(data + 1);
    barrier(CLK_GLOBAL_MEM_FENCE);
}
