// Where `half` needs more than the float routine, rounded. Arguments and results are still floats.

// The product of two halves is exact in a float.
float fma_of_halves(float x, float y, float z) {
    float sum = x * y + z;
    return is_finite(sum) ? sum_to_odd(x * y, z) : sum;
}

real2 fract_of_half(float x) {
    real2 both = fract(x);
    return (real2)(is_regular(x) ? min(both.x, 0x1.ffcp-1f) : both.x, both.y);
}

float nextafter_of_halves(float x, float toward) {
    // 2^16 is the step after the largest half, and rounds to infinity.
    float size = min(fabs(x), 0x1p16f);
    bool is_outward = is_zero(x) || (x < toward) != has_sign(x);
    float denormal = size + (is_outward ? 0x1p-24f : -0x1p-24f);
    float normal = from_bits(bits_of(size) + (is_outward ? 0x2000 : -0x2000));
    float next = times_sign(size < 0x1p-13f ? denormal : normal, is_zero(x) ? toward : x);
    return is_nan(x) || is_nan(toward) ? NAN : x == toward ? toward : next;
}

// The quotient of two halves is no closer than 2 ulp of a float to the midpoint of two others.
float divide_halves(float x, float y) {
    float rough = x / y, close = close_quotient(x, y);
    return is_regular(rough) ? close : rough;
}
