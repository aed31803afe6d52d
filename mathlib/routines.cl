// Every routine, for the format that `real` is.

// The one of two numbers that is for this format.
#if IS_DOUBLE
#define BY_FORMAT(for_float, for_double) (for_double)
#else
#define BY_FORMAT(for_float, for_double) (for_float)
#endif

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
