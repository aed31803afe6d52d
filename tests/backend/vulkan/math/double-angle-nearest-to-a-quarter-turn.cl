/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer double[2] -4.68716592425462761e-19 -0.852200849767188801 tolerance 4 ulp
arg_in: 1 buffer double[2] 0x1.6ac5b262ca1ffp+849 1e22
!*/
// not-on-webgpu: no `double`
// No `double` is closer to a multiple of pi / 2 than the first.
// targets: vulkan
// also: --without int64

kernel void k(global double *out, global const double *in) {
    out[0] = cos(in[0]);
    out[1] = sin(in[1]);
}
