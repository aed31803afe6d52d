// Sine, cosine and tangent, of radians and of half turns.

#define PI BY_FORMAT(3.14159265f, 3.141592653589793)
#define PI_REST BY_FORMAT(-0x1.777a5cp-24f, 0x1.1a62633145c07p-53)

// A number of quarter turns, of which the low two bits count, and at most pi / 4 radians either way.
typedef struct {
    signed_word quarters;
    real radians;
} angle;

#define MODERATE BY_FORMAT(6000, 0x1p20)

// For 0 <= x < MODERATE: subtracts pi / 2 in parts, the first three so short that their multiples are exact.
INLINE angle reduce_moderate(real x) {
    real n = rint(x * BY_FORMAT(0.636619772f, 0.6366197723675814));
    real near = mad(n, BY_FORMAT(-0x1.922p+0f, -0x1.921fb544p+0), x);
    real exact = mad(n, BY_FORMAT(0x1.2cp-18f, -0x1.0b4611a6p-34), near);
    pair r = ordered_sum(exact, n * BY_FORMAT(-0x1.11p-26f, -0x1.3198a2ep-69));
    return (angle){n, r.hi + mad(n, BY_FORMAT(-0x1.68c234p-39f, -0x1.b839a252049c1p-104), r.lo)};
}

// The word that starts `skip` bits into two others.
INLINE word bits_across(word first, word second, uint skip) {
    return first << skip | second >> 1 >> (WORD_BITS - 1 - skip);
}

typedef struct {
    word first, second, third;
} window;

// Three words of 2 / pi, which start `skip` bits after a word ahead of the point.
#if IS_DOUBLE
static constant word two_over_pi[] = {
    0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
    0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

INLINE window two_over_pi_from(uint skip) {
    constant word *words = two_over_pi + skip / 64;
    word a = words[0], b = words[1], c = words[2], d = words[3];
    skip %= 64;
#else
INLINE window two_over_pi_from(uint skip) {
    // These are few enough to stay in registers.
    uint a = 0, b = 0xa2f9836e, c = 0x4e441529, d = 0xfc2757d1;
    uint e = 0xf534ddc0, f = 0xdb629599, g = 0x3c439041, h = 0xfe5163ab;
    for (; skip >= 32; skip -= 32)
        a = b, b = c, c = d, d = e, e = f, f = g, g = h;
#endif
    return (window){bits_across(a, b, skip), bits_across(b, c, skip), bits_across(c, d, skip)};
}

// For larger x: multiplies its mantissa by just those bits of 2 / pi that neither make whole turns
// nor are too small to matter (Payne and Hanek).
INLINE angle reduce_large(real x) {
    const int places = WORD_BITS - 2;
    window w = two_over_pi_from((uint)(bits_of(x) >> FRACTION_BITS) - (BIAS + FRACTION_BITS - places));

    // Quarter turns modulo 4, with so many places of fraction in `high` and a word of them in `low`.
    word mantissa = significand(x);
    word carried = mul_hi(mantissa, w.third), low = mantissa * w.second + carried;
    word high = mantissa * w.first + mul_hi(mantissa, w.second) + (low < carried ? 1 : 0);
    word quarters = (high + ((word)1 << (places - 1))) >> places;
    signed_word fraction = high - (quarters << places);

    // It is converted in three pieces that each fit a mantissa.
    const signed_word spare = BY_FORMAT(255, 1023);
    const int taken = BY_FORMAT(16, 42), left = WORD_BITS - taken;
    real middle = ((fraction & spare) << taken | low >> left) * power_of_two(-taken);
    pair units = ordered_sum(fraction & ~spare, middle);
    units.lo = mad(low & (((word)1 << left) - 1), power_of_two(-WORD_BITS), units.lo);
    const real unit = BY_FORMAT(0x1p-31f, 0x1p-63);
    return (angle){quarters, rounded(product(units, make_pair(PI * unit, PI_REST * unit)))};
}

// The sine in `.x` and the cosine in `.y`.
INLINE real2 sine_and_cosine(angle a) {
    real square = a.radians * a.radians;
    real sine = mad(a.radians * square, polynomial(square, SIN_TERMS), a.radians);
    real cosine = polynomial(square, 1, COS_TERMS);
    real along = a.quarters & 1 ? cosine : sine, across = a.quarters & 1 ? -sine : cosine;
    return (real2)(a.quarters & 2 ? -along : along, a.quarters & 2 ? -across : across);
}

real2 sincos(real x) {
    real size = from_bits(magnitude(x));
    real2 both = sine_and_cosine(magnitude(x) < bits_of(MODERATE) ? reduce_moderate(size) : reduce_large(size));
    return is_finite(x) ? (real2)(times_sign(both.x, x), both.y) : (real2)(NAN, NAN);
}

real sin(real x) {
    return sincos(x).x;
}

real cos(real x) {
    return sincos(x).y;
}

real tan(real x) {
    real2 both = sincos(x);
    real ratio = close_quotient(both.x, both.y);
    return magnitude(x) < bits_of(BY_FORMAT(0x1p-13f, 0x1p-28)) ? x : ratio;
}

// The sine and cosine of pi * x. A zero sine has the sign of x, and a zero cosine is positive.
real2 sincospi(real x) {
    // Every number from here on is a whole number of turns.
    real size = min(fabs(x), BY_FORMAT(0x1p24f, 0x1p53));
    real n = rint(2 * size), f = mad(n, -0.5f, size);
    // A pair's low part would underflow on the smallest numbers.
    real radians = size < BY_FORMAT(0x1p-60f, 0x1p-900) ? f * PI : rounded(product(widen(f), make_pair(PI, PI_REST)));
    real2 both = sine_and_cosine((angle){n, radians});
    real sine = is_zero(both.x) ? 0 : both.x, cosine = is_zero(both.y) ? 0 : both.y;
    return is_finite(x) ? (real2)(times_sign(sine, x), cosine) : (real2)(NAN, NAN);
}

real sinpi(real x) {
    return sincospi(x).x;
}

real cospi(real x) {
    return sincospi(x).y;
}

real tanpi(real x) {
    real2 both = sincospi(x);
    return divide(both.x, both.y);
}
