/*!
[config]
name: a barrier of OpenCL C 3.0 needs no optional order
targets: opencl
build_options: -cl-std=CL3.0
check: OpConstant {{%\w+}} 264
check-not: OpConstant {{%\w+}} 272
!*/

// The language makes it a release and an acquire. A device need not have SequentiallyConsistent.

kernel void k(global int *data, local int *shared) {
    size_t i = get_local_id(0);
    shared[i] = data[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[i] = shared[i ^ 1];
}
