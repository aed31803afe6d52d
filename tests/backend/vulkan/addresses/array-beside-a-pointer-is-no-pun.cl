/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 9
arg_in: 1 int 2
!*/
// Alias tags, or else the type of the index, say that `counts[i]` is not the pointer.
// targets: vulkan
// also-build: -O0
// check-not: PhysicalStorageBuffer

typedef struct { int counts[4]; global int *out; } State;

kernel void k(global int *out, int i) {
    volatile State state = {{1, 2, 3, 4}, out};
    state.counts[i] *= 3;
    *state.out = state.counts[i];
}
