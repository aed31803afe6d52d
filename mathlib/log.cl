// Logarithms. Each writes its argument as 2^n * (1 + f), with 1 + f within a factor of sqrt(2) of 1.

typedef struct {
    real f, n;
} near_one;

INLINE near_one reduce_to_one(real x) {
    parts p = split(x);
    bool is_high = p.mantissa > 1.41421356f;
    return (near_one){mad(p.mantissa, is_high ? 0.5f : 1, -1), is_high ? p.exponent + 1 : p.exponent};
}

// ln(1 + f) - f
INLINE real log_tail(real f) {
    return f * f * polynomial(f, LOG_TERMS);
}

// ln(2^n * (1 + f)) + small
INLINE real log_reduced(near_one x, real small) {
    return mad(x.n, LN_2_HEAD, x.f) + (log_tail(x.f) + mad(x.n, LN_2_REST, small));
}

// The logarithm of what is not positive and regular, in any base.
INLINE real log_of_edge(real x) {
    return is_zero(x) ? -INFINITY : has_sign(x) ? NAN : x;
}

real log(real x) {
    real result = log_reduced(reduce_to_one(x), 0);
    return is_positive_regular(x) ? result : log_of_edge(x);
}

// In the base in which e and 2 have these logarithms. Their heads are short enough to multiply exactly.
INLINE real log_in_base(real x, real e_head, real e_rest, real two_head, real two_rest) {
    near_one reduced = reduce_to_one(x);
    real f_head = head(reduced.f), rest = (reduced.f - f_head) + log_tail(reduced.f);
    real small = mad(rest, e_head + e_rest, mad(f_head, e_rest, reduced.n * two_rest));
    real result = mad(reduced.n, two_head, mad(f_head, e_head, small));
    return is_positive_regular(x) ? result : log_of_edge(x);
}

real log2(real x) {
    real e_head = BY_FORMAT(0x1.716p+0f, 0x1.7154768p+0), e_rest = BY_FORMAT(-0x1.7135a8p-13f, -0x1.6a3e80f444178p-27);
    return log_in_base(x, e_head, e_rest, 1, 0);
}

real log10(real x) {
    real e_head = BY_FORMAT(0x1.bccp-2f, 0x1.bcb7b18p-2), e_rest = BY_FORMAT(-0x1.09d5b2p-15f, -0x1.6c8d78e6acaa4p-29);
    return log_in_base(x, e_head, e_rest, LOG10_2_HEAD, LOG10_2_REST);
}

real log1p(real x) {
    pair sum = exact_sum(1, min(x, BY_FORMAT(0x1p30f, 0x1p60)));
    real whole = 1 + x;
    near_one reduced = reduce_to_one(whole);
    // Near zero x is f itself. Elsewhere, what rounding took from 1 + x is added to first order.
    real lost = reduced.n == 0 ? 0 : sum.lo / sum.hi;
    reduced.f = reduced.n == 0 ? x : reduced.f;
    real result = log_reduced(reduced, lost);
    return magnitude(x) < HIDDEN_BIT ? x : is_positive_regular(whole) ? result : log_of_edge(whole);
}

// ln|x| of a regular x, good to 2^-28 or to 2^-64, as 2 atanh(s) for s = f / (2 + f).
pair log_as_pair(real x) {
    near_one reduced = reduce_to_one(x);
    pair s = quotient(reduced.f, ordered_sum(2, reduced.f));
    real square = rounded(s) * rounded(s);
    pair large = ordered_sum(reduced.n * LN_2_HEAD, 2 * s.hi);
#if IS_DOUBLE
    // Exponents are seven times as large here, so the series' second term is a pair too.
    pair third = product(product(product(s, s), s), make_pair(0x1.5555555555555p-2, 0x1.5555555555555p-56));
    pair larger = ordered_sum(large.hi, 2 * third.hi);
    large = make_pair(larger.hi, large.lo + larger.lo);
    real rest = mad(rounded(s) * square * square, polynomial(square, ATANH_TERMS), s.lo + third.lo);
#else
    real rest = mad(rounded(s) * square, polynomial(square, ATANH_TERMS), s.lo);
#endif
    return ordered_sum(large.hi, mad(2, rest, mad(reduced.n, LN_2_REST, large.lo)));
}
