// Division, square root and fused multiply-add, correctly rounded.
//
// The first two estimate the result's mantissa and step to the nearest by the exact remainder. The
// remainder is small, so it is right although the products in it wrap around.

real divide(real x, real y) {
    if (!is_regular(x) || !is_regular(y)) {
        bool is_undefined = is_nan(x) || is_nan(y) || magnitude(x) == magnitude(y);
        return is_undefined ? NAN : times_sign(times_sign(magnitude(x) > magnitude(y) ? INFINITY : 0, x), y);
    }
    parts top = split(x), bottom = split(y);
    real inverse = reciprocal(bottom.mantissa);

    int places = top.mantissa < bottom.mantissa ? FRACTION_BITS + 1 : FRACTION_BITS;
    word estimate = top.mantissa * inverse * power_of_two(places);
    signed_word divisor = significand(bottom.mantissa);
    signed_word left = (significand(top.mantissa) << places) - estimate * divisor;
    for (; 2 * left > divisor; left -= divisor)
        estimate++;
    for (; 2 * left < -divisor; left += divisor)
        estimate--;
    real result = scale_rounded(estimate, left, top.exponent - bottom.exponent - places);
    return times_sign(times_sign(result, x), y);
}

// Parts whose mantissa is in [1, 4), with the exponent of the square root.
INLINE parts split_for_root(real x) {
    parts p = split(x);
    return (parts){p.exponent & 1 ? p.mantissa * 2 : p.mantissa, p.exponent >> 1};
}

// The square root of what is not positive and regular.
INLINE real sqrt_of_edge(real x) {
    return bits_of(x) > SIGN_BIT ? NAN : x;
}

real sqrt_rounded(real x) {
    if (!is_positive_regular(x))
        return sqrt_of_edge(x);
    parts p = split_for_root(x);
    real inverse = close_rsqrt(p.mantissa);

    real units = p.mantissa * HIDDEN_BIT;
    word estimate = units * inverse;
    signed_word left = ((word)units << FRACTION_BITS) - estimate * estimate;
    for (; left > (signed_word)estimate; estimate++)
        left -= 2 * estimate + 1;
    for (; left <= -(signed_word)estimate; estimate--)
        left += 2 * estimate - 1;
    return estimate * power_of_two(p.exponent - FRACTION_BITS);
}

// The leading half of the mantissa, rounded, which leaves a rest that is no longer (Veltkamp).
INLINE real rounded_head(real x) {
    real spread = x * (((word)1 << (FRACTION_BITS / 2 + 1)) + 1);
    return spread - (spread - x);
}

// The rounded product and its error (Dekker).
INLINE pair exact_product(real x, real y) {
    real x_head = rounded_head(x), y_head = rounded_head(y);
    real x_rest = x - x_head, y_rest = y - y_head, whole = x * y;
    return make_pair(whole, mad(x_rest, y_rest, mad(x_rest, y_head, mad(x_head, y_rest, mad(x_head, y_head, -whole)))));
}

// The sum, or if that is inexact its neighbour with an odd mantissa, which can be rounded again.
INLINE real sum_to_odd(real x, real y) {
    pair sum = exact_sum(x, y);
    word toward_zero = bits_of(sum.hi) - (has_sign(sum.hi) != has_sign(sum.lo) ? 1 : 0);
    return is_zero(sum.lo) ? sum.hi : from_bits(toward_zero | 1);
}

// Boldo and Melquiond's method, on mantissas so that nothing overflows or underflows.
real fma(real x, real y, real z) {
    if (!is_regular(x) || !is_regular(y)) {
        real special = (is_regular(x) ? sign(x) : x) * (is_regular(y) ? sign(y) : y);
        return is_zero(special) && !is_zero(z) ? z : special + z;
    }
    parts left = split(x), right = split(y), addend = split(z);
    int exponent = left.exponent + right.exponent, lead = addend.exponent - exponent;
    if (!is_finite(z) || (lead > FRACTION_BITS + 5 && !is_zero(z)))
        return z;

    // An addend far below the product's last place counts only by its sign.
    const int lowest = -2 * FRACTION_BITS - 8;
    real aligned = is_zero(z) ? 0 : addend.mantissa * power_of_two(lead < lowest ? lowest : lead);
    pair term = exact_product(times_sign(left.mantissa, x), times_sign(right.mantissa, y));
    pair high = exact_sum(times_sign(aligned, z), term.hi);
    pair sum = exact_sum(high.hi, sum_to_odd(high.lo, term.lo));
    return is_zero(sum.hi) ? 0 : scale_rounded(sum.hi, sum.lo, exponent);
}
