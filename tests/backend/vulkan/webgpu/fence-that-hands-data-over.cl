// The atomic is relaxed, and the fence orders it ahead of the load of the data.
/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer uint[1] 1
arg_in: 1 buffer uint[2] 7 0
arg_out: 1 buffer uint[2] 7 7
!*/
// targets: vulkan
// not-on-webgpu: only relaxed atomics
kernel void k(global uint *flag, global uint *data) {
    if (atomic_or(flag, 0)) {
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        data[1] = data[0];
    }
}
