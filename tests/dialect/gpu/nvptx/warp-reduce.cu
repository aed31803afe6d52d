// The usual block sum: shuffles within each warp of 32, then the first warp alone shuffles the partial sums.
/*!
[test]
kernel_name: block_sum
global_size: 192 0 0
local_size: 96 0 0
arg_in: 0 buffer float[192] -3 -3 30 15 19 20 25 -8 14 -2 10 36 17 -6 17 -3 27 37 38 21 33 9 -2 16 12 23 39 4 32 -3 8 29 3 23 13 16 37 31 32 17 39 39 -3 1 6 18 31 14 39 8 36 19 26 2 20 30 34 33 38 -3 29 13 24 4 -9 -5 38 34 5 12 2 -2 33 23 -6 0 18 35 39 1 20 -8 -1 0 12 7 26 13 7 35 21 25 27 7 34 -9 6 -2 -9 39 -5 13 31 24 32 -7 15 -8 0 32 -6 19 -9 6 36 6 6 -5 28 -1 15 -8 -8 32 -9 13 11 -3 22 27 39 0 36 -6 -3 20 33 34 27 -8 11 30 16 0 24 -5 25 -9 8 5 37 26 23 15 5 32 37 1 2 6 14 3 10 38 9 37 15 7 36 12 28 6 39 27 33 -8 -4 -6 17 10 38 3 -1 32 5 27 5 17 -6 23 35 24
arg_out: 1 buffer float[6] 501 669 434 284 510 525
arg_out: 2 buffer float[2] 1604 1319
!*/
// also-build: -O0
// environment(opencl): POCL_WORK_GROUP_METHOD=cbs
#include "cuda.h"

static __device__ float warp_sum(float v) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2) v += __shfl_down_sync(~0u, v, offset);
  return v;
}

extern "C" __global__ void block_sum(const float *in, float *per_warp, float *per_block) {
  __shared__ float partial[32];
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  float v = warp_sum(in[i]);
  if (lane == 0) partial[warp] = per_warp[i / warpSize] = v;
  __syncthreads();
  if (warp == 0) {
    v = warp_sum(lane < blockDim.x / warpSize ? partial[lane] : 0);
    if (lane == 0) per_block[blockIdx.x] = v;
  }
}
