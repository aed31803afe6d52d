/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 500500
arg_in: 1 int 1000
!*/
// build_options: -O0
// flags: --stack-bytes 8008

static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

kernel void k(global int *out, int n) { *out = sum(n); }
