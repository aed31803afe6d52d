// targets: vulkan
// flags: --denorm-preserve 16,64
// check: DenormPreserve 64
// check-not: DenormPreserve {{16|32}}

kernel void k(global double *wide, global float *narrow) {
    wide[0] *= wide[1];
    narrow[0] *= narrow[1];
}
