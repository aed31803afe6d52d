// The three barriers that also vote, one of them as a loop's condition.
/*!
[test]
kernel_name: collatz
global_size: 80 0 0
local_size: 40 0 0
arg_in: 0 buffer int[80] 18 9 6 25 5 8 17 20 16 22 2 10 15 11 10 10 2 3 14 12 24 7 22 7 4 5 10 5 23 21 21 11 1 7 12 15 12 16 10 17 11 22 25 8 3 16 17 20 17 18 23 23 24 22 19 23 1 52 20 11 19 13 23 2 17 1 4 21 8 25 9 20 25 8 25 18 25 8 13 19
arg_out: 1 buffer int[80] 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240
!*/
// also-build: -O0
#include "cuda.h"

extern "C" __global__ void collatz(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, n = in[i], rounds = 0;
  int odd = __syncthreads_count(n & 1);
  int small = __syncthreads_and(n < 50);
  while (__syncthreads_or(n != 1)) {
    if (n != 1) n = n & 1 ? 3 * n + 1 : n / 2;
    rounds++;
  }
  out[i] = rounds * 1000 + odd * 10 + (small != 0);
}
