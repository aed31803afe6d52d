/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 42
arg_in: 1 ulong @100+1099511627776
arg_in: 2 long -274877906944
arg_in: 100 buffer int[1] 42
!*/
// An address is computed in all its 64 bits.

kernel void k(global int *out, ulong far, long back) { *out = ((global int *)far)[back]; }
