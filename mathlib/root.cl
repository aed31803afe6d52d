// Square and cube roots.

// For zero, and for x from 2^-100 to 2^100.
INLINE float moderate_sqrt(float x) {
    float inverse = rough_rsqrt(max(x, 0x1p-100f));
    float estimate = x * inverse;
    return mad(mad(-estimate, estimate, x), 0.5f * inverse, estimate);
}

float sqrt(float x) {
    parts p = split_for_root(x);
    float root = moderate_sqrt(p.mantissa) * power_of_two(p.exponent);
    return is_positive_regular(x) ? root : sqrt_of_edge(x);
}

float rsqrt(float x) {
    parts p = split_for_root(x);
    float inverse = rough_rsqrt(p.mantissa) * power_of_two(-p.exponent);
    float edge = is_zero(x) ? times_sign(INFINITY, x) : bits_of(x) == INFINITY_BITS ? 0 : NAN;
    return is_positive_regular(x) ? inverse : edge;
}

float cbrt(float x) {
    parts p = split(x);
    int third = (int)((uint)(p.exponent + 150) / 3) - 50;
    float cube = p.mantissa * power_of_two(p.exponent - 3 * third);
    float estimate = rough_exp2(rough_log2(cube) * (1.0f / 3));
    float square = estimate * estimate;
    float root = estimate + mad(-estimate, square, cube) / (3 * square);
    return is_regular(x) ? times_sign(root * power_of_two(third), x) : x;
}
