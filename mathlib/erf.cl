// The error function and its complement.

// erf(x) for |x| <= 1.
INLINE float low_erf(float x) {
    float tail = polynomial(x * x, 0.12837917f, -0.37612626f, 0.11283579f, -0.026853347f, 0.005187162f,
                            -0.0007997853f, 7.806903e-05f);
    // 1 + tail is not formed, as it would round, unless x * tail would underflow.
    return fabs(x) < 0x1p-100f ? x * 1.12837917f : mad(x, tail, x);
}

// erfc|x| for |x| >= 1, as e^(-x^2) times a slow function of 1 / x.
INLINE float high_erfc(float x) {
    // By here the result has underflowed.
    float size = min(fabs(x), 10.25f), t = close_quotient(1, size);
    float slow = t * polynomial(t - 0.5f, 0.5107913f, -0.167211f, -0.036621798f, 0.11895884f, -0.10919312f,
                                0.042802297f, 0.046612628f, -0.11184332f, 0.092378184f, -0.023035496f);
    return slow * exp_of_pair(product(widen(size), widen(-size)), 0);
}

float erf(float x) {
    return is_nan(x) ? x : fabs(x) < 1 ? low_erf(x) : times_sign(1 - high_erfc(x), x);
}

float erfc(float x) {
    if (is_nan(x) || fabs(x) < 1)
        return 1 - low_erf(x);
    float tail = high_erfc(x);
    return has_sign(x) ? 2 - tail : tail;
}
