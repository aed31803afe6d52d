// Adds up an array: within each wave by shuffles, and across them by an atomic.
#include "hip.h"

extern "C" __global__ void sum(const float *values, int count, float *total) {
  float own = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) own += values[i];
  for (int step = warpSize / 2; step > 0; step /= 2) own += __shfl_down(own, step);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, own);
}
