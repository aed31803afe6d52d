// Pointers to private and shared memory have 32 bits, also as members.
/*!
[test]
kernel_name: k
global_size: 1
local_size: 1
arg_out: 0 buffer int[4] 20 7 1 12
arg_in: 1 int 1
!*/
// also-build: -O0
// targets: opencl
#include "hip.h"

typedef __attribute__((address_space(5))) int Own;
typedef __attribute__((address_space(3))) int Common;
struct Links { Own *own; Common *common; int tail; };

extern "C" __global__ void k(int *out, int i) {
  __shared__ int tile[2];
  int values[2] = {10, 20};
  tile[i] = 7;
  volatile Links links[2] = {{0, 0, 0}, {(Own *)values + i, (Common *)tile + i, sizeof(Links)}};
  out[0] = *links[i].own;
  out[1] = *links[i].common;
  out[2] = !links[i - 1].own;
  out[3] = links[i].tail;
}
