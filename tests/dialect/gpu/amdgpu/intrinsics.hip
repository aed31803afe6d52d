// The intrinsics and library functions that no other fixture calls.
/*!
[test]
kernel_name: k
global_size: 1
local_size: 1
arg_in: 0 buffer float[2] -2.25 0.25
arg_in: 1 buffer int[2] 0x8172F304 0x7FFFFFF0
arg_out: 2 buffer int[18] -13 243 0x81FF00FF 0x7FFFFF81 0x7FFFFFFF -2147455107 2 -9 3 1 4 2 -2 1 13 -9 7 1
!*/
// build_options: --no-offload-arch=gfx1100 --offload-arch=gfx1030
#include "hip.h"

extern "C" __device__ int __ockl_add_sat_i32(int, int), __ockl_popcount_u32(int), __ockl_wfred_max_i32(int), __ockl_wfsame_i32(int);

extern "C" __global__ void k(const float *f, const int *n, int *out) {
  float x = f[0], quarter = f[1];
  int word = n[0], large = n[1];
  int results[] = {
      (int)__builtin_amdgcn_sbfe(word, 8, 8), (int)__builtin_amdgcn_ubfe(word, 8, 8),
      (int)__builtin_amdgcn_perm(word, large, 0x070B0C0D), (int)__builtin_amdgcn_alignbyte(large >> 8, word, 3),
      __builtin_amdgcn_sdot4(word, word, large, true), __builtin_amdgcn_sdot4(word, word, large - 753, false),
      __builtin_amdgcn_frexp_expf(x), (int)(16 * __builtin_amdgcn_frexp_mantf(x)), (int)(4 * __builtin_amdgcn_fractf(x)),
      (int)rintf(__builtin_amdgcn_sinf(quarter)), (int)rintf(__builtin_amdgcn_rcpf(quarter)),
      (int)rintf(__builtin_amdgcn_rsqf(quarter)), (int)rintf(__builtin_amdgcn_logf(quarter)), __builtin_amdgcn_classf(x, 8),
      __ockl_popcount_u32(word), (int)__ocml_scalb_f32(x, 8 * quarter), __ockl_wfred_max_i32(__ockl_add_sat_i32(large, 99) >> 28),
      __ockl_wfsame_i32(word),
  };
  __builtin_memcpy(out, results, sizeof results);
}
