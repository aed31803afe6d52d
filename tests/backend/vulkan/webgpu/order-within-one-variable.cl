// The flag and its data are words of one buffer.
/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer uint[2] 1 7
arg_out: 1 buffer uint[1] 7
!*/
// targets: vulkan
// build_options: -cl-std=CL2.0
// not-on-webgpu: only relaxed atomics
kernel void k(global atomic_uint *words, global uint *out) {
    if (atomic_load(words)) *out = atomic_load_explicit(words + 1, memory_order_relaxed);
}
