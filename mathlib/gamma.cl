// The gamma function and its logarithm.
//
// Below 8, gamma(x + 1) = x gamma(x) brings the argument near 2. From there on Stirling's series
// serves. For negative arguments, gamma(-x) = -pi / (x sinpi(x) gamma(x)).

// The number e^logarithm * times / over.
typedef struct {
    pair logarithm;
    float times, over;
} factored;

// Closer to zero than this, gamma(x) is 1 / x.
#define NEAR_POLE 0x1p-26f

// gamma(x), for x from NEAR_POLE to 2^30.
INLINE factored factor_gamma(float x) {
    if (x >= 8) {
        pair power = product(log_as_pair(x), ordered_sum(x, -0.5f));
        pair large = ordered_sum(power.hi, -x);
        float inverse = 1 / x;
        float series = inverse * polynomial(inverse * inverse, 0.08333324f, -0.0027598022f);
        // The last term is ln(2 pi) / 2.
        return (factored){ordered_sum(large.hi, (large.lo + power.lo + series) + 0.918938533f), 1, 1};
    }
    float n = rint(x), t = x - n, times = 1;
    for (float k = 1; k < n - 1; k++)
        times *= x - k;
    float near_two = t * polynomial(t, 0.42278433f, 0.32246703f, -0.067351475f, 0.020581365f, -0.0074018072f,
                                    0.0028802438f, -0.0010886949f, 0.0005686646f, -0.00044271155f);
    return (factored){widen(near_two), times, n == 0 ? mad(x, x, x) : n == 1 ? x : 1};
}

INLINE bool is_negative_integer(float x) {
    return x < 0 && trunc(x) == x;
}

float tgamma(float x) {
    if (is_nan(x) || is_negative_integer(x))
        return NAN;
    if (fabs(x) < NEAR_POLE)
        return divide(1, x);
    // Farther out the result has overflowed or underflowed.
    float size = min(fabs(x), 64);
    factored g = factor_gamma(size);
    if (!has_sign(x))
        return divide(exp_of_pair(g.logarithm, 0) * g.times, g.over);
    // The exponential is kept in range by 2^32 until the other factors have raised it.
    return divide(exp_of_pair(-g.logarithm, 32) * (PI * g.over), size * sinpi(x) * g.times * 0x1p32f);
}

// The logarithm of |gamma(x)| in `.x`, and gamma's sign in `.y`, which is 0 at a pole.
real2 lgamma_r(float x) {
    float size = from_bits(magnitude(x));
    if (is_nan(x))
        return (real2)(x, 1);
    if (is_zero(x) || is_negative_integer(x))
        return (real2)(INFINITY, 0);
    if (size < NEAR_POLE || size > 0x1p30f) {
        float logarithm = log(size);
        return (real2)(size < 1 ? -logarithm : size * (logarithm - 1), sign(x));
    }
    factored g = factor_gamma(size);
    // Only one of `times` and `over` is not 1.
    float factors = log(g.times * g.over);
    float positive = rounded(g.logarithm) + (g.over == 1 ? factors : -factors);
    if (!has_sign(x))
        return (real2)(positive, 1);
    float sine = sinpi(x);
    return (real2)(-log(fabs(size * sine) * (1 / PI)) - positive, sign(sine));
}

float lgamma(float x) {
    return lgamma_r(x).x;
}
