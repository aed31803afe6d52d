/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 26
arg_in: 1 int 3
!*/
// build_options: -O0

static int swaps(int a, int b, int n) { return n == 0 ? a : swaps(b, a, n - 1) + a; }
static int outer(int n) { return n == 0 ? 0 : swaps(1, 5, n) + outer(n - 1) + (n == 1); }

kernel void k(global int *out, int n) { *out = outer(n); }
