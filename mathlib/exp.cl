// Exponentials. Each writes its result as 2^n * e^r, with r within ln(2) / 2 of zero.

#define LOG2_E BY_FORMAT(1.44269504f, 1.4426950408889634)
#define LN_2 BY_FORMAT(0.693147181f, 0.6931471805599453)
#define LN_10 BY_FORMAT(2.30258509f, 2.302585092994046)
// A head is so short that its product with an exponent is exact.
#define LN_2_HEAD BY_FORMAT(0x1.62e4p-1f, 0x1.62e42fefa4p-1)
#define LN_2_REST BY_FORMAT(0x1.7f7d1cp-20f, -0x1.8432a1b0e2634p-43)
#define LOG10_2_HEAD BY_FORMAT(0x1.344p-2f, 0x1.34413509f8p-2)
#define LOG10_2_REST BY_FORMAT(0x1.3509f8p-18f, -0x1.80433b83b532ap-44)

// e^r - 1 - r
INLINE real exp_tail(real r) {
    return r * r * polynomial(r, EXP_TERMS);
}

// 2^n * e^r
INLINE real exp_reduced(real r, int n) {
    real near_one = 1 + (r + exp_tail(r));
    // OpenCL lets only `float` lose its denormals.
    return BY_FORMAT(scale(near_one, n), scale_rounded(near_one, 0, n));
}

// 2^shift * e^x, for a shift from -1 to 64.
real exp_of_pair(pair x, int shift) {
    // Farther out, the result overflows or underflows whatever the rest of x is.
    real hi = clamp(x.hi, BY_FORMAT(-160, -1200), BY_FORMAT(100, 720)), lo = hi == x.hi ? x.lo : 0;
    real n = rint((hi + lo) * LOG2_E);
    return exp_reduced(mad(n, -LN_2_HEAD, hi) + mad(n, -LN_2_REST, lo), (int)n + shift);
}

// 2^shift * e^x
INLINE real shifted_exp(real x, int shift) {
    real bounded = clamp(x, BY_FORMAT(-105, -746), BY_FORMAT(90, 712));
    real n = rint(bounded * LOG2_E);
    return exp_reduced(mad(n, -LN_2_REST, mad(n, -LN_2_HEAD, bounded)), (int)n + shift);
}

real exp(real x) {
    real result = shifted_exp(x, 0);
    return is_nan(x) ? x : result;
}

real exp2(real x) {
    real bounded = clamp(x, BY_FORMAT(-151, -1076), BIAS + 2);
    real n = rint(bounded);
    real result = exp_reduced((bounded - n) * LN_2, n);
    return is_nan(x) ? x : result;
}

real exp10(real x) {
    real bounded = clamp(x, BY_FORMAT(-46, -324), BY_FORMAT(39, 309));
    real n = rint(bounded * 3.32192809f);
    real result = exp_reduced(mad(n, -LOG10_2_REST, mad(n, -LOG10_2_HEAD, bounded)) * LN_10, n);
    return is_nan(x) ? x : result;
}

real expm1(real x) {
    real bounded = clamp(x, BY_FORMAT(-20, -40), BY_FORMAT(89, 710));
    real n = rint(bounded * LOG2_E);
    real r_head = mad(n, -LN_2_HEAD, bounded), r_rest = n * -LN_2_REST;
    // Half of the result, because 2^n alone may overflow. The large terms cancel before the small are added.
    real power = power_of_two((int)n - 1);
    real halved = mad(power, r_rest + exp_tail(r_head + r_rest), mad(power, r_head, power - 0.5f));
    return is_nan(x) || fabs(x) < BY_FORMAT(0x1p-25f, 0x1p-54) ? x : 2 * halved;
}
