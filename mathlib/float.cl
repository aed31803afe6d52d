// The routines for `float`, which also serve `half`.
//
// They assume of the device only what Vulkan promises: add and multiply that round correctly, a
// division within 2.5 ulp for divisors from 2^-126 to 2^126, and the functions in device.h. They
// hold whether or not denormals are flushed, and use no type wider or narrower than 32 bits.

typedef float real;
typedef unsigned int word;
typedef int signed_word;
#define FRACTION_BITS 23
#define BIAS 127

#include "device.h"
#include "format.h"
#include "pair.h"
#include "polynomial.h"

#include "exact.cl"
#include "remainder.cl"
#include "arithmetic.cl"

#include "root.cl"
#include "geometric.cl"
#include "exp.cl"
#include "log.cl"
#include "pow.cl"
#include "trig.cl"
#include "inverse_trig.cl"
#include "hyperbolic.cl"
#include "erf.cl"
#include "gamma.cl"
#include "half.cl"
