// Lets clang compile HIP kernels without ROCm. Math is clang's own header.
#pragma once
#include "gpu_common.h"

#define __HIPCC_RTC__
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))

#include <__clang_hip_libdevice_declares.h>
#include <__clang_hip_math.h>

extern "C" {
__device__ int printf(const char *format, ...);
__device__ __attribute__((const)) size_t __ockl_get_local_id(unsigned), __ockl_get_group_id(unsigned),
    __ockl_get_local_size(unsigned), __ockl_get_num_groups(unsigned);
__device__ __attribute__((convergent)) int __ockl_wfany_i32(int), __ockl_wfall_i32(int), __ockl_wgred_add_i32(int),
    __ockl_wgred_and_i32(int), __ockl_wgred_or_i32(int);
}
#define assert(holds) ((holds) ? (void)0 : __builtin_trap())

#define POINTEE_AXES(get) (uint3{unsigned(get(0)), unsigned(get(1)), unsigned(get(2))})
#define threadIdx POINTEE_AXES(__ockl_get_local_id)
#define blockIdx POINTEE_AXES(__ockl_get_group_id)
#define blockDim POINTEE_AXES(__ockl_get_local_size)
#define gridDim POINTEE_AXES(__ockl_get_num_groups)
#define warpSize int(__builtin_amdgcn_wavefrontsize())

POINTEE_INLINE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
POINTEE_INLINE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
POINTEE_INLINE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
POINTEE_INLINE int __syncthreads_count(int vote) { return __ockl_wgred_add_i32(!!vote); }
POINTEE_INLINE int __syncthreads_and(int vote) { return __ockl_wgred_and_i32(!!vote); }
POINTEE_INLINE int __syncthreads_or(int vote) { return __ockl_wgred_or_i32(!!vote); }
POINTEE_INLINE void __syncwarp() { __builtin_amdgcn_wave_barrier(); }

POINTEE_INLINE unsigned atomicInc(unsigned *p, unsigned v) { return __builtin_amdgcn_atomic_inc32(p, v, __ATOMIC_RELAXED, "agent"); }
POINTEE_INLINE unsigned atomicDec(unsigned *p, unsigned v) { return __builtin_amdgcn_atomic_dec32(p, v, __ATOMIC_RELAXED, "agent"); }

POINTEE_INLINE int __popc(unsigned bits) { return __builtin_popcount(bits); }
POINTEE_INLINE int __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
POINTEE_INLINE int __ffsll(unsigned long long bits) { return __builtin_ffsll(bits); }

POINTEE_INLINE int __lane_id() { return __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0)); }
POINTEE_INLINE int __any(int vote) { return __ockl_wfany_i32(vote); }
POINTEE_INLINE int __all(int vote) { return __ockl_wfall_i32(vote); }
POINTEE_INLINE unsigned long long __ballot(int vote) { return __builtin_amdgcn_ballot_w64(vote); }

template <class T> POINTEE_INLINE T __shfl(T value, int lane, int width = warpSize) {
  int source = (__lane_id() & -width) | (lane & (width - 1));
  return pointee_by_words(value, [=](int word) { return __builtin_amdgcn_ds_bpermute(4 * source, word); });
}
// A lane whose source is outside its segment keeps its own value.
#define POINTEE_SHUFFLE(name, operation)                                           \
  template <class T> POINTEE_INLINE T name(T value, int n, int width = warpSize) { \
    int own = __lane_id() & (width - 1), source = own operation n;                 \
    return __shfl(value, source >= 0 && source < width ? source : own, width);     \
  }
POINTEE_SHUFFLE(__shfl_up, -)
POINTEE_SHUFFLE(__shfl_down, +)
POINTEE_SHUFFLE(__shfl_xor, ^)
