// Lets clang compile CUDA kernels without NVIDIA's toolkit. Indices, math and most intrinsics are clang's own headers.
#pragma once
#include "gpu_common.h"

// For later versions, clang writes the functions on halves and bytes of a word as inline PTX.
#define CUDA_VERSION 9010
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

#include <__clang_cuda_builtin_vars.h>
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>

extern "C" __device__ int printf(const char *format, ...);
extern "C" __device__ __attribute__((noreturn)) void __assertfail(const char *, const char *, unsigned, const char *, size_t);
#define assert(holds) ((holds) ? (void)0 : __assertfail(#holds, __FILE__, __LINE__, __func__, 1))

POINTEE_INLINE unsigned atomicInc(unsigned *p, unsigned v) { return __uAtomicInc(p, v); }
POINTEE_INLINE unsigned atomicDec(unsigned *p, unsigned v) { return __uAtomicDec(p, v); }
POINTEE_INLINE int atomicAdd_block(int *p, int v) { return __iAtomicAdd_block(p, v); }

// The last operand of a shuffle has the bits of a lane's segment above the lane at which a segment ends.
#define POINTEE_SHUFFLE(name, mode, end)                                                       \
  template <class T> POINTEE_INLINE T name(unsigned mask, T value, int n, int width = 32) {    \
    return pointee_by_words(value, [=](int word) {                                             \
      return __nvvm_shfl_sync_##mode##_i32(mask, word, n, (32 - width) << 8 | end);            \
    });                                                                                        \
  }
POINTEE_SHUFFLE(__shfl_sync, idx, 31)
POINTEE_SHUFFLE(__shfl_up_sync, up, 0)
POINTEE_SHUFFLE(__shfl_down_sync, down, 31)
POINTEE_SHUFFLE(__shfl_xor_sync, bfly, 31)

POINTEE_INLINE unsigned __ballot_sync(unsigned mask, int vote) { return __nvvm_vote_ballot_sync(mask, vote); }
POINTEE_INLINE int __all_sync(unsigned mask, int vote) { return __nvvm_vote_all_sync(mask, vote); }
POINTEE_INLINE int __any_sync(unsigned mask, int vote) { return __nvvm_vote_any_sync(mask, vote); }
POINTEE_INLINE unsigned __match_any_sync(unsigned mask, unsigned value) { return __nvvm_match_any_sync_i32(mask, value); }
POINTEE_INLINE unsigned __activemask() { return __nvvm_activemask(); }
POINTEE_INLINE void __syncwarp(unsigned mask = ~0u) { __nvvm_bar_warp_sync(mask); }
