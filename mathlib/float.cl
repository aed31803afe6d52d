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
#define IS_DOUBLE 0

#include "float_terms.h"
#include "routines.cl"
#include "half.cl"
