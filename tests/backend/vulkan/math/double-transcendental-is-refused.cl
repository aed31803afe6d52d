// targets: vulkan
// refuse: `sin` of `double`
// refuse: --link

kernel void wave(global double *v) { *v = sin(*v); }
