// WGSL may reassociate, has one kind of comparison, and has no constant for an infinity.
/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer float[6] 0.0 1.0 0.0 1.0 inf 1.0
arg_in: 1 float 1.0
arg_in: 2 float 16777216.0
arg_in: 3 float nan
!*/
// targets: vulkan
kernel void k(global float *out, float small, float large, float none) {
    out[0] = (small + large) - large;
    out[1] = !(none < small);
    out[2] = islessgreater(none, small);
    out[3] = isnan(none);
    out[4] = small * INFINITY;
    out[5] = fmin(none, small);
}
