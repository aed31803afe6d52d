/*!
[test]
kernel_name: k
global_size: 4
arg_out: 0 buffer double[16] \
    0x1.ae89f995ad3adp-6 0x1.1f5e1a35c3b89p-3 0x1.0000000000000p-1 0x1.fd5992bc4b834p-4 \
    0x1.a9c9f670fbb9cp-1 0x1.98045a6c8a2e6p-1 0x1.ee549fe7085e7p-1 0x1.6ebe982d6605dp-1 \
    0x1.b5aa54b3776b8p+2 0x1.fffd1ac4135f9p-1 0x1.7137449123ef6p+0 0x1.fd77d111a0b00p-1 \
    0x1.3fce550ae9624p+8 0x1.0000000000000p+0 0x1.8000000000000p+1 0x1.0000000000000p+0 tolerance 16 ulp
arg_in: 1 buffer double[4] 0.125 0.9 3.0 27.0
!*/
// not-on-webgpu: no `double`

// Vulkan has these for `float` only, or not at all.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void k(global double *out, global const double *in) {
    size_t i = get_global_id(0);
    double x = in[i];
    out[4 * i + 0] = pow(x, 1.75);
    out[4 * i + 1] = erf(x);
    out[4 * i + 2] = cbrt(x);
    out[4 * i + 3] = tanh(x);
}
