// Dynamic shared memory, carved into arrays of two types. Both extern arrays name the same bytes, and the static
// variable lies apart from them. The host passes the memory as one more argument.
/*!
[test]
kernel_name: heaviest
global_size: 48 0 0
local_size: 16 0 0
arg_in: 0 buffer float[48] -0.5 26.5 33.5 11.5 9.5 17.5 -10.5 25.5 -4.5 -6.5 8.5 1.5 28.5 29.5 24.5 13.5 32.5 -1.5 34.5 3.5 16.5 -7.5 21.5 36.5 -9.5 2.5 6.5 7.5 5.5 31.5 35.5 15.5 -2.5 -3.5 22.5 19.5 4.5 18.5 27.5 12.5 14.5 -5.5 -8.5 20.5 23.5 10.5 30.5 0.5
arg_out: 1 buffer float[3] 33.5 36.5 30.5
arg_out: 2 buffer int[3] 2 23 46
arg_in: 3 buffer uchar[128] NULL
!*/
// also-build: -O0
#include "cuda.h"

extern __shared__ float weights[];
extern __shared__ int words[];

extern "C" __global__ void heaviest(const float *in, float *best, int *where) {
  __shared__ int first;
  int t = threadIdx.x, *indices = words + blockDim.x;
  if (t == 0) first = blockIdx.x * blockDim.x;
  weights[t] = in[blockIdx.x * blockDim.x + t];
  indices[t] = t;
  __syncthreads();
  for (int step = blockDim.x / 2; step > 0; step /= 2) {
    if (t < step && weights[t + step] > weights[t]) {
      weights[t] = weights[t + step];
      indices[t] = indices[t + step];
    }
    __syncthreads();
  }
  if (t == 1) {
    best[blockIdx.x] = __int_as_float(words[0]);
    where[blockIdx.x] = first + indices[0];
  }
}
