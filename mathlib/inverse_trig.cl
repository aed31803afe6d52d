// Inverse sine, cosine and tangent, in radians and in half turns.

// The angle pi * half_turns + radians, where the first part is a multiple of 1/4.
typedef struct {
    float half_turns, radians;
} arc;

INLINE float in_radians(arc a) {
    return mad(a.half_turns, 0x1.921fcp+1f, mad(a.half_turns, -0x1.5777a6p-20f, a.radians));
}

INLINE float in_half_turns(arc a) {
    return mad(a.radians, 0.318309886f, a.half_turns);
}

// pi * half_turns - a, if asked for, and otherwise a.
INLINE arc mirror_if(bool is_mirrored, float half_turns, arc a) {
    return (arc){is_mirrored ? half_turns - a.half_turns : a.half_turns, is_mirrored ? -a.radians : a.radians};
}

// asin|x|. Past 1/2 that is pi / 2 - 2 asin(sqrt((1 - |x|) / 2)).
INLINE arc arc_of_sine(float x) {
    float size = fabs(x);
    bool is_high = size > 0.5f;
    float square = is_high ? mad(size, -0.5f, 0.5f) : size * size;
    float root = moderate_sqrt(square), s = is_high ? root : size;
    float tail = polynomial(square, 0.16666752f, 0.074953094f, 0.045469157f, 0.024184698f, 0.042158514f);
    float radians = mad(s * square, tail, s) * (is_high ? -2 : 1);
    return (arc){is_high ? 0.5f : 0, magnitude(x) > bits_of(1) ? NAN : radians};
}

INLINE arc arc_of_cosine(float x) {
    return mirror_if(has_sign(x), 1, mirror_if(true, 0.5f, arc_of_sine(x)));
}

// For 0 <= t <= 1.
INLINE float low_atan(float t) {
    float square = t * t;
    float tail = polynomial(square, -0.33333153f, 0.19993769f, -0.14211023f, 0.1066588f, -0.075519525f, 0.04320879f,
                            -0.016366042f, 0.0029202201f);
    return mad(t * square, tail, t);
}

// atan|x|
INLINE arc arc_of_tangent(float x) {
    float size = fabs(x), inverse = 1 / min(size, 0x1p60f);
    float radians = low_atan(size > 1 ? inverse : size);
    return mirror_if(size > 1, 0.5f, (arc){0, is_nan(x) ? x : radians});
}

// atan2(|y|, x)
INLINE arc arc_of_point(float y, float x) {
    bool is_steep = magnitude(y) > magnitude(x);
    float small = is_steep ? x : y, large = is_steep ? y : x;
    parts top = split(small), bottom = split(large);
    float mantissa = close_quotient(top.mantissa, bottom.mantissa);
    float ratio = scale(mantissa, clamp_int(top.exponent - bottom.exponent, -160, 0));
    float radians = low_atan(is_zero(small) || is_infinite(large) ? 0 : ratio);
    arc in_octant = {is_infinite(small) ? 0.25f : 0, is_nan(large) ? large : radians};
    return mirror_if(has_sign(x), 1, mirror_if(is_steep, 0.5f, in_octant));
}

float asin(float x) {
    return copysign(in_radians(arc_of_sine(x)), x);
}

float asinpi(float x) {
    return copysign(in_half_turns(arc_of_sine(x)), x);
}

float acos(float x) {
    return in_radians(arc_of_cosine(x));
}

float acospi(float x) {
    return in_half_turns(arc_of_cosine(x));
}

float atan(float x) {
    return copysign(in_radians(arc_of_tangent(x)), x);
}

float atanpi(float x) {
    return copysign(in_half_turns(arc_of_tangent(x)), x);
}

float atan2(float y, float x) {
    return copysign(in_radians(arc_of_point(y, x)), y);
}

float atan2pi(float y, float x) {
    return copysign(in_half_turns(arc_of_point(y, x)), y);
}
