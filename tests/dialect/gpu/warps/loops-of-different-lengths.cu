// Each warp shuffles as often as its number says, and the first returns before the others meet at a barrier.
/*!
[test]
kernel_name: k
global_size: 96
local_size: 96
arg_out: 0 buffer int[96] -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 64 65 66 67 68 69 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 32 33 34
!*/
// environment(opencl): POCL_WORK_GROUP_METHOD=cbs
// also-build: -O0
// also: --subgroup-size 32
// check(vulkan): OpConstant %uint 96
#include "cuda.h"

extern "C" __global__ __launch_bounds__(96) void k(int *out) {
  __shared__ int tile[96];
  int t = threadIdx.x, v = t;
  if (t < 32) {
    out[t] = -1;
    return;
  }
#pragma nounroll
  for (int turn = 0; turn < t / 32; turn++) v = __shfl_sync(~0u, v, t + 3);
  tile[t] = v;
  __syncthreads();
  out[t] = tile[t ^ 96];
}
