// targets: vulkan
// flags: --clvk
// build_options: -cl-std=CL2.0
// refuse: clvk has no program-scope variables
global int launches;

kernel void k(global int *out) { *out = ++launches; }
