// Functions that take a number apart, step from it or choose between two.
//
// One that has a second result in OpenCL C returns both, as `.x` and `.y`.

// (x + error) * 2^n, correctly rounded. x is normal, and the error is at most half of its ulp.
real scale_rounded(real x, real error, int n) {
    int biased = (int)(magnitude(x) >> FRACTION_BITS) + n;
    word bits = ((word)(biased - 1) << FRACTION_BITS) + significand(x);
    if (biased < 1) {
        // In quarters of an ulp, so that the error can break a tie and do nothing else.
        word nudge = is_zero(error) ? 0 : has_sign(error) == has_sign(x) ? 1 : -1;
        word quarters = (significand(x) << 2) + nudge;
        int shift = biased < -FRACTION_BITS ? FRACTION_BITS + 4 : 3 - biased;
        word under_half = ((word)1 << (shift - 1)) - 1;
        bits = (quarters + under_half + ((quarters >> shift) & 1)) >> shift;
    }
    return times_sign(from_bits(biased > 2 * BIAS ? INFINITY_BITS : bits), x);
}

real ldexp(real x, int n) {
    parts p = split(x);
    real scaled = scale_rounded(p.mantissa, 0, p.exponent + clamp_int(n, -4 * BIAS, 4 * BIAS));
    return is_regular(x) ? times_sign(scaled, x) : x;
}

real2 frexp(real x) {
    parts p = split(x);
    return is_regular(x) ? (real2)(times_sign(p.mantissa * 0.5f, x), (real)(p.exponent + 1)) : (real2)(x, 0);
}

// clang's headers make FP_ILOGB0 the least int and FP_ILOGBNAN the greatest.
int ilogb(real x) {
    int exponent = split(x).exponent;
    return is_zero(x) ? -0x7fffffff - 1 : is_finite(x) ? exponent : 0x7fffffff;
}

real logb(real x) {
    real exponent = split(x).exponent;
    return is_zero(x) ? -INFINITY : is_finite(x) ? exponent : copysign(x, 1);
}

real round(real x) {
    real whole = floor(fabs(x));
    real nearest = fabs(x) - whole >= 0.5f ? whole + 1 : whole;
    return is_finite(x) ? copysign(nearest, x) : x;
}

real2 modf(real x) {
    real whole = is_finite(x) ? copysign(floor(fabs(x)), x) : x;
    real fraction = is_infinite(x) ? 0 : is_zero(whole) ? x : x - whole;
    return (real2)(copysign(fraction, x), whole);
}

real2 fract(real x) {
    real whole = floor(x);
    real fraction = min(x - whole, from_bits(bits_of(1) - 1));
    return is_regular(x) ? (real2)(fraction, whole) : (real2)(is_nan(x) ? x : times_sign(0, x), x);
}

// An integer that is ordered as the numbers are.
INLINE signed_word rank(real x) {
    return has_sign(x) ? -magnitude(x) : magnitude(x);
}

real nextafter(real x, real toward) {
    bool is_outward = (rank(x) < rank(toward)) != has_sign(x);
    real next = is_zero(x) ? times_sign(from_bits(1), toward) : from_bits(bits_of(x) + (is_outward ? 1 : -1));
    return is_nan(x) || is_nan(toward) ? NAN : rank(x) == rank(toward) ? toward : next;
}

real fdim(real x, real y) {
    real difference = rank(x) > rank(y) ? x - y : 0;
    return is_nan(x) || is_nan(y) ? NAN : difference;
}

real maxmag(real x, real y) {
    bool takes_x = magnitude(x) == magnitude(y) ? !has_sign(x) : magnitude(x) > magnitude(y);
    return is_nan(x) ? y : is_nan(y) || takes_x ? x : y;
}

real minmag(real x, real y) {
    bool takes_x = magnitude(x) == magnitude(y) ? has_sign(x) : magnitude(x) < magnitude(y);
    return takes_x ? x : y;
}

real sign(real x) {
    return is_nan(x) ? 0 : is_zero(x) ? x : times_sign(1, x);
}
