// A failed assertion ends the thread.
/*!
[test]
kernel_name: k
global_size: 1
local_size: 1
arg_in: 0 buffer int[1] 42
arg_out: 0 buffer int[1] 42
arg_in: 1 long 5000000000
arg_in: 2 float 0.5
!*/
// also-build: -O0
// prints: 42 items 5000000000 0.50 10 100%
#include "hip.h"

extern "C" __global__ void k(int *out, long long big, float half) {
  printf("%2d %s %lld %.2f %zx 100%%\n", out[0], "items", big, half, sizeof big * 2);
  assert(out[0] == 0);
  out[0] = 1;
}
