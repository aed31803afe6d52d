// Square and cube roots.

// For zero, and for x from 2^-100 to 2^120.
INLINE real moderate_sqrt(real x) {
    real inverse = close_rsqrt(max(x, 0x1p-100f));
    real estimate = x * inverse;
    return mad(mad(-estimate, estimate, x), 0.5f * inverse, estimate);
}

#if IS_DOUBLE
real sqrt(real x) {
    return sqrt_rounded(x);
}

real rsqrt(real x) {
    return divide(1, sqrt(x));
}
#else
real sqrt(real x) {
    parts p = split_for_root(x);
    real root = moderate_sqrt(p.mantissa) * power_of_two(p.exponent);
    return is_positive_regular(x) ? root : sqrt_of_edge(x);
}

real rsqrt(real x) {
    parts p = split_for_root(x);
    real inverse = rough_rsqrt(p.mantissa) * power_of_two(-p.exponent);
    real edge = is_zero(x) ? times_sign(INFINITY, x) : bits_of(x) == INFINITY_BITS ? 0 : NAN;
    return is_positive_regular(x) ? inverse : edge;
}
#endif

real cbrt(real x) {
    parts p = split(x);
    int third = (int)((uint)(p.exponent + 3 * BIAS) / 3) - BIAS;
    real cube = p.mantissa * power_of_two(p.exponent - 3 * third);
    real root = rough_exp2(rough_log2((float)cube) * (1.0f / 3));
    for (int step = IS_DOUBLE ? 2 : 1; step > 0; step--) {
        real square = root * root;
        root += mad(-root, square, cube) / (3 * square);
    }
    return is_regular(x) ? times_sign(root * power_of_two(third), x) : x;
}
