// The routines for `double`.
//
// They assume add and multiply that round correctly. Division and the functions in device.h need only be as good as
// they are for `float`, which is all that Vulkan promises.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef double real;
typedef unsigned long word;
typedef long signed_word;
#define FRACTION_BITS 52
#define BIAS 1023
#define IS_DOUBLE 1

#include "double_terms.h"
#include "routines.cl"
