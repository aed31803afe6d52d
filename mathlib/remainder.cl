// Remainders, by long division of the mantissas.

// The remainder of x / y and the quotient's low seven bits. The quotient is rounded toward zero,
// or else to nearest with ties to even.
INLINE real2 long_division(real x, real y, bool to_nearest) {
    if (!is_finite(x) || is_nan(y) || is_zero(y))
        return (real2)(NAN, 0);
    parts top = split(x), bottom = split(y);
    // The unit is half of y's ulp, so that an x in the binade below y's is a whole number too.
    int places = top.exponent - bottom.exponent + 1;
    if (is_zero(x) || is_infinite(y) || places < 0)
        return (real2)(x, 0);

    const int room = WORD_BITS - FRACTION_BITS - 2;
    word left = significand(top.mantissa), divisor = significand(bottom.mantissa) << 1, count = 0;
    do {
        int step = places < room ? places : room;
        word digit = (left << step) / divisor;
        left = (left << step) - digit * divisor;
        count = (count << step) + digit;
        places -= step;
    } while (places > 0);

    bool overshoots = to_nearest && 2 * left + (count & 1) > divisor;
    real units = (signed_word)(overshoots ? left - divisor : left);
    real remainder = left == 0 ? 0 : scale_rounded(units, 0, bottom.exponent - FRACTION_BITS - 1);
    int low_bits = (overshoots ? count + 1 : count) & 127;
    return (real2)(times_sign(remainder, x), has_sign(x) == has_sign(y) ? low_bits : -low_bits);
}

real fmod(real x, real y) {
    return long_division(x, y, false).x;
}

real2 remquo(real x, real y) {
    return long_division(x, y, true);
}

real remainder(real x, real y) {
    return remquo(x, y).x;
}
