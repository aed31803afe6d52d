/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer float[2] 1 7.5
arg_in: 1 int 10
!*/
// also-build: -O0

static float half_steps(int n, float step);
__attribute__((noinline)) static int is_even(int n) { return n == 0 || half_steps(n - 1, 0) < 0; }
__attribute__((noinline)) static float half_steps(int n, float step) {
    if (step == 0) return is_even(n) ? 1 : -1;
    return n == 0 ? 0 : step + half_steps(n - 1, step) + (is_even(n) ? 0.5f : 0);
}

kernel void k(global float *out, int n) {
    out[0] = is_even(n);
    out[1] = half_steps(n, 0.5f);
}
