// targets: vulkan
// build_options: -O0
// emit: reflection
// check: pointee: stack overflow in `sum`
// check: "stack_bytes": 1024

static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

kernel void k(global int *out, int n) { *out = sum(n); }
