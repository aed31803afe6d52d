// Taking a `real` apart and putting it together.
//
// This is done on the bits, because a device may flush denormals in any float operation, and may
// compare as if there were no NaN.

#define WORD_BITS (8 * (int)sizeof(word))
#define SIGN_BIT ((word)1 << (WORD_BITS - 1))
// The mantissa's leading one, and so the bits of the smallest normal number.
#define HIDDEN_BIT ((word)1 << FRACTION_BITS)
#define INFINITY_BITS (SIGN_BIT - HIDDEN_BIT)

#define INFINITY ((real)__builtin_inff())
#define NAN ((real)__builtin_nanf(""))

INLINE word bits_of(real x) {
    return __builtin_astype(x, word);
}

INLINE real from_bits(word bits) {
    return __builtin_astype(bits, real);
}

// The bits without the sign, which are ordered as the absolute values are, with NaN above all.
INLINE word magnitude(real x) {
    return bits_of(x) & ~SIGN_BIT;
}

INLINE bool is_zero(real x) {
    return magnitude(x) == 0;
}

INLINE bool is_finite(real x) {
    return magnitude(x) < INFINITY_BITS;
}

INLINE bool is_infinite(real x) {
    return magnitude(x) == INFINITY_BITS;
}

INLINE bool is_nan(real x) {
    return magnitude(x) > INFINITY_BITS;
}

// Neither zero, infinite nor NaN.
INLINE bool is_regular(real x) {
    return magnitude(x) - 1 < INFINITY_BITS - 1;
}

INLINE bool is_positive_regular(real x) {
    return bits_of(x) - 1 < INFINITY_BITS - 1;
}

// True of -0 too.
INLINE bool has_sign(real x) {
    return (signed_word)bits_of(x) < 0;
}

// x, negated if y has its sign set.
INLINE real times_sign(real x, real y) {
    return from_bits(bits_of(x) ^ (bits_of(y) & SIGN_BIT));
}

INLINE real copysign(real x, real y) {
    return from_bits(magnitude(x) | (bits_of(y) & SIGN_BIT));
}

// 2^n, which must be normal.
INLINE real power_of_two(int n) {
    return from_bits((word)(n + BIAS) << FRACTION_BITS);
}

// x * 2^n, for n up to twice as far out.
INLINE real scale(real x, int n) {
    return x * power_of_two(n >> 1) * power_of_two(n - (n >> 1));
}

// The absolute value mantissa * 2^exponent, with the mantissa in [1, 2).
typedef struct {
    real mantissa;
    int exponent;
} parts;

// Of a regular number. A denormal's bits count units of 2^(1 - BIAS - FRACTION_BITS).
INLINE parts split(real x) {
    word bits = magnitude(x);
    bool is_denormal = bits < HIDDEN_BIT;
    bits = is_denormal ? bits_of((real)bits) : bits;
    int bias = is_denormal ? 2 * BIAS - 1 + FRACTION_BITS : BIAS;
    return (parts){from_bits((bits & (HIDDEN_BIT - 1)) | bits_of(1)), (int)(bits >> FRACTION_BITS) - bias};
}

// The mantissa of a normal number, as an integer.
INLINE word significand(real x) {
    return (bits_of(x) & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
}
