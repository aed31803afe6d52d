// Halves and vector structs in memory: a float4 is copied whole, four halves are read as one word of 64 bits.
/*!
[test]
kernel_name: blend
global_size: 8 0 0
local_size: 4 0 0
arg_in: 0 buffer half[32] 5.25 3.5 3.5 4.5 -0.25 0.75 -0.5 -1.75 1.5 2.5 5.5 -1.0 5.75 3.75 1.5 0.75 3.5 1.5 0.0 5.75 -0.5 4.25 -1.25 4.75 -1.0 2.25 2.0 5.5 5.0 -2.0 5.25 5.0
arg_in: 1 buffer float[32] 53.5 56.5 82 43 76.5 9 52.5 34.5 1 62 46 2 29.5 87 7 85 88.5 4 13 80 4.5 18 80 69.5 51.5 15.5 21.5 69 26 95.5 43.5 98
arg_out: 2 buffer uchar[32] 255 197 255 193 0 6 0 0 1 155 253 0 169 255 10 63 255 6 0 255 0 76 0 255 0 34 43 255 130 0 228 255
arg_out: 3 buffer half[8] -21.125 -35.1875 7.25 -61.9375 -74.75 -72.875 -69.25 -102.75
arg_out: 4 buffer float[32] 26 95.5 43.5 98 51.5 15.5 21.5 69 4.5 18 80 69.5 88.5 4 13 80 29.5 87 7 85 1 62 46 2 76.5 9 52.5 34.5 53.5 56.5 82 43
!*/
#include "cuda.h"

struct __attribute__((aligned(8))) Half4 { _Float16 lane[4]; };

extern "C" __global__ void blend(const Half4 *halves, const float4 *floats, uchar4 *pixels, _Float16 *dots, float4 *copy) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long word = reinterpret_cast<const unsigned long long *>(halves)[i];
  Half4 h = __builtin_bit_cast(Half4, word);
  float4 f = floats[i];
  auto channel = [](float v) { return (unsigned char)__float2uint_rz(fminf(fmaxf(v, 0), 255)); };
  pixels[i] = {channel(f.x * h.lane[0]), channel(f.y * h.lane[1]), channel(f.z * h.lane[2]), channel(f.w * h.lane[3])};
  dots[i] = h.lane[0] * h.lane[1] + h.lane[2] - (_Float16)f.w;
  copy[7 - i] = floats[i];
}
