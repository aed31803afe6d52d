/*!
[config]
name: a neighbour's store through another argument is seen after a barrier
targets: vulkan
check-count: 2 Coherent
check-not: NonWritable
!*/

// An update in place: the host passes one buffer as both arguments.

kernel void k(global int *out, global const int *in) {
    size_t i = get_local_id(0);
    int first = in[i ^ 1];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = first + 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i + 1024] = in[i ^ 1];
}
