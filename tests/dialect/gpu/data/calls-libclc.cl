/*!
[test]
kernel_name: k
global_size: 4
local_size: 2
arg_in: 0 buffer float[4] 0.5 1 2 100
arg_out: 1 buffer float[16] 0.47942554 0.5204999 0.57236494 0.35355339 0.84147098 0.84270079 0 1 0.90929743 0.99532227 0 2.82842712 -0.50636564 1 359.13420537 1000 tolerance 16 ulp
!*/
// With libclc linked, even `get_global_id` is its own, down to NVVM's registers.
kernel void k(global const float *in, global float4 *out) {
    float x = in[get_global_id(0)];
    out[get_global_id(0)] = (float4)(sin(x), erf(x), lgamma(x), pow(x, 1.5f));
}
