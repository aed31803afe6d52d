/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[2] 6 3
arg_in: 1 buffer int[3] 1 2 3
arg_in: 2 buffer int[1] 9
arg_in: 3 int 3
!*/
// `p` and `end` may each be either buffer, but they are always the same one.
// targets: vulkan
// flags: --without device-address
// also-build: -O0

kernel void k(global int *out, global const int *a, global const int *b, int n) {
    global const int *start = n > 1 ? a : b, *end = start + n, *p = start;
    int sum = 0;
    while (p != end && *p > 0) sum += *p++;
    out[0] = sum;
    out[1] = p - start;
}
