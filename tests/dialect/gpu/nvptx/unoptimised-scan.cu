// A debug build: every index goes through clang's accessor functions, and every pointer through a generic local.
/*!
[test]
kernel_name: scan
global_size: 32 0 0
local_size: 16 0 0
arg_in: 0 buffer int[32] 73 83 10 15 45 55 75 36 3 21 45 38 90 42 63 60 9 72 4 1 57 25 36 59 15 8 69 98 67 82 41 3
arg_out: 1 buffer int[32] 73 156 166 181 226 281 356 392 395 416 461 499 589 631 694 754 9 81 85 86 143 168 204 263 278 286 355 453 520 602 643 646
!*/
#include "cuda.h"

template <class T> __device__ void exchange(T *&a, T *&b) {
  T *kept = a;
  a = b;
  b = kept;
}

extern "C" __global__ void scan(const int *in, int *out) {
  __shared__ int ping[16], pong[16];
  int t = threadIdx.x, *from = ping, *to = pong;
  from[t] = in[blockIdx.x * blockDim.x + t];
  for (int step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    to[t] = from[t] + (t >= step ? from[t - step] : 0);
    exchange(from, to);
  }
  out[blockIdx.x * blockDim.x + t] = from[t];
}
