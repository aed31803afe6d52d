/*!
[test]
kernel_name: loose
arg_in: 0 buffer float[14] 0.5 2 0 0 0 0 0 0 0 0 0 0 0 0
arg_out: 0 buffer float[14] 0.877583 0.25 1.648721 100 4 0.693147 0.30103 1 0.25 0.5 0.707107 0.479426 1.414214 0.546302 \
    tolerance 0.001
!*/
// targets: vulkan
// also-build: -DLOOSE(name)=half_##name
// check-not: OpFunctionCall
#ifndef LOOSE
#define LOOSE(name) native_##name
#endif

kernel void loose(global float *v) {
    float x = v[0], y = v[1];
    v[0] = LOOSE(cos)(x);
    v[1] = LOOSE(divide)(x, y);
    v[2] = LOOSE(exp)(x);
    v[3] = LOOSE(exp10)(y);
    v[4] = LOOSE(exp2)(y);
    v[5] = LOOSE(log)(y);
    v[6] = LOOSE(log10)(y);
    v[7] = LOOSE(log2)(y);
    v[8] = LOOSE(powr)(x, y);
    v[9] = LOOSE(recip)(y);
    v[10] = LOOSE(rsqrt)(y);
    v[11] = LOOSE(sin)(x);
    v[12] = LOOSE(sqrt)(y);
    v[13] = LOOSE(tan)(x);
}
