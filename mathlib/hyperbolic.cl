// The hyperbolic functions and their inverses.

// e^x / 2 + weight * e^-x / 2, for x >= 0.
INLINE float mean_of_exps(float x, float weight) {
    float halved = shifted_exp(x, -1);
    return halved + 0.25f * weight / min(halved, 0x1p60f);
}

float sinh(float x) {
    float size = fabs(x), square = x * x;
    float low = mad(size * square, polynomial(square, 0.16666716f, 0.008330271f, 0.0002037334f), size);
    float high = mean_of_exps(size, -1);
    return is_nan(x) ? x : copysign(size < 1 ? low : high, x);
}

float cosh(float x) {
    float result = mean_of_exps(fabs(x), 1);
    return is_nan(x) ? x : fabs(x) < 0x1p-12f ? 1 : result;
}

float tanh(float x) {
    float size = min(fabs(x), 20), square = size * size;
    float tail = polynomial(square, -0.3333328f, 0.13331406f, -0.053736515f, 0.020628167f, -0.005692296f);
    float low = mad(size * square, tail, size), high = 1 - 2 / (exp(2 * size) + 1);
    return is_nan(x) ? x : copysign(size < 0.625f ? low : high, x);
}

// Past this, asinh and acosh are ln(2x), and 1 + x is x.
#define FAR_OUT 0x1p28f

float asinh(float x) {
    float size = fabs(x), square = x * x;
    float excess = square / (1 + moderate_sqrt(1 + square));
    bool is_far = magnitude(x) > bits_of(FAR_OUT);
    return copysign(log1p(is_far ? size : size + excess) + (is_far ? LN_2 : 0), x);
}

float acosh(float x) {
    float t = x - 1;
    float excess = moderate_sqrt(mad(t, t, 2 * t));
    bool is_far = magnitude(x) > bits_of(FAR_OUT);
    float result = log1p(is_far ? x : t + excess) + (is_far ? LN_2 : 0);
    return (int)bits_of(x) < (int)bits_of(1) ? NAN : result;
}

float atanh(float x) {
    float size = fabs(x), twice = 2 * size;
    float result = 0.5f * log1p(twice + twice * size / (1 - size));
    return magnitude(x) > bits_of(1) ? NAN : copysign(size == 1 ? INFINITY : result, x);
}
