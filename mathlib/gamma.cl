// The gamma function and its logarithm.
//
// Below 8, gamma(x + 1) = x gamma(x) brings the argument near 2. From there on Stirling's series
// serves. For negative arguments, gamma(-x) = -pi / (x sinpi(x) gamma(x)).

// The number e^logarithm * times / over.
typedef struct {
    pair logarithm;
    real times, over;
} factored;

// Closer to zero than this, gamma(x) is 1 / x.
#define NEAR_POLE BY_FORMAT(0x1p-26f, 0x1p-55)

// Past this, ln(gamma(x)) is x (ln(x) - 1).
#define FAR_FROM_POLE BY_FORMAT(0x1p30f, 0x1p60)

// gamma(x), for x from NEAR_POLE to FAR_FROM_POLE.
INLINE factored factor_gamma(real x) {
    if (x >= 8) {
        pair power = product(log_as_pair(x), ordered_sum(x, -0.5f));
        pair large = ordered_sum(power.hi, -x);
        real inverse = reciprocal(x);
        real series = inverse * polynomial(inverse * inverse, STIRLING_TERMS);
        const real log_root_two_pi = BY_FORMAT(0.918938533f, 0.9189385332046728);
        return (factored){ordered_sum(large.hi, (large.lo + power.lo + series) + log_root_two_pi), 1, 1};
    }
    real n = rint(x), t = x - n, times = 1;
    for (real k = 1; k < n - 1; k++)
        times *= x - k;
    real near_two = t * polynomial(t, LGAMMA_TERMS);
    return (factored){widen(near_two), times, n == 0 ? mad(x, x, x) : n == 1 ? x : 1};
}

INLINE bool is_negative_integer(real x) {
    return x < 0 && trunc(x) == x;
}

real tgamma(real x) {
    if (is_nan(x) || is_negative_integer(x))
        return NAN;
    if (fabs(x) < NEAR_POLE)
        return divide(1, x);
    // Farther out the result has overflowed or underflowed.
    real size = min(fabs(x), BY_FORMAT(64, 200));
    factored g = factor_gamma(size);
    if (!has_sign(x))
        return divide(exp_of_pair(g.logarithm, 0) * g.times, g.over);
    // The exponential is kept in range by a power of two until the other factors have raised it.
    real raised = exp_of_pair(-g.logarithm, WORD_BITS) * (PI * g.over);
    return divide(raised, size * sinpi(x) * g.times * power_of_two(WORD_BITS));
}

// The logarithm of |gamma(x)| in `.x`, and gamma's sign in `.y`, which is 0 at a pole.
real2 lgamma_r(real x) {
    real size = from_bits(magnitude(x));
    if (is_nan(x))
        return (real2)(x, 1);
    if (is_zero(x) || is_negative_integer(x))
        return (real2)(INFINITY, 0);
    if (size < NEAR_POLE || size > FAR_FROM_POLE) {
        real logarithm = log(size);
        return (real2)(size < 1 ? -logarithm : size * (logarithm - 1), sign(x));
    }
    factored g = factor_gamma(size);
    // Only one of `times` and `over` is not 1.
    real factors = log(g.times * g.over);
    real positive = rounded(g.logarithm) + (g.over == 1 ? factors : -factors);
    if (!has_sign(x))
        return (real2)(positive, 1);
    real sine = sinpi(x);
    return (real2)(-log(fabs(size * sine) * (1 / PI)) - positive, sign(sine));
}

real lgamma(real x) {
    return lgamma_r(x).x;
}
