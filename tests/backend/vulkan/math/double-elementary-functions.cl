/*!
[test]
kernel_name: k
global_size: 4
arg_out: 0 buffer double[16] \
    0x1.eaee8744b05f0p-2 0x1.a61298e1e069cp+0 -0x1.62e42fefa39efp-1 0x1.dac670561bb4fp-2 \
    0x1.e5e14fe11418cp-1 0x1.bec38edb0faf0p+1 0x1.c8ff7c79a9a22p-3 0x1.cac7c57846f9ep-1 \
    -0x1.1689ef5f34f52p-1 0x1.5829dcf950560p+14 0x1.26bb1bbb55516p+1 0x1.789bd2c160054p+0 \
    0x1.16834defaadb0p-1 0x1.d945df4f8ec8ep+1009 0x1.a344e6741ebabp+2 0x1.91c215d4de84dp+0 tolerance 5 ulp
arg_in: 1 buffer double[4] 0.5 1.25 10.0 700.0
!*/
// not-on-webgpu: no `double`

// Vulkan has these for `float` only.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void k(global double *out, global const double *in) {
    size_t i = get_global_id(0);
    double x = in[i];
    out[4 * i + 0] = sin(x);
    out[4 * i + 1] = exp(x);
    out[4 * i + 2] = log(x);
    out[4 * i + 3] = atan(x);
}
