// The only store goes to a `restrict` buffer, so no other can change.
// targets: vulkan
// check-count: 2 NonWritable

kernel void k(global int *restrict out, global const int *a, global const int *b) {
    size_t i = get_global_id(0);
    out[i] = a[i] + b[i];
}
