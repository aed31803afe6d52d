// Atomics on shared and global memory through generic pointers: integer, float, 64-bit, wrapping and block-scoped.
/*!
[test]
kernel_name: histogram
global_size: 64 0 0
local_size: 32 0 0
arg_in: 0 buffer uchar[75] 199 244 69 55 203 212 133 40 213 132 41 37 106 177 105 215 5 110 135 245 62 211 21 88 192 148 240 193 234 212 37 239 216 39 250 191 82 38 101 232 201 60 127 218 165 80 31 248 62 134 178 84 133 74 214 156 47 87 177 174 81 42 40 66 202 223 89 154 129 69 137 40 126 37 65
arg_in: 1 int 75
arg_in: 2 buffer int[16] repeat 0
arg_out: 2 buffer int[16] 1 2 11 4 5 7 4 2 7 3 2 4 6 9 3 5
arg_in: 3 buffer float[1] 0
arg_out: 3 buffer float[1] 76.96875
arg_in: 4 buffer uint[4] 999 0 0 0
arg_out: 4 buffer uint[4] 5 536870847 5 2
arg_in: 5 buffer ulong[1] 5
arg_out: 5 buffer ulong[1] 1766600998917
!*/
// not-on-webgpu: atomic operations of type `i64`
#include "cuda.h"

extern "C" __global__ void histogram(const unsigned char *bytes, int n, int *bins, float *mean, unsigned *marks,
                                     unsigned long long *squares) {
  __shared__ int local[16];
  if (threadIdx.x < 16) local[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    unsigned byte = bytes[i];
    atomicAdd_block(&local[byte >> 4], 1);
    atomicAdd(mean, byte / 128.0f);
    atomicMin(&marks[0], byte);
    atomicOr(&marks[1], 1u << byte % 29);
    atomicInc(&marks[2], 6);
    atomicDec(&marks[3], 10);
    atomicAdd(squares, (unsigned long long)(byte * byte) << 20);
  }
  __syncthreads();
  if (threadIdx.x < 16) atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}
