// Indices from the device library, in two dimensions, with a grid-stride loop along each.
/*!
[test]
kernel_name: _Z7laplacePKfPfii
dimensions: 2
global_size: 8 4 0
local_size: 4 2 0
arg_in: 0 buffer float[77] 9 23 11 18 13 21 10 2 8 18 18 29 7 12 28 3 21 28 27 20 26 5 22 20 15 29 25 6 29 25 11 20 23 6 7 5 13 28 11 10 27 13 1 19 22 13 28 0 26 7 23 14 19 22 26 18 19 12 1 5 3 23 3 5 6 21 9 14 20 16 14 11 28 6 23 5 14
arg_in: 1 buffer float[77] repeat 0
arg_out: 1 buffer float[77] 0 0 0 0 0 0 0 0 0 0 0 0 56 13 -50 75 -26 -25 -33 -8 -41 0 0 -29 6 -35 -34 62 -47 -6 34 -19 0 0 16 43 10 -37 7 50 -46 6 70 0 0 24 -82 68 -64 35 -38 16 -22 -36 0 0 -19 20 29 24 34 -35 36 31 29 0 0 0 0 0 0 0 0 0 0 0 0
arg_in: 2 int 11
arg_in: 3 int 7
!*/
#include "hip.h"

__global__ void laplace(const float *__restrict__ in, float *__restrict__ out, int width, int height) {
  for (int y = 1 + blockIdx.y * blockDim.y + threadIdx.y; y < height - 1; y += gridDim.y * blockDim.y)
    for (int x = 1 + blockIdx.x * blockDim.x + threadIdx.x; x < width - 1; x += gridDim.x * blockDim.x) {
      const float *p = in + y * width + x;
      out[y * width + x] = p[-1] + p[1] + p[-width] + p[width] - 4 * p[0];
    }
}
