/*!
[config]
targets: vulkan
[test]
kernel_name: k
global_size: 2
arg_out: 0 buffer int[2] 5 50
arg_in: 1 buffer int[8] 1 2 3 4 5 6 7 8
arg_in: 2 buffer int[8] 10 20 30 40 50 60 70 80
!*/
// not-on-webgpu: observes a buffer
// also-build: -O0
// also-build: -target spir

kernel void k(global int *out, global int *a, global int *b) {
    size_t i = get_global_id(0);
    uintptr_t address = (uintptr_t)(i ? b + 1 : a + 3);
    out[i] = *(global int *)((address + 15) & ~(uintptr_t)15);
}
