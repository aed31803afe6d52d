/*!
[test]
kernel_name: to_ints
global_size: 1
arg_in: 0 buffer float[8] 2.5 -2.5 3.5 -0.25 nan 3e9 -3e9 2147483520
arg_out: 1 buffer int[40] 2 -2 3 0 0 2147483647 -2147483648 2147483520 \
                          2 -2 4 0 0 2147483647 -2147483648 2147483520 \
                          3 -2 4 0 0 2147483647 -2147483648 2147483520 \
                          2 -3 3 -1 0 2147483647 -2147483648 2147483520 \
                          2 0 3 0 0 255 0 255
arg_out: 2 buffer ulong[8] 2 0 3 0 0 3000000000 0 2147483520

[test]
kernel_name: between_ints
global_size: 1
arg_in: 0 buffer int[4] -200 -1 100 70000
arg_out: 1 buffer long[24] -128 -1 100 127  0 0 100 65535  0 0 100 70000 \
                           2147483647 2147483647 100 70000  255 255 100 255  56 -1 100 112

[test]
kernel_name: to_floats
global_size: 1
arg_in: 0 buffer int[4] 16777217 -16777217 2147483647 -2147483648
arg_in: 1 buffer double[4] 0x1.0000001p0 -0x1.0000001p0 1e300 0.5
arg_out: 2 buffer float[28] 16777216 -16777216 2147483520 -2147483648 \
                            16777218 -16777216 2147483648 -2147483648 \
                            16777216 -16777218 2147483520 -2147483648 \
                            0x1p24 0x1.fffffep63 2147483520 0x1.fffffep63 \
                            1 -1 0x1.fffffep127 0.5  0x1.000002p0 -1 inf 0.5  1 -0x1.000002p0 0x1.fffffep127 0.5
!*/
// not-on-webgpu: no `double`
// also-build(vulkan): -O0

kernel void to_ints(global float *in, global int *out, global ulong *wide) {
    float8 x = vload8(0, in);
    vstore8(convert_int8_sat(x), 0, out);
    vstore8(convert_int8_sat_rte(x), 1, out);
    vstore8(convert_int8_sat_rtp(x), 2, out);
    vstore8(convert_int8_sat_rtn(x), 3, out);
    vstore8(convert_int8(convert_uchar8_sat(x)), 4, out);
    vstore8(convert_ulong8_sat(x), 0, wide);
}

kernel void between_ints(global int *in, global long *out) {
    int4 x = vload4(0, in);
    vstore4(convert_long4(convert_char4_sat(x)), 0, out);
    vstore4(convert_long4(convert_ushort4_sat(x)), 1, out);
    vstore4(convert_long4(convert_ulong4_sat(x)), 2, out);
    vstore4(convert_long4(convert_int4_sat(as_uint4(x))), 3, out);
    vstore4(convert_long4(convert_uchar4_sat(as_uint4(x))), 4, out);
    vstore4(convert_long4(convert_char4(x)), 5, out);
}

kernel void to_floats(global int *ints, global double *doubles, global float *out) {
    int4 x = vload4(0, ints);
    double4 y = vload4(0, doubles);
    vstore4(convert_float4_rtz(x), 0, out);
    vstore4(convert_float4_rtp(x), 1, out);
    vstore4(convert_float4_rtn(x), 2, out);
    vstore4(convert_float4_rtz(convert_ulong4(x)), 3, out);
    vstore4(convert_float4_rtz(y), 4, out);
    vstore4(convert_float4_rtp(y), 5, out);
    vstore4(convert_float4_rtn(y), 6, out);
}
