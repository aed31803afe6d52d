/*!
[config]
name: a loop that waits for a flag keeps loading it
targets: vulkan
build_options: -cl-std=CL2.0
check-not: NonWritable
!*/

// Another kernel or the host sets the flag. This module never stores to it, and that does not make it constant.

kernel void k(global atomic_int *flag, global int *out) {
    while (atomic_load_explicit(flag, memory_order_acquire, memory_scope_device) == 0) {}
    out[get_global_id(0)] = 1;
}
