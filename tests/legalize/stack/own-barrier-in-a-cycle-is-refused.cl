// build_options: -O0
// refuse: `@halve` calls itself

static int halve(int n) { return n == 1 ? 0 : (barrier(CLK_LOCAL_MEM_FENCE), 1 + halve(n / 2)); }

kernel void k(global int *out, int n) { *out = halve(n); }
