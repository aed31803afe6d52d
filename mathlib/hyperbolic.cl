// The hyperbolic functions and their inverses.

// e^x / 2 + weight * e^-x / 2, for x >= 0.
INLINE real mean_of_exps(real x, real weight) {
    real halved = shifted_exp(x, -1);
    return halved + ratio_of(0.25f * weight, min(halved, 0x1p60f));
}

real sinh(real x) {
    real size = fabs(x), square = x * x;
    real low = mad(size * square, polynomial(square, SINH_TERMS), size);
    real high = mean_of_exps(size, -1);
    return is_nan(x) ? x : copysign(size < 1 ? low : high, x);
}

real cosh(real x) {
    real result = mean_of_exps(fabs(x), 1);
    return is_nan(x) ? x : fabs(x) < BY_FORMAT(0x1p-12f, 0x1p-27) ? 1 : result;
}

real tanh(real x) {
    real size = min(fabs(x), 20), square = size * size;
    real tail = polynomial(square, TANH_TERMS);
    real low = mad(size * square, tail, size), high = 1 - ratio_of(2, exp(2 * size) + 1);
    return is_nan(x) ? x : copysign(size < 0.625f ? low : high, x);
}

// Past this, asinh and acosh are ln(2x), and 1 + x is x.
#define FAR_OUT BY_FORMAT(0x1p28f, 0x1p57)

real asinh(real x) {
    real size = fabs(x), square = x * x;
    real excess = ratio_of(square, 1 + moderate_sqrt(1 + square));
    bool is_far = magnitude(x) > bits_of(FAR_OUT);
    return copysign(log1p(is_far ? size : size + excess) + (is_far ? LN_2 : 0), x);
}

real acosh(real x) {
    real t = x - 1;
    real excess = moderate_sqrt(mad(t, t, 2 * t));
    bool is_far = magnitude(x) > bits_of(FAR_OUT);
    real result = log1p(is_far ? x : t + excess) + (is_far ? LN_2 : 0);
    return (signed_word)bits_of(x) < (signed_word)bits_of(1) ? NAN : result;
}

real atanh(real x) {
    real size = fabs(x), twice = 2 * size;
    real result = 0.5f * log1p(twice + ratio_of(twice * size, 1 - size));
    return magnitude(x) > bits_of(1) ? NAN : copysign(size == 1 ? INFINITY : result, x);
}
