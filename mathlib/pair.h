// Numbers of more than a `real`'s precision, held as the sum of two.

// The number `.hi + .lo`.
typedef real2 pair;

INLINE pair make_pair(real hi, real lo) {
    return (pair)(lo, hi);
}

INLINE real rounded(pair x) {
    return x.hi + x.lo;
}

// The rounded sum and its error.
INLINE pair exact_sum(real x, real y) {
    real sum = x + y;
    real from_y = sum - x;
    return make_pair(sum, (x - (sum - from_y)) + (y - from_y));
}

// The same, if x is zero or its exponent is at least y's.
INLINE pair ordered_sum(real x, real y) {
    real sum = x + y;
    return make_pair(sum, y - (sum - x));
}

// The leading half of the mantissa, so that the product of two such numbers is exact.
INLINE real head(real x) {
    return from_bits(bits_of(x) & (~(word)0 << (FRACTION_BITS / 2 + 1)));
}

// Good to 2^-33, or to 2^-75 for `double`. Each `.lo`, the result's too, is at most 2^-9 of its `.hi`.
INLINE pair product(pair x, pair y) {
    real x_head = head(x.hi), y_head = head(y.hi);
    real x_rest = (x.hi - x_head) + x.lo, y_rest = (y.hi - y_head) + y.lo;
    return make_pair(x_head * y_head, mad(x_head, y_rest, x_rest * rounded(y)));
}

// As good, for numbers far from overflow and underflow.
INLINE pair quotient(real x, pair y) {
    real inverse = reciprocal(y.hi);
    real q = head(x * inverse), y_head = head(y.hi);
    real left = (x - q * y_head) - q * ((y.hi - y_head) + y.lo);
    return make_pair(q, left * inverse);
}

// -0 is the `.lo` that an addition can drop.
INLINE pair widen(real x) {
    return make_pair(x, -0.0f);
}

// x / y, all but correctly rounded.
INLINE real close_quotient(real x, real y) {
    return rounded(quotient(x, widen(y)));
}

// x / y, within 2.5 ulp.
INLINE real ratio_of(real x, real y) {
    return BY_FORMAT(x / y, close_quotient(x, y));
}
