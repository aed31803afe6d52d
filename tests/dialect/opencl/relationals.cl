/*!
[test]
kernel_name: classes
global_size: 1
arg_in: 0 buffer uint[8] 0 0x80000000 1 0x00800000 0xFF7FFFFF 0x7F800000 0xFF800000 0x7FC00000
arg_out: 1 buffer int[60] -1 -1 -1 -1 -1 0 0 0   0 0 0 -1 -1 0 0 0   0 0 0 0 0 -1 -1 0   0 0 0 0 0 0 0 -1 \
                          0 -1 0 0 -1 0 -1 0   -1 -1 -1 -1 -1 0 -1 -1   -1 -1 -1 -1 -1 0 -1 0   1 1 0 1

[test]
kernel_name: choices
global_size: 1
arg_in: 0 buffer int[4] 1 -1 0 0x7FFF0000
arg_in: 1 buffer float[4] nan -3 0.5 2.5
arg_out: 2 buffer float[24] 1 6 3 4   5 2 -3 -1   1 -3 0.5 1   -1 -1 0.5 2   4 4 -4 -4   -3 1 2 2
!*/

kernel void classes(global float *in, global int *out) {
    float8 x = vload8(0, in);
    vstore8(isfinite(x), 0, out);
    vstore8(isnormal(x), 1, out);
    vstore8(isinf(x), 2, out);
    vstore8(isnan(x), 3, out);
    vstore8(signbit(x), 4, out);
    vstore8(isnotequal(x, (float8)x.s5), 5, out);
    vstore8(islessgreater(x, (float8)x.s5), 6, out);
    vstore4((int4)(isunordered(x.s0, x.s7), any(isnan(x)), all(isfinite(x)), all(signbit(x.s146))), 14, out);
}

kernel void choices(global int *masks, global float *in, global float *out) {
    int4 mask = vload4(0, masks);
    float4 x = vload4(0, in);
    // A lane is chosen by its sign, and a scalar by being other than zero.
    vstore4(select((float4)(1, 2, 3, 4), (float4)(5, 6, 7, 8), mask), 0, out);
    vstore4((float4)(select(1.f, 5.f, mask.x), select(2.f, 6.f, mask.z), bitselect(1.f, x.y, as_float(mask.y)), dot(x.yw, (float2)2)), 1, out);
    vstore4(fmin(x, 1.f), 2, out);
    vstore4(clamp(x, -1.f, 2.f), 3, out);
    vstore4(copysign((float4)4, (float4)(x.zw, -x.zw)), 4, out);
    vstore4((float4)(floor(-x.w), ceil(x.z), rint(x.w), trunc(x.w)), 5, out);
}
