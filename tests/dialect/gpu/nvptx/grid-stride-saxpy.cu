// A grid-stride loop over restricted pointers, with a tail that only some threads take.
/*!
[test]
kernel_name: _Z5saxpyifPKfPf
global_size: 16 0 0
local_size: 8 0 0
arg_in: 0 int 37
arg_in: 1 float 2.5
arg_in: 2 buffer float[40] -0.5 0 2.5 4.5 -4.75 -3.75 3 4.25 -2.75 -2 3.5 -1 -2.5 3.25 -2.5 -1 1.25 0.25 -4.25 -4.75 3.5 2.5 3.25 0.25 3 -1.75 -0.5 2.75 -4 -2 -4 -0.5 4.75 -3.75 -1.25 -1 4 -3 0 -2.5
arg_in: 3 buffer float[40] 41 13 5 14 20 40 22 4 16 30 40 36 49 9 44 2 27 13 10 32 15 28 13 7 37 21 33 33 47 21 10 31 46 48 43 34 19 19 1 9
arg_out: 3 buffer float[40] 39.75 13 11.25 25.25 8.125 30.625 29.5 14.625 9.125 25 48.75 33.5 42.75 17.125 37.75 -0.5 30.125 13.625 -0.625 20.125 23.75 34.25 21.125 7.625 44.5 16.625 31.75 39.875 37 16 0 29.75 57.875 38.625 39.875 31.5 29 19 1 9
!*/
#include "cuda.h"

__global__ void saxpy(int n, float a, const float *__restrict__ x, float *__restrict__ y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    y[i] = a * __ldg(&x[i]) + y[i];
}
