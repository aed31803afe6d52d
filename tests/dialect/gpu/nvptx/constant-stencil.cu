// A filter whose taps are `__constant__`, a `__device__` table, and a helper that is not inlined and reads constant,
// shared and global memory through one generic pointer.
/*!
[test]
kernel_name: filter
global_size: 32 0 0
local_size: 16 0 0
arg_in: 0 buffer float[36] 26 25 24 25 2 24 28 7 5 2 23 28 18 18 23 0 25 27 3 29 25 8 14 24 27 2 19 13 10 24 20 12 26 15 25 3
arg_out: 1 buffer float[32] 69.5 30.75 79 99.25 31.5 43.5 48.5 60.75 74.75 106.5 119.75 126 26 174.5 147.25 74.5 66.75 79.25 32.25 68.25 64.25 92 59 96 48.25 83 99.75 102.25 46.5 184 121 138.5
arg_in: 2 int 3
!*/
#include "cuda.h"

struct Tap { short offset; float weight; };
__constant__ Tap taps[3] = {{-2, 0.25f}, {0, 0.5f}, {1, 2.0f}};
__constant__ float bias[4] = {1, 2, 3, 4};
__device__ float gain[4] = {8, 16, 32, 64};

__device__ __attribute__((noinline)) float sum(const float *p, int n) {
  float total = 0;
  for (int k = 0; k < n; k++) total += p[k];
  return total;
}

extern "C" __global__ void filter(const float *in, float *out, int count) {
  __shared__ float tile[16 + 4];
  int t = threadIdx.x, i = blockIdx.x * 16 + t;
  tile[t] = in[i];
  if (t < 4) tile[16 + t] = in[i + 16];
  __syncthreads();
  float v = 0;
  for (int k = 0; k < count; k++) v += taps[k].weight * tile[t + 2 + taps[k].offset];
  const float *from = t % 4 == 0 ? bias : t % 4 == 1 ? gain : t % 4 == 2 ? tile + t : in + i;
  out[i] = v + sum(from, 1 + t / 4);
}
