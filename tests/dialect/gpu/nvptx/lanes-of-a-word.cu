// Every function on two halves or four bytes.
/*!
[test]
kernel_name: k
global_size: 1
local_size: 1
arg_in: 0 uint 0x80ff7f05
arg_in: 1 uint 0x7fff80fc
arg_out: 2 buffer uint[82] 0x7f017f05 0x80017f05 0x7f017f05 0x7f017f05 0x7f0180fb 0x800181fb 0x7f0180fb 0x7f0181fb 0xfe0001 0xfffeff01 0x100fe09 0x100ff09 0xfe0001 0xfffeff01 0x80007fff 0x80007f09 0xffffffff 0xffffffff 0x1000000 0x1000000 0xff00fe09 0xff00ff09 0x1fd09 0x207 0x7fff7f05 0x7fff7f05 0x80ff80fc 0x80ff80fc 0x7f0001 0xffffff01 0x10001f7 0x10001f7 0x2f7 0xf9 0x80ff80fc 0x80ff80fc 0x7fff7f05 0x7fff7f05 0x807f8001 0x80ff8081 0x807f8000 0x7fff7f80 0x0 0xff0000 0xffffffff 0xff00ffff 0xffff 0xffffff 0xffff0000 0xffff0000 0xffff 0xffff 0xffff0000 0xff000000 0xffff0000 0xffff0000 0xffff 0xffffff 0xffff0000 0xff000000 0xffff 0xffff 0x0 0x10000 0x10001 0x1000101 0x1 0x10101 0x10000 0x1010000 0x1 0x101 0x10000 0x1000000 0x10000 0x1010000 0x1 0x10101 0x10000 0x1000000 0x1 0x101
!*/
#include "cuda.h"

#define BOTH(name, ...) __nv_v##name##2(__VA_ARGS__), __nv_v##name##4(__VA_ARGS__)

extern "C" __global__ void k(int a, int b, int *out) {
  int results[] = {
      BOTH(abs, a), BOTH(absss, a), BOTH(neg, a), BOTH(negss, a), BOTH(add, a, b), BOTH(sub, a, b),
      BOTH(addss, a, b), BOTH(subss, a, b), BOTH(addus, a, b), BOTH(subus, a, b), BOTH(absdiffs, a, b),
      BOTH(sads, a, b), BOTH(maxs, a, b), BOTH(mins, a, b), BOTH(avgs, a, b), BOTH(absdiffu, a, b),
      BOTH(sadu, a, b), BOTH(maxu, a, b), BOTH(minu, a, b), BOTH(avgu, a, b), BOTH(haddu, a, b), BOTH(cmpeq, a, b),
      BOTH(cmpne, a, b), BOTH(cmpges, a, b), BOTH(cmpgeu, a, b), BOTH(cmpgts, a, b), BOTH(cmpgtu, a, b),
      BOTH(cmples, a, b), BOTH(cmpleu, a, b), BOTH(cmplts, a, b), BOTH(cmpltu, a, b), BOTH(seteq, a, b),
      BOTH(setne, a, b), BOTH(setges, a, b), BOTH(setgeu, a, b), BOTH(setgts, a, b), BOTH(setgtu, a, b),
      BOTH(setles, a, b), BOTH(setleu, a, b), BOTH(setlts, a, b), BOTH(setltu, a, b),
  };
  __builtin_memcpy(out, results, sizeof results);
}
