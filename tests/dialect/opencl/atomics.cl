/*!
[test]
kernel_name: legacy
global_size: 32
local_size: 8
arg_in: 0 buffer int[7] 0 0 0 0 0 -1 5
arg_out: 0 buffer int[7] 496 -32 -16 15 -1 0 6
arg_in: 1 buffer uint[2] 100 0
arg_out: 1 buffer uint[2] 0 4294967295

[test]
kernel_name: ordered
global_size: 32
local_size: 8
arg_in: 0 buffer int[3] 0 0 0
arg_out: 0 buffer int[3] 96 1 1
arg_in: 1 buffer float[1] 0
arg_out: 1 buffer float[1] 16
arg_in: 2 buffer ulong[1] 0
arg_out: 2 buffer ulong[1] 0x2000000000
arg_in: 3 int 0
!*/
// not-on-webgpu: only relaxed atomics
// build_options: -cl-std=CL2.0
// also-build(vulkan): -O0 -cl-std=CL2.0
// also-clang: 14
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

kernel void legacy(global int *ints, global uint *uints) {
    int id = get_global_id(0);
    atomic_add(ints, id);
    atomic_dec(ints + 1);
    atomic_min(ints + 2, id - 16);
    atom_max(ints + 3, id - 16);
    atomic_or(ints + 4, 1 << id);
    atomic_and(ints + 5, ~(1 << id));
    atomic_cmpxchg(ints + 6, 5, 6);
    atomic_min(uints, id - 16);
    atomic_max(uints + 1, id - 16);
}

kernel void ordered(global atomic_int *ints, global atomic_float *sum, global atomic_ulong *wide, memory_order order) {
    atomic_fetch_add_explicit(ints, 3, order, memory_scope_device);
    if (!atomic_flag_test_and_set((global atomic_flag *)ints + 1))
        atomic_fetch_add(ints + 2, 1);
    float seen = atomic_load_explicit(sum, memory_order_acquire);
    while (!atomic_compare_exchange_weak_explicit(sum, &seen, seen + 0.5f, memory_order_acq_rel, memory_order_relaxed)) {
    }
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
    atomic_fetch_add(wide, 0x100000000);
}
