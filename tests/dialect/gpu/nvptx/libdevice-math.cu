// Black-Scholes prices, and other calls of libdevice: results through pointers, fast forms, conversions and bit tricks.
/*!
[test]
kernel_name: price
global_size: 8 0 0
local_size: 8 0 0
arg_in: 0 buffer float[8] 12.5 15.25 18.5 19.75 21.5 24.3 30.7 33.5
arg_in: 1 buffer float[8] 0.25 0.5 0.75 1 1.25 1.5 2 3
arg_out: 2 buffer float[8] 0.011074297 0.48433688 2.1220753 3.2771726 4.830638 7.2715735 13.28957 16.96103 tolerance 0.0005
arg_out: 3 buffer float[64] -1.6904209 1.3712409 -0.61515164 0.78125 0.79880077 0 12.5 0.22662735 -1.2757396 1.9761388 -0.429342 0.953125 0.6393176 0 15.25 0.30853754 -0.781739 2.9866848 -0.20440032 0.578125 0.5129071 0.25 18.5 0.40129367 -0.23913363 4.444097 0.05058971 0.6171875 0.41851234 0.5 20.75 0.5 0.31833988 6.8041525 0.30299282 0.671875 0.34464434 0.75 21.5 0.5987063 0.85602057 10.944721 0.52376735 0.759375 0.28485855 1 24.3 0.69146246 1.7415911 30.7 0.82664883 0.959375 0.20048186 1 30.7 0.8413448 2.121105 193.89526 1.0533416 0.5234375 0.13933931 1 33.5 0.97724986 tolerance 0.001
arg_out: 4 buffer int[48] -128796 432 4738 676894082 1145577984 5 -158496 631 11906 678676235 1148461568 -69995 -188195 530 10626 679972346 1150558720 -139995 -197995 730 31106 680377381 1151214080 -209995 -217795 629 13698 680944429 1152131584 -279996 -247595 1329 1717977986 681851707 1153573478 -349997 -306895 1629 1503244162 683925485 1156915866 -419996 -336594 429 24642 684589742 1141252608 -489995
!*/
// also-build: -O0
#include "cuda.h"

static __device__ float normal(float d) { return 0.5f * erfcf(-d * rsqrtf(2.0f)); }

extern "C" __global__ void price(const float *spot, const float *years, float *call, float *misc, int *bits) {
  int i = threadIdx.x;
  const float strike = 20, rate = 0.03f, sigma = 0.4f;
  float s = spot[i], t = years[i], spread = sigma * sqrtf(t);
  float d = (logf(s / strike) + (rate + 0.5f * sigma * sigma) * t) / spread;
  call[i] = s * normal(d) - strike * expf(-rate * t) * normal(d - spread);

  float sine, cosine;
  int exponent;
  sincosf(t, &sine, &cosine);
  float *row = misc + 8 * i;
  row[0] = sine - 2 * cosine;
  row[1] = powf(s, 0.5f * t);
  row[2] = tanhf(t - 1) + atan2f(t, s);
  row[3] = frexpf(s, &exponent);
  row[4] = __expf(-t) + __fdividef(t, s);
  row[5] = __saturatef(t - 0.5f);
  row[6] = fmaxf(floorf(s), fminf(fabsf(-t), 1.0f)) + fmodf(s, 3.0f);
  row[7] = normcdff(t - 1);

  unsigned word = __float_as_uint(s);
  int *more = bits + 6 * i;
  more[0] = exponent + 100 * __float2int_rn(s) + 10000 * __float2int_rd(-s);
  more[1] = __clz(i) + 100 * __popc(word);
  more[2] = __brev(word);
  more[3] = __umulhi(word, 0x9e3779b9u);
  more[4] = __byte_perm(word, 0x44332211u, 0x7250);
  more[5] = __mul24(-i, 70000) + min(i, 3) + abs(i - 5);
}
