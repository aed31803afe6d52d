// Views and a functor passed by value, as Thrust and Kokkos pass them. Each struct arrives in pieces: its plain fields,
// then its buffers.
/*!
[config]
targets: vulkan
[test]
kernel_name: _Z10transposedI6AffineEv4ViewIfES1_IKfET_
dimensions: 2
global_size: 8 4 0
local_size: 4 2 0
arg_in: 0 int2 5 4
arg_in: 1 buffer float[20] repeat -1
arg_out: 1 buffer float[20] 14.5 34.5 6.5 -1 82.5 86.5 76.5 -1 64.5 32.5 8.5 -1 36.5 64.5 70.5 -1 8.5 18.5 76.5 -1
arg_in: 2 int2 3 6
arg_in: 3 buffer float[18] 7 41 32 18 4 35 17 43 16 32 9 27 3 38 4 35 38 23
arg_in: 4 float2 2 0.5
!*/
// also-build: -O0
#include "cuda.h"

template <class T> struct View {
  T *data;
  int rows, stride;
  __device__ T &operator()(int row, int column) const { return data[row * stride + column]; }
};

struct Affine {
  float scale, shift;
  __device__ float operator()(float v) const { return scale * v + shift; }
};

template <class F> __global__ void transposed(View<float> to, View<const float> from, F f) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < from.rows && column < to.rows) to(column, row) = f(from(row, column));
}

template __global__ void transposed(View<float>, View<const float>, Affine);
