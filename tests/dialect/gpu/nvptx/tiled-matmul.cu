// A template kernel with two static shared tiles, two-dimensional blocks and sizes that are no multiple of the tile.
/*!
[test]
kernel_name: _Z6matmulIfLi4EEvPKT_S2_PS0_iii
dimensions: 2
global_size: 8 8 0
local_size: 4 4 0
arg_in: 0 buffer float[42] 3 -4 -3 -2.5 -3 3 3.5 1 -4.5 -4 -1.5 -0.5 1 0 -2 -3 2 2 -4.5 -3.5 -0.5 -1 3.5 0 -1 -0.5 1.5 1 -3 2.5 2.5 4.5 2.5 -2 -1.5 1.5 1.5 2 3.5 -2 4 -4.5
arg_in: 1 buffer float[35] 4 8 7 0 8 9 9 -8 -1 2 -4 -2 2 6 2 -6 3 7 -5 1 -3 8 -8 0 8 -1 -7 5 9 9 8 -2 4 9 1
arg_out: 2 buffer float[30] 37 -65.5 82.5 57 14 -11 -40 33.5 -3 -5.5 -42 -51.5 44.5 -31 -84 41.5 4 -26.5 24 8.5 -44 44 -40.5 -41.5 -9 -43.5 -3 45 -11.5 38
arg_in: 3 int 6
arg_in: 4 int 7
arg_in: 5 int 5
[test]
kernel_name: _Z6matmulIiLi8EEvPKT_S2_PS0_iii
dimensions: 2
global_size: 8 16 0
local_size: 8 8 0
arg_in: 0 buffer int[90] 3 6 -9 6 -1 0 2 -4 9 -8 -4 -2 1 -2 -7 -9 -9 -9 -7 9 -6 3 5 -5 -4 -1 -4 9 -6 8 6 7 -7 -2 2 0 3 3 3 -8 9 1 8 -4 -3 7 -6 -8 -2 3 -7 7 -3 -5 1 8 7 7 -4 -9 5 4 5 -9 -9 0 -3 -1 8 -6 1 -3 -4 6 -7 -3 -7 -7 -4 4 2 -1 -6 6 6 -5 -8 -3 -7 6
arg_in: 1 buffer int[30] -1 1 0 -3 8 -2 3 -2 -1 9 -6 3 -1 3 5 -3 3 3 -1 -7 2 -9 7 7 7 -9 9 9 2 6
arg_out: 2 buffer int[27] 32 -109 19 151 23 -155 -73 184 0 -149 51 3 49 47 -84 -272 130 -24 -60 -16 -62 144 -37 -91 86 83 -23
arg_in: 3 int 9
arg_in: 4 int 10
arg_in: 5 int 3
!*/
#include "cuda.h"

template <class T, int TILE>
__global__ void __launch_bounds__(TILE * TILE) matmul(const T *a, const T *b, T *c, int rows, int inner, int columns) {
  __shared__ T left[TILE][TILE], right[TILE][TILE + 1];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  T sum = 0;
  for (int base = 0; base < inner; base += TILE) {
    left[y][x] = row < rows && base + x < inner ? a[row * inner + base + x] : 0;
    right[y][x] = column < columns && base + y < inner ? b[(base + y) * columns + column] : 0;
    __syncthreads();
    for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  if (row < rows && column < columns) c[row * columns + column] = sum;
}

template __global__ void matmul<float, 4>(const float *, const float *, float *, int, int, int);
template __global__ void matmul<int, 8>(const int *, const int *, int *, int, int, int);
