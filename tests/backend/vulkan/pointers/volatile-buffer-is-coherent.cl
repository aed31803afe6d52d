// targets: vulkan
// check-count: 1 Coherent

kernel void k(global volatile int *restrict flag, global int *restrict out) {
    out[0] = *flag;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[1] += 1;
}
