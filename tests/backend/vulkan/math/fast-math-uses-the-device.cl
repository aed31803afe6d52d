/*!
[test]
kernel_name: fast
arg_in: 0 buffer float[12] -2 3 0 0.5 100 4 0 0 0 0 0 0
arg_out: 0 buffer float[12] -8 4 1 1 2 1000 0.5 5 -0.666667 0.479426 0.877583 -5.5 tolerance 0.01
!*/
// targets: vulkan
// build_options: -cl-fast-relaxed-math
// check-count: 1 OpFunction %
// check: Pow

kernel void fast(global float *v) {
    float base = v[0], three = v[1], zero = v[2], part = v[3], hundred = v[4], four = v[5];
    v[0] = pow(base, three);
    v[1] = pown(base, (int)three - 1);
    v[2] = pow(zero, zero);
    v[3] = sinpi(part);
    v[4] = log10(hundred);
    v[5] = exp10(three);
    v[6] = rsqrt(four);
    v[7] = hypot(three, four);
    v[8] = base / three;
    v[9] = sincos(part, v + 10);
    v[11] = fma(base, three, part);
}
