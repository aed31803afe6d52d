// What the routines take from the device. `src/backend/vulkan/math/library.rs` gives each its instruction.

typedef unsigned int uint;
typedef real real2 __attribute__((ext_vector_type(2)));
typedef real real4 __attribute__((ext_vector_type(4)));

// Part of each caller. A function without this mark is a routine, and a module holds it once.
#define INLINE static inline __attribute__((always_inline))

#define DEVICE(name) __asm__("device." #name) __attribute__((const))

// Exact. `min` and `max` may give either operand if one is NaN.
real fabs(real x) DEVICE(fabs);
real floor(real x) DEVICE(floor);
real min(real x, real y) DEVICE(min);
real max(real x, real y) DEVICE(max);
word mul_hi(word x, word y) DEVICE(mul_hi);

#if IS_DOUBLE
// lavapipe gets its own wrong. These may give a zero the other sign, and a tie the other neighbour.
INLINE real trunc(real x) {
    return x < 0 ? -floor(-x) : floor(x);
}

INLINE real rint(real x) {
    return x - floor(x) > 0.5 ? floor(x) + 1 : floor(x);
}
#else
real trunc(real x) DEVICE(trunc);
real rint(real x) DEVICE(rint);
#endif

// x * y + z, with one rounding or with two.
real mad(real x, real y, real z) DEVICE(mad);

// Within a few ulp of a float, and undefined unless the argument is normal and in the domain.
real rough_rsqrt(real x) DEVICE(rsqrt);
float rough_exp2(float x) DEVICE(exp2);
float rough_log2(float x) DEVICE(log2);

// Newton steps that take an estimate from a float's precision to a `real`'s.
#define REFINEMENTS (IS_DOUBLE ? 2 : 0)

// Within a few ulp of a `real`, for numbers far from overflow and underflow.
INLINE real reciprocal(real x) {
    real inverse = 1 / x;
    for (int step = REFINEMENTS; step > 0; step--)
        inverse = mad(inverse, mad(-inverse, x, 1), inverse);
    return inverse;
}

INLINE real close_rsqrt(real x) {
    real inverse = rough_rsqrt(x);
    for (int step = REFINEMENTS; step > 0; step--)
        inverse = mad(0.5f * inverse, mad(-x * inverse, inverse, 1), inverse);
    return inverse;
}

INLINE real clamp(real x, real low, real high) {
    return min(max(x, low), high);
}

INLINE int clamp_int(int n, int low, int high) {
    return n < low ? low : n > high ? high : n;
}
