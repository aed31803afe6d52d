// A wave's lanes meet those in the same turn of a loop, and all are together again behind it.
/*!
[test]
kernel_name: k
global_size: 64
local_size: 64
arg_out: 0 buffer int[192] 32 0 32 1080 0 32 35656 2 32 1176656 3 32 32 0 32 1080 2 32 35656 0 32 1176656 7 32 32 0 32 1080 0 32 35656 7 32 1176656 2 32 32 0 32 1080 0 32 35656 2 32 1176656 3 32 32 0 32 1080 2 32 35656 0 32 1176656 7 32 32 0 32 1080 0 32 35656 7 32 1176656 2 32 32 0 32 1080 0 32 35656 2 32 1176656 3 32 32 0 32 1080 2 32 35656 0 32 1176656 7 32 1080 32 32 35656 33 32 1176656 34 32 32 32 32 1080 0 32 35656 34 32 1176656 2086 32 32 0 32 1080 34 32 35656 32 32 1176656 33 32 32 0 32 1080 32 32 35656 33 32 1176656 34 32 32 32 32 1080 0 32 35656 34 32 1176656 2086 32 32 0 32 1080 34 32 35656 32 32 1176656 33 32 32 0 32 1080 32 32 35656 33 32 1176656 34 32 32 32 32 1080 0 32 35656 34 32 1176656 2086 32 32 0 32
!*/
// environment(opencl): POCL_WORK_GROUP_METHOD=cbs
// also-build: -O0
#include "hip.h"

extern "C" __global__ void k(int (*out)[3]) {
  int t = threadIdx.x, counts = 0, firsts = 0;
  for (int turn = 0; turn <= (t + t / 32) % 4; turn++) {
    counts = counts * 33 + __popcll(__ballot(1));
    if ((t % 32 + turn) % 3 == 0) firsts = firsts * 64 + __builtin_amdgcn_readfirstlane(t);
  }
  out[t][0] = counts;
  out[t][1] = firsts;
  out[t][2] = __popcll(__ballot(1));
}
