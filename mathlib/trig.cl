// Sine, cosine and tangent, of radians and of half turns.

#define PI 3.14159265f
#define PI_REST -0x1.777a5cp-24f

// A number of quarter turns, of which the low two bits count, and at most pi / 4 radians either way.
typedef struct {
    int quarters;
    float radians;
} angle;

// For 0 <= x < 6000: subtracts pi / 2 in parts, the first three so short that their multiples are exact.
INLINE angle reduce_moderate(float x) {
    float n = rint(x * 0.636619772f);
    float exact = mad(n, 0x1.2cp-18f, mad(n, -0x1.922p+0f, x));
    pair r = ordered_sum(exact, n * -0x1.11p-26f);
    return (angle){n, r.hi + mad(n, -0x1.68c234p-39f, r.lo)};
}

// The 32 bits that start `skip` bits into two words.
INLINE uint bits_across(uint first, uint second, uint skip) {
    return first << skip | second >> 1 >> (31 - skip);
}

// For larger x: multiplies its mantissa by just those bits of 2 / pi that neither make whole turns
// nor are too small to matter (Payne and Hanek).
INLINE angle reduce_large(float x) {
    // 2 / pi, from 32 places before the point.
    uint a = 0, b = 0xa2f9836e, c = 0x4e441529, d = 0xfc2757d1;
    uint e = 0xf534ddc0, f = 0xdb629599, g = 0x3c439041, h = 0xfe5163ab;
    uint skip = (bits_of(x) >> FRACTION_BITS) - 120;
    for (; skip >= 32; skip -= 32)
        a = b, b = c, c = d, d = e, e = f, f = g, g = h;
    uint first = bits_across(a, b, skip), second = bits_across(b, c, skip), third = bits_across(c, d, skip);

    // Quarter turns modulo 4, with 30 bits of fraction in `high` and 32 more in `low`.
    uint mantissa = significand(x);
    uint carried = mul_hi(mantissa, third), low = mantissa * second + carried;
    uint high = mantissa * first + mul_hi(mantissa, second) + (low < carried ? 1 : 0);
    uint quarters = (high + (1 << 29)) >> 30;
    int fraction = high - (quarters << 30);

    pair units = ordered_sum(fraction & ~255, ((fraction & 255) << 16 | low >> 16) * 0x1p-16f);
    units.lo = mad(low & 0xffff, 0x1p-32f, units.lo);
    return (angle){quarters, rounded(product(units, make_pair(PI * 0x1p-31f, PI_REST * 0x1p-31f)))};
}

// The sine in `.x` and the cosine in `.y`.
INLINE real2 sine_and_cosine(angle a) {
    float square = a.radians * a.radians;
    float sine = mad(a.radians * square, polynomial(square, -0.16666654f, 0.008332106f, -0.00019507846f), a.radians);
    float cosine = polynomial(square, 1, -0.5f, 0.041666646f, -0.0013887308f, 2.4432102e-05f);
    float along = a.quarters & 1 ? cosine : sine, across = a.quarters & 1 ? -sine : cosine;
    return (real2)(a.quarters & 2 ? -along : along, a.quarters & 2 ? -across : across);
}

real2 sincos(float x) {
    float size = from_bits(magnitude(x));
    real2 both = sine_and_cosine(magnitude(x) < bits_of(6000) ? reduce_moderate(size) : reduce_large(size));
    return is_finite(x) ? (real2)(times_sign(both.x, x), both.y) : (real2)(NAN, NAN);
}

float sin(float x) {
    return sincos(x).x;
}

float cos(float x) {
    return sincos(x).y;
}

float tan(float x) {
    real2 both = sincos(x);
    float ratio = close_quotient(both.x, both.y);
    return magnitude(x) < bits_of(0x1p-13f) ? x : ratio;
}

// The sine and cosine of pi * x. A zero sine has the sign of x, and a zero cosine is positive.
real2 sincospi(float x) {
    // Every float from 2^24 on is a whole number of turns.
    float size = min(fabs(x), 0x1p24f);
    float n = rint(2 * size), f = mad(n, -0.5f, size);
    // A pair's low part would underflow on the smallest numbers.
    float radians = size < 0x1p-60f ? f * PI : rounded(product(widen(f), make_pair(PI, PI_REST)));
    real2 both = sine_and_cosine((angle){n, radians});
    float sine = is_zero(both.x) ? 0 : both.x, cosine = is_zero(both.y) ? 0 : both.y;
    return is_finite(x) ? (real2)(times_sign(sine, x), cosine) : (real2)(NAN, NAN);
}

float sinpi(float x) {
    return sincospi(x).x;
}

float cospi(float x) {
    return sincospi(x).y;
}

float tanpi(float x) {
    real2 both = sincospi(x);
    return divide(both.x, both.y);
}
