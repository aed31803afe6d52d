// Logarithms. Each writes its argument as 2^n * (1 + f), with 1 + f within a factor of sqrt(2) of 1.

typedef struct {
    float f, n;
} near_one;

INLINE near_one reduce_to_one(float x) {
    parts p = split(x);
    bool is_high = p.mantissa > 1.41421356f;
    return (near_one){mad(p.mantissa, is_high ? 0.5f : 1, -1), is_high ? p.exponent + 1 : p.exponent};
}

// ln(1 + f) - f
INLINE float log_tail(float f) {
    return f * f * polynomial(f, -0.49999988f, 0.33333325f, -0.25001612f, 0.20002018f, -0.16608325f, 0.14180398f,
                              -0.13248366f, 0.12916651f, -0.07623294f);
}

// ln(2^n * (1 + f)) + small
INLINE float log_reduced(near_one x, float small) {
    return mad(x.n, LN_2_HEAD, x.f) + (log_tail(x.f) + mad(x.n, LN_2_REST, small));
}

// The logarithm of what is not positive and regular, in any base.
INLINE float log_of_edge(float x) {
    return is_zero(x) ? -INFINITY : has_sign(x) ? NAN : x;
}

float log(float x) {
    float result = log_reduced(reduce_to_one(x), 0);
    return is_positive_regular(x) ? result : log_of_edge(x);
}

// In the base in which e and 2 have these logarithms. Their heads are short enough to multiply exactly.
INLINE float log_in_base(float x, float e_head, float e_rest, float two_head, float two_rest) {
    near_one reduced = reduce_to_one(x);
    float f_head = head(reduced.f), rest = (reduced.f - f_head) + log_tail(reduced.f);
    float small = mad(rest, e_head + e_rest, mad(f_head, e_rest, reduced.n * two_rest));
    float result = mad(reduced.n, two_head, mad(f_head, e_head, small));
    return is_positive_regular(x) ? result : log_of_edge(x);
}

float log2(float x) {
    return log_in_base(x, 0x1.716p+0f, -0x1.7135a8p-13f, 1, 0);
}

float log10(float x) {
    return log_in_base(x, 0x1.bccp-2f, -0x1.09d5b2p-15f, LOG10_2_HEAD, LOG10_2_REST);
}

float log1p(float x) {
    pair sum = exact_sum(1, min(x, 0x1p30f));
    float whole = 1 + x;
    near_one reduced = reduce_to_one(whole);
    // Near zero x is f itself. Elsewhere, what rounding took from 1 + x is added to first order.
    float lost = reduced.n == 0 ? 0 : sum.lo / sum.hi;
    reduced.f = reduced.n == 0 ? x : reduced.f;
    float result = log_reduced(reduced, lost);
    return magnitude(x) < HIDDEN_BIT ? x : is_positive_regular(whole) ? result : log_of_edge(whole);
}

// ln|x| of a regular x, good to 2^-28, as 2 atanh(s) for s = f / (2 + f).
pair log_as_pair(float x) {
    near_one reduced = reduce_to_one(x);
    pair s = quotient(reduced.f, ordered_sum(2, reduced.f));
    float square = rounded(s) * rounded(s);
    float rest = mad(rounded(s) * square, polynomial(square, 0.33333388f, 0.19988757f, 0.14936946f), s.lo);
    pair large = ordered_sum(reduced.n * LN_2_HEAD, 2 * s.hi);
    return ordered_sum(large.hi, mad(2, rest, mad(reduced.n, LN_2_REST, large.lo)));
}
