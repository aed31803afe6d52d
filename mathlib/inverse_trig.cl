// Inverse sine, cosine and tangent, in radians and in half turns.

// The angle pi * half_turns + radians, where the first part is a multiple of 1/4.
typedef struct {
    real half_turns, radians;
} arc;

INLINE real in_radians(arc a) {
    real small = mad(a.half_turns, BY_FORMAT(-0x1.5777a6p-20f, -0x1.ee59d9cceba4p-49), a.radians);
    return mad(a.half_turns, BY_FORMAT(0x1.921fcp+1f, 0x1.921fb54442d2p+1), small);
}

INLINE real in_half_turns(arc a) {
    return mad(a.radians, BY_FORMAT(0.318309886f, 0.3183098861837907), a.half_turns);
}

// pi * half_turns - a, if asked for, and otherwise a.
INLINE arc mirror_if(bool is_mirrored, real half_turns, arc a) {
    return (arc){is_mirrored ? half_turns - a.half_turns : a.half_turns, is_mirrored ? -a.radians : a.radians};
}

// asin|x|. Past 1/2 that is pi / 2 - 2 asin(sqrt((1 - |x|) / 2)).
INLINE arc arc_of_sine(real x) {
    real size = fabs(x);
    bool is_high = size > 0.5f;
    real square = is_high ? mad(size, -0.5f, 0.5f) : size * size;
    real root = moderate_sqrt(square), s = is_high ? root : size;
    real tail = polynomial(square, ASIN_TERMS);
    real radians = mad(s * square, tail, s) * (is_high ? -2 : 1);
    return (arc){is_high ? 0.5f : 0, magnitude(x) > bits_of(1) ? NAN : radians};
}

INLINE arc arc_of_cosine(real x) {
    return mirror_if(has_sign(x), 1, mirror_if(true, 0.5f, arc_of_sine(x)));
}

// For 0 <= t <= 1.
INLINE real low_atan(real t) {
    real square = t * t;
    real tail = polynomial(square, ATAN_TERMS);
    return mad(t * square, tail, t);
}

// atan|x|
INLINE arc arc_of_tangent(real x) {
    real size = fabs(x), inverse = ratio_of(1, min(size, 0x1p60f));
    real radians = low_atan(size > 1 ? inverse : size);
    return mirror_if(size > 1, 0.5f, (arc){0, is_nan(x) ? x : radians});
}

// atan2(|y|, x)
INLINE arc arc_of_point(real y, real x) {
    bool is_steep = magnitude(y) > magnitude(x);
    real small = is_steep ? x : y, large = is_steep ? y : x;
    parts top = split(small), bottom = split(large);
    real mantissa = close_quotient(top.mantissa, bottom.mantissa);
    real ratio = scale(mantissa, clamp_int(top.exponent - bottom.exponent, BY_FORMAT(-160, -1100), 0));
    real radians = low_atan(is_zero(small) || is_infinite(large) ? 0 : ratio);
    arc in_octant = {is_infinite(small) ? 0.25f : 0, is_nan(large) ? large : radians};
    return mirror_if(has_sign(x), 1, mirror_if(is_steep, 0.5f, in_octant));
}

real asin(real x) {
    return copysign(in_radians(arc_of_sine(x)), x);
}

real asinpi(real x) {
    return copysign(in_half_turns(arc_of_sine(x)), x);
}

real acos(real x) {
    return in_radians(arc_of_cosine(x));
}

real acospi(real x) {
    return in_half_turns(arc_of_cosine(x));
}

real atan(real x) {
    return copysign(in_radians(arc_of_tangent(x)), x);
}

real atanpi(real x) {
    return copysign(in_half_turns(arc_of_tangent(x)), x);
}

real atan2(real y, real x) {
    return copysign(in_radians(arc_of_point(y, x)), y);
}

real atan2pi(real y, real x) {
    return copysign(in_half_turns(arc_of_point(y, x)), y);
}
