// The routines for `double`: those that are exact or rounded once, and the geometric ones.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef double real;
typedef unsigned long word;
typedef long signed_word;
#define FRACTION_BITS 52
#define BIAS 1023

#include "device.h"
#include "format.h"
#include "pair.h"

#include "exact.cl"
#include "remainder.cl"
#include "arithmetic.cl"

real sqrt(real x) {
    return sqrt_rounded(x);
}

real rsqrt(real x) {
    return divide(1, sqrt(x));
}

#include "geometric.cl"
