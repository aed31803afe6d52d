// targets: vulkan
// build_options: -cl-kernel-arg-info
// check: OpDecorate %plain Aliased
// check-not: OpDecorate %alone Aliased
// check-count: 2 OpDecorate %punned{{\w*}} Aliased
// check-count: 1 NonWritable
// check-not: Coherent

kernel void k(global int *plain, global const int *restrict alone, global int *restrict punned) {
    size_t i = get_global_id(0);
    plain[i] = alone[i] + punned[i];
    ((global char *)punned)[i] = 1;
}
