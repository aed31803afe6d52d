// What the routines take from the device. `src/lower/math/library.rs` gives each its instruction.

typedef unsigned int uint;
typedef real real2 __attribute__((ext_vector_type(2)));
typedef real real4 __attribute__((ext_vector_type(4)));

// Part of each caller. A function without this mark is a routine, and a module holds it once.
#define INLINE static inline __attribute__((always_inline))

#define DEVICE(name) __asm__("device." #name) __attribute__((const))

// Exact. `min` and `max` may give either operand if one is NaN. `trunc` and `rint` are for `float` only, as lavapipe
// gets them wrong for `double`.
real fabs(real x) DEVICE(fabs);
real floor(real x) DEVICE(floor);
real trunc(real x) DEVICE(trunc);
real rint(real x) DEVICE(rint);
real min(real x, real y) DEVICE(min);
real max(real x, real y) DEVICE(max);
uint mul_hi(uint x, uint y) DEVICE(mul_hi);

// x * y + z, with one rounding or with two.
real mad(real x, real y, real z) DEVICE(mad);

// Within a few ulp of a float, and undefined unless the argument is normal and in the domain.
real rough_rsqrt(real x) DEVICE(rsqrt);
real rough_exp2(real x) DEVICE(exp2);
real rough_log2(real x) DEVICE(log2);

INLINE real clamp(real x, real low, real high) {
    return min(max(x, low), high);
}

INLINE int clamp_int(int n, int low, int high) {
    return n < low ? low : n > high ? high : n;
}
