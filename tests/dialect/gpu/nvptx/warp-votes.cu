// Stream compaction by ballot, votes and shuffles of a narrower width, in a two-dimensional block of two warps.
/*!
[test]
kernel_name: compact
dimensions: 2
global_size: 16 4 0
local_size: 16 4 0
arg_in: 0 buffer int[64] 55 23 87 85 6 17 18 16 52 32 43 21 85 60 60 11 15 80 29 77 70 1 43 49 42 10 65 23 32 38 27 41 75 42 66 83 20 24 50 17 62 60 61 85 38 83 87 79 27 6 77 84 30 58 16 78 76 37 70 20 87 99 73 59
arg_in: 1 buffer int[64] repeat -1
arg_out: 1 buffer int[64] 87 6 18 21 60 60 15 42 27 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 75 42 66 24 60 87 27 6 84 30 78 87 99 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1
arg_out: 2 buffer uint[4] 1090611284 310 815481383 101
arg_out: 3 buffer int[64] 855501 852370 858749 855543 852380 858715 858577 850629 851738 851832 851641 855227 853210 854342 852123 858565 771517 778006 772916 771518 778023 772955 777785 777087 770160 774385 774911 774260 771032 776552 772321 773243 837558 834230 836678 837516 834206 836627 838384 832077 832499 835087 831759 836273 836037 836176 838520 833870 842724 840620 847717 842750 840642 847775 848483 843066 845883 841638 847879 847687 843760 847062 842085 848761
!*/
#include "cuda.h"

extern "C" __global__ void compact(const int *in, int *kept, unsigned *ballots, int *others) {
  int t = threadIdx.y * blockDim.x + threadIdx.x, lane = t & 31, warp = t >> 5, v = in[t];
  bool keep = v % 3 == 0;
  unsigned ballot = __ballot_sync(~0u, keep);
  if (keep) kept[32 * warp + __popc(ballot & ((1u << lane) - 1))] = v;
  int all = __all_sync(~0u, v < 90), any = __any_sync(~0u, v == 99);
  if (lane == 0) {
    ballots[2 * warp] = ballot;
    ballots[2 * warp + 1] = __ffs(ballot) * 100 + all * 10 + any;
  }
  others[t] = __shfl_sync(~0u, v, 19, 16) * 10000 + __shfl_up_sync(~0u, v, 3, 16) * 100 + __shfl_xor_sync(~0u, v, 21);
}
