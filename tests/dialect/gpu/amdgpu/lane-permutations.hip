// DPP's controls, permutations of rows, swizzles, and the permutations that push and pull.
/*!
[test]
kernel_name: k
global_size: 32
local_size: 32
arg_out: 0 buffer int[352] 3 2 0 15 15 -1 31 9 31 7 1 2 3 0 0 14 -1 30 8 0 7 2 1 4 0 1 13 -1 29 11 1 7 3 0 5 0 2 12 -1 28 10 2 7 4 7 6 1 3 11 -1 27 13 3 7 5 6 7 2 4 10 -1 26 12 4 8 6 5 8 3 5 9 -1 25 15 5 9 7 4 9 4 6 8 -1 24 14 6 10 8 11 10 5 7 7 -1 23 1 7 11 9 10 11 6 8 6 -1 22 0 8 11 10 9 12 7 9 5 -1 21 3 9 11 11 8 13 8 10 4 -1 20 2 10 11 12 15 14 9 11 3 -1 19 5 11 11 13 14 15 10 12 2 -1 18 4 12 12 14 13 -1 11 13 1 -1 17 7 13 13 15 12 -1 12 14 0 -1 16 6 14 14 16 19 18 0 31 31 21 15 25 15 15 17 18 19 0 16 30 21 14 24 16 15 18 17 20 0 17 29 21 13 27 17 15 19 16 21 16 18 28 21 12 26 18 15 20 23 22 17 19 27 21 11 29 19 15 21 22 23 18 20 26 21 10 28 20 16 22 21 24 19 21 25 21 9 31 21 17 23 20 25 20 22 24 21 8 30 22 18 24 27 26 21 23 23 -1 7 17 23 19 25 26 27 22 24 22 -1 6 16 24 19 26 25 28 23 25 21 -1 5 19 25 19 27 24 29 24 26 20 -1 4 18 26 19 28 31 30 25 27 19 -1 3 21 27 19 29 30 31 26 28 18 -1 2 20 28 20 30 29 -1 27 29 17 -1 1 23 29 21 31 28 -1 28 30 16 -1 0 22 30 22 0
!*/
// environment(opencl): POCL_WORK_GROUP_METHOD=cbs
#include "hip.h"

#define DPP(control, rows, banks, zeros) __builtin_amdgcn_update_dpp(-1, t, control, rows, banks, zeros)

extern "C" __global__ void k(int (*out)[11]) {
  int t = threadIdx.x;
  int results[] = {
      DPP(0x1B, 15, 15, false), DPP(0x102, 15, 15, false), DPP(0x113, 15, 15, true), DPP(0x121, 15, 15, false),
      DPP(0x140, 15, 15, false), DPP(0x155, 2, 3, false),
      (int)__builtin_amdgcn_permlanex16(0, t, 0x89ABCDEF, 0x01234567, false, false),
      __builtin_amdgcn_ds_swizzle(t, 9 << 10 | 31), __builtin_amdgcn_ds_permute(4 * (t + 1), t),
      (int)__builtin_amdgcn_mbcnt_lo(0xF0F0F0F0, 7), DPP(0x130, 15, 15, true),
  };
  __builtin_memcpy(out[t], results, sizeof results);
}
