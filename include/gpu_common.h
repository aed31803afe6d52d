// What cuda.h and hip.h share: the keywords, the limits that clang's own headers want, and the vector types.
#pragma once

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define POINTEE_INLINE static __device__ __forceinline__

#define INT_MAX __INT_MAX__
#define INT_MIN (-INT_MAX - 1)
#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

typedef __SIZE_TYPE__ size_t;
typedef __INT32_TYPE__ int32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;

#define POINTEE_VECTORS(name, T)                                                             \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                       \
  struct name##3 { T x, y, z; };                                                             \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };            \
  POINTEE_INLINE name##2 make_##name##2(T x, T y) { return {x, y}; }                         \
  POINTEE_INLINE name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                 \
  POINTEE_INLINE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
POINTEE_VECTORS(char, signed char)
POINTEE_VECTORS(uchar, unsigned char)
POINTEE_VECTORS(short, short)
POINTEE_VECTORS(ushort, unsigned short)
POINTEE_VECTORS(int, int)
POINTEE_VECTORS(uint, unsigned)
POINTEE_VECTORS(longlong, long long)
POINTEE_VECTORS(ulonglong, unsigned long long)
POINTEE_VECTORS(float, float)
POINTEE_VECTORS(double, double)

// Keeps an argument out of a template's deduction, so that `atomicAdd(&count, 1)` takes any integer.
template <class T> struct pointee_same { typedef T type; };

#define POINTEE_ATOMIC(name, operation)                                                      \
  template <class T> POINTEE_INLINE T name(T *p, typename pointee_same<T>::type v) {         \
    return __atomic_##operation(p, v, __ATOMIC_RELAXED);                                     \
  }
POINTEE_ATOMIC(atomicAdd, fetch_add)
POINTEE_ATOMIC(atomicSub, fetch_sub)
POINTEE_ATOMIC(atomicMin, fetch_min)
POINTEE_ATOMIC(atomicMax, fetch_max)
POINTEE_ATOMIC(atomicAnd, fetch_and)
POINTEE_ATOMIC(atomicOr, fetch_or)
POINTEE_ATOMIC(atomicXor, fetch_xor)

template <class T> POINTEE_INLINE T atomicExch(T *p, typename pointee_same<T>::type v) {
  T old;
  __atomic_exchange(p, &v, &old, __ATOMIC_RELAXED);
  return old;
}

template <class T> POINTEE_INLINE T atomicCAS(T *p, typename pointee_same<T>::type old, typename pointee_same<T>::type v) {
  __atomic_compare_exchange(p, &old, &v, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return old;
}

template <class T> POINTEE_INLINE T __ldg(const T *p) { return *p; }

// Moves a value of any size from lane to lane, by `move` on each of its words.
template <class T, class Move> POINTEE_INLINE T pointee_by_words(T value, Move move) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  for (int &word : words) word = move(word);
  __builtin_memcpy(&value, words, sizeof(T));
  return value;
}
