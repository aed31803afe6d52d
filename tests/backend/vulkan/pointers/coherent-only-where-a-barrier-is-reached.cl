// targets: vulkan
// check-count: 1 Coherent

kernel void waits(global int *restrict shared) {
    shared[get_local_id(0)] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    shared[get_local_id(0) + 64] = shared[0];
}

kernel void does_not(global float *own) { own[get_global_id(0)] += 1; }
