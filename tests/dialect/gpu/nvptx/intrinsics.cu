// The intrinsics that no other fixture calls, and libdevice's conversions and integer functions at their edges.
/*!
[test]
kernel_name: k
global_size: 1
local_size: 1
arg_in: 0 buffer float[3] -2.5 1e-40 NAN
arg_in: 1 buffer int[3] -2 16777217 0x01800003
arg_out: 1 buffer int[3] 9 0 0x01800003
arg_out: 2 buffer int[30] -2 -3 -2 0 0 -2147483648 16777218 16777216 0 -2147483648 -1 16777216 -8388605 8388611 12 0xFF0180FF 0x80030180 32 0 0x7FFFFFFF 49408 -2147483648 1 0 -2 -2 0 3 -2 0
!*/
// not-on-webgpu: no `double`
#include "cuda.h"

extern "C" __global__ void k(const float *f, int *n, int *out) {
  float half = f[0], tiny = f[1], nan = f[2];
  int minus = n[0], odd = n[1], bytes = n[2];
  int results[] = {
      __nvvm_f2i_rn(half), __float2int_rd(half), __float2int_ru(half), (int)__float2uint_rz(half), __float2int_rn(nan),
      __double2int_rn(nan), (int)__nvvm_i2f_rp(odd), (int)__int2float_rz(odd), __nvvm_f2i_rp_ftz(tiny),
      __float_as_int(__nvvm_mul_rn_ftz_f(-tiny, 1e30f)), __nvvm_mulhi_i(minus, odd), (int)__umulhi(minus, odd),
      __nvvm_mul24_i(bytes, odd), (int)__umul24(bytes, odd), (int)__sad(minus, 3, 7), (int)__nvvm_prmt(bytes, minus, 0xA325),
      (int)__byte_perm(bytes, minus, 0xA032), __clz(odd - 16777217), __ffs(odd - 16777217), (int)__brev(minus),
      __nv_float2half_rn(half), ilogbf(nan), (int)__nvvm_saturate_f(-half), (int)__saturatef(nan), (int)__nvvm_round_f(half),
      __nvvm_atom_cta_cas_gen_i(n, -2, 9), (int)__nvvm_read_ptx_sreg_lanemask_lt(), (int)__nvvm_div_rz_f(-7.5f, half),
      __double2loint(__hiloint2double(odd, minus)), (int)__uAtomicInc((unsigned *)n + 1, 5) - odd,
  };
  __threadfence();
  __builtin_memcpy(out, results, sizeof results);
}
