// A struct argument lies in the constant space, and is indexed at run time. A private array and a `__constant__` table
// are read through one generic pointer.
/*!
[test]
kernel_name: evaluate
global_size: 12 0 0
local_size: 4 0 0
arg_in: 0 uint8 4 1077936128 3221225472 1056964608 1082130432 1065353216 1048576000 3212836864
arg_in: 1 buffer float[12] -2 -1.5 -1 -0.5 0 0.5 1 1.5 2 2.5 3 3.5
arg_out: 2 buffer float[24] 3 3 10 -2 5 0.5 0.890625 4 -2 1 2 0.25 0.75 -1 40 3 80 -2 7.640625 0.5 217 4 320 1
!*/
// also-build: -O0
#include "hip.h"

struct Polynomial { int degree; float factors[7]; };
__constant__ float fallback[5] = {1, 0, -0.5f, 0, 0.25f};

static __device__ __attribute__((noinline)) float horner(const float *factors, int degree, float x) {
  float v = 0;
  for (int k = degree; k >= 0; k--) v = v * x + factors[k];
  return v;
}

extern "C" __global__ void evaluate(Polynomial p, const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float slope[7] = {};
  for (int k = 1; k <= p.degree; k++) slope[k - 1] = k * p.factors[k];
  out[2 * i] = horner(i % 3 ? slope : fallback, p.degree, in[i]);
  out[2 * i + 1] = p.factors[i % 7];
}
