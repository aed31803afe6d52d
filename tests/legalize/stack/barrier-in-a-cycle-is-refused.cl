// build_options: -O0
// refuse: threads must come to this together

static void wait(void) { barrier(CLK_LOCAL_MEM_FENCE); }
static int halve(int n) { return n == 1 ? 0 : (wait(), 1 + halve(n / 2)); }

kernel void k(global int *out, int n) { *out = halve(n); }
