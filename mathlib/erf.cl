// The error function and its complement.

// erf(x) for |x| <= 1.
INLINE real low_erf(real x) {
    real tail = polynomial(x * x, ERF_TERMS);
    // 1 + tail is not formed, as it would round, unless x * tail would underflow.
    return fabs(x) < 0x1p-100f ? x * BY_FORMAT(1.12837917f, 1.1283791670955126) : mad(x, tail, x);
}

// erfc|x| for |x| >= 1, as e^(-x^2) times a slow function of 1 / x.
INLINE real high_erfc(real x) {
    // By here the result has underflowed.
    real size = min(fabs(x), BY_FORMAT(10.25f, 27.5)), t = close_quotient(1, size);
    real slow = t * polynomial(t - 0.5f, ERFC_TERMS);
    return slow * exp_of_pair(product(widen(size), widen(-size)), 0);
}

real erf(real x) {
    return is_nan(x) ? x : fabs(x) < 1 ? low_erf(x) : times_sign(1 - high_erfc(x), x);
}

real erfc(real x) {
    if (is_nan(x) || fabs(x) < 1)
        return 1 - low_erf(x);
    real tail = high_erfc(x);
    return has_sign(x) ? 2 - tail : tail;
}
