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
// Scaled to where the Newton step neither overflows nor loses its remainder. A denormal that is flushed becomes zero.
real sqrt(real x) {
    bool is_small = x < 1;
    real scaled = x * (is_small ? 0x1p64f : 0x1p-64f);
    real inverse = rough_rsqrt(scaled), estimate = scaled * inverse;
    real root = mad(mad(-estimate, estimate, scaled), 0.5f * inverse, estimate) * (is_small ? 0x1p-32f : 0x1p32f);
    return is_positive_regular(scaled) ? root : sqrt_of_edge(scaled);
}

// The device's own is within OpenCL's bound, where it is defined. A denormal counts as zero.
real rsqrt_flushing(real x) {
    word bits = bits_of(x);
    bool is_outside = bits > INFINITY_BITS && (signed_word)bits >= (signed_word)(SIGN_BIT | HIDDEN_BIT);
    // Flipping the exponent's bits swaps zero and infinity.
    real edge = is_outside ? NAN : from_bits((bits & -HIDDEN_BIT) ^ INFINITY_BITS);
    real inverse = rough_rsqrt(x);
    return bits - HIDDEN_BIT < INFINITY_BITS - HIDDEN_BIT ? inverse : edge;
}

real rsqrt(real x) {
    bool is_small = x < 1;
    return rsqrt_flushing(is_small ? x * 0x1p24f : x) * (is_small ? 0x1p12f : 1);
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
