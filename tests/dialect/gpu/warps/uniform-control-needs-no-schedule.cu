// The loop's count is the same for the whole group, so its barriers stay where they are.
/*!
[test]
kernel_name: k
global_size: 32
local_size: 32
arg_out: 0 buffer int[32] 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 0 1 2
arg_in: 1 int 3
!*/
// check-count: 2 OpControlBarrier
// check-not: OpAtomic
#include "cuda.h"

extern "C" __global__ void k(int *out, int turns) {
  int v = threadIdx.x;
#pragma nounroll
  for (int turn = 0; turn < turns + blockIdx.x; turn++) v = __shfl_sync(~0u, v, threadIdx.x + 1);
  out[threadIdx.x] = v;
}
