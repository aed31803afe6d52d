// A buffer that is `restrict` or `constant` cannot change, whatever else the kernel stores to.
// targets: vulkan
// check-count: 2 NonWritable

kernel void k(global int *out, global const int *restrict in, constant int *table, global const int *other) {
    size_t i = get_global_id(0);
    out[i] = in[i] + table[i] + other[i];
}
