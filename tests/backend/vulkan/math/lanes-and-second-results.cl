/*!
[test]
kernel_name: wide
arg_in: 0 buffer float8[1] 1 2 4 8 0.5 0.25 1024 0
arg_out: 0 buffer float8[1] 0 1 2 3 -1 -2 10 -inf

[test]
kernel_name: spaces
arg_in: 0 buffer float3[3] 1.5 -2.25 8 0 0 0 0 0 0
arg_out: 0 buffer float3[3] 0.75 -0.5625 0.5 0.5 0.75 0 1 -3 8
arg_out: 1 buffer int3[1] 1 2 4

[test]
kernel_name: halves
arg_in: 0 buffer half2[3] 7 -9 2 4 0 0
arg_out: 0 buffer half2[3] -1 -1 4 -2 28 -2.25

[test]
kernel_name: doubles
arg_in: 0 buffer double16[1] repeat 9 0.25
arg_out: 0 buffer double16[1] repeat 1.5 0.25
!*/
// not-on-webgpu: no `double`
// targets: vulkan
// also-build: -O0
// also-build: -cl-std=CL2.0
// also-clang: 14
// also: --without int64
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void wide(global float8 *v) { *v = log2(*v); }

kernel void spaces(global float3 *v, global int3 *exponents) {
    local float3 whole;
    v[1] = fract(v[0], &whole);
    v[2] = whole;
    v[0] = frexp(v[0], exponents);
}

kernel void halves(global half2 *v) {
    int2 quotient;
    v[2] = ldexp(v[0], (int2)(2, -2));
    v[0] = remquo(v[0], v[1], &quotient);
    v[1] = convert_half2(quotient);
}

kernel void doubles(global double16 *v) { *v = ldexp(sqrt(*v), -1); }
