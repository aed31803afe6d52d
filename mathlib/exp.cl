// Exponentials. Each writes its result as 2^n * e^r, with r within ln(2) / 2 of zero.

#define LOG2_E 1.44269504f
#define LN_2 0.693147181f
// A head has 15 bits, so its product with an exponent is exact.
#define LN_2_HEAD 0x1.62e4p-1f
#define LN_2_REST 0x1.7f7d1cp-20f
#define LOG10_2_HEAD 0x1.344p-2f
#define LOG10_2_REST 0x1.3509f8p-18f

// e^r - 1 - r
INLINE float exp_tail(float r) {
    return r * r * polynomial(r, 0.49999997f, 0.16666542f, 0.0416674f, 0.008366858f, 0.0013875131f);
}

// 2^n * e^r
INLINE float exp_reduced(float r, int n) {
    return scale(1 + (r + exp_tail(r)), n);
}

// 2^shift * e^x, for a shift from -1 to 64.
float exp_of_pair(pair x, int shift) {
    // Farther out, the result overflows or underflows whatever the rest of x is.
    float hi = clamp(x.hi, -160, 100), lo = hi == x.hi ? x.lo : 0;
    float n = rint((hi + lo) * LOG2_E);
    return exp_reduced(mad(n, -LN_2_HEAD, hi) + mad(n, -LN_2_REST, lo), (int)n + shift);
}

// 2^shift * e^x
INLINE float shifted_exp(float x, int shift) {
    float bounded = clamp(x, -105, 90);
    float n = rint(bounded * LOG2_E);
    return exp_reduced(mad(n, -LN_2_REST, mad(n, -LN_2_HEAD, bounded)), (int)n + shift);
}

float exp(float x) {
    float result = shifted_exp(x, 0);
    return is_nan(x) ? x : result;
}

float exp2(float x) {
    float bounded = clamp(x, -151, 129);
    float n = rint(bounded);
    float result = exp_reduced((bounded - n) * LN_2, n);
    return is_nan(x) ? x : result;
}

float exp10(float x) {
    float bounded = clamp(x, -46, 39);
    float n = rint(bounded * 3.32192809f);
    float result = exp_reduced(mad(n, -LOG10_2_REST, mad(n, -LOG10_2_HEAD, bounded)) * 2.30258509f, n);
    return is_nan(x) ? x : result;
}

float expm1(float x) {
    float bounded = clamp(x, -20, 89);
    float n = rint(bounded * LOG2_E);
    float r_head = mad(n, -LN_2_HEAD, bounded), r_rest = n * -LN_2_REST;
    // Half of the result, because 2^n alone may overflow. The large terms cancel before the small are added.
    float power = power_of_two((int)n - 1);
    float halved = mad(power, r_rest + exp_tail(r_head + r_rest), mad(power, r_head, power - 0.5f));
    return is_nan(x) || fabs(x) < 0x1p-25f ? x : 2 * halved;
}
