// Calls of the math library, one with a result through a private pointer, the processor's own functions, and halves.
/*!
[test]
kernel_name: activate
global_size: 8 0 0
local_size: 8 0 0
arg_in: 0 buffer float[8] -2.5 -1.25 -0.5 0.125 0.875 1.5 2 2.75
arg_out: 1 buffer float[64] -0.015524163 0.078889735 -1.3824149 2.5956383 3.5729527 -0.51638716 -0.33333334 -2.25 -0.13206221 0.25192907 -3.0615752 0.32032514 2.9831903 -0.6624798 -0.6363636 -2.5 -0.15426877 0.474077 -2.2985508 -0.44014713 2.95598 0.12710512 -0.21428572 -0.5 0.06871728 0.75759906 -0.6184952 0.54419416 2.9961803 1.2578232 0.36742425 0.125 0.7080614 1.2234446 1.5979958 1.7749531 2.935608 3.1664188 1.0801282 2.125 1.3997892 1.7014133 2.829401 2.9818316 3.0547001 5.479184 1.1818181 8 1.9544997 2.126928 3.1987693 4.0883484 3.2756407 8.298353 1.1666666 2.5 2.7418056 2.8119676 2.6794841 5.9613786 3.7421107 16.024292 1.1481482 6.5 tolerance 0.001
arg_in: 2 buffer half[8] -1.0 -0.5 0.0 0.5 1.0 1.5 2.0 2.5
arg_out: 2 buffer half[8] 3.5 1.625 1.0 1.0625 1.875 3.25 5.0 7.875
!*/
#include "hip.h"

extern "C" __global__ void activate(const float *in, float *out, _Float16 *halves) {
  int i = threadIdx.x;
  float x = in[i], *row = out + 8 * i, sine, cosine;
  sincosf(x, &sine, &cosine);
  row[0] = 0.5f * x * (1 + erff(x * 0.70710678f));
  row[1] = log1pf(expf(x));
  row[2] = tanhf(x) + 2 * sine - cosine;
  row[3] = powf(fabsf(x), 1.5f) + cbrtf(x);
  row[4] = rsqrtf(1 + x * x) + hypotf(x, 2);
  row[5] = __expf(x) + __sinf(x);
  row[6] = __builtin_amdgcn_rcpf(x + 4) + __builtin_amdgcn_fmed3f(x, -1, 1);
  row[7] = ldexpf(rintf(x), i % 3) + fmodf(x, 0.75f);
  halves[i] = halves[i] * (_Float16)x + (_Float16)1;
}
