// targets: vulkan
// build_options: -target spir
// refuse: a device address does not fit in 32 bits

kernel void k(global int *a, global int *b, int i) {
    global int *volatile either = b ? b : a;
    either[i] = 1;
}
