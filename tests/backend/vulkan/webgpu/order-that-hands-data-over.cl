// The last thread reads what the others stored, which relaxed atomics do not make visible.
/*!
[test]
kernel_name: k
global_size: 2
arg_in: 0 buffer uint[1] 0
arg_in: 1 buffer uint[3] 0 0 0
arg_out: 1 buffer uint[3] 1 2 3
!*/
// targets: vulkan
// build_options: -cl-std=CL2.0
// not-on-webgpu: only relaxed atomics
kernel void k(global atomic_uint *done, global uint *parts) {
    parts[get_global_id(0)] = get_global_id(0) + 1;
    if (atomic_fetch_add(done, 1) == 1) parts[2] = parts[0] + parts[1];
}
