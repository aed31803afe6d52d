// Lengths and directions, and `smoothstep`. A vector of fewer than four lanes arrives padded with zeros.

INLINE word larger(word a, word b) {
    return a > b ? a : b;
}

INLINE word largest_magnitude(real x, real y, real z, real w) {
    return larger(larger(magnitude(x), magnitude(y)), larger(magnitude(z), magnitude(w)));
}

// The exponent to take out of numbers up to this magnitude, so that their squares are in range.
INLINE int common_exponent(word largest) {
    return clamp_int((int)(largest >> FRACTION_BITS) - BIAS, 1 - BIAS, BIAS - 1);
}

INLINE real sum_of_squares(real4 v) {
    return mad(v.x, v.x, v.y * v.y) + mad(v.z, v.z, v.w * v.w);
}

real hypot(real x, real y) {
    word largest = larger(magnitude(x), magnitude(y));
    int exponent = common_exponent(largest);
    real a = x * power_of_two(-exponent), b = y * power_of_two(-exponent);
    real result = sqrt(mad(a, a, b * b)) * power_of_two(exponent);
    return is_infinite(x) || is_infinite(y) ? INFINITY : is_zero(x) || is_zero(y) ? from_bits(largest) : result;
}

real length(real4 v) {
    word largest = largest_magnitude(v.x, v.y, v.z, v.w);
    int exponent = common_exponent(largest);
    real result = sqrt(sum_of_squares(v * power_of_two(-exponent))) * power_of_two(exponent);
    return largest < INFINITY_BITS ? result : from_bits(largest);
}

// What a lane counts for in a vector that has an infinite one.
INLINE real beside_infinity(real x) {
    return times_sign(is_infinite(x) ? 1 : 0, x);
}

real4 normalize(real4 v) {
    word largest = largest_magnitude(v.x, v.y, v.z, v.w);
    real4 scaled = v * power_of_two(-common_exponent(largest));
    if (largest == INFINITY_BITS)
        scaled = (real4)(beside_infinity(v.x), beside_infinity(v.y), beside_infinity(v.z), beside_infinity(v.w));
    real sum = sum_of_squares(scaled);
    real inverse = close_quotient(1, sqrt(sum));
    return scaled * (largest > INFINITY_BITS ? NAN : is_zero(sum) ? 1 : inverse);
}

real smoothstep(real low, real high, real x) {
    #if IS_DOUBLE
    real t = clamp(divide(x - low, high - low), 0, 1);
#else
    // As `/` does it, since the device's division is precise only for a divisor that is normal and not too large.
    real span = high - low, factor = fabs(span) > 0x1p126f ? 0.25f : fabs(span) < 0x1p-126f ? 0x1p24f : 1;
    real t = clamp((x - low) * factor / (span * factor), 0, 1);
#endif
    return t * t * (3 - 2 * t);
}
