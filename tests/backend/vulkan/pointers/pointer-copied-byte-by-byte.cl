/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 73634 2443 0 0 0 0 0 0
!*/
// also-build: -O0
// No pointer is stored where it is loaded.
kernel void k(global int *out, global int *a, global int *b) {
    global int *from[2] = {a + 2, b + 5}, *to[2] = {0, 0};
    int bytes = (a[0] > 0 ? 2 : 1) * sizeof from[0];
    for (int i = 0; i < bytes; i++) ((volatile uchar *)to)[i] = ((uchar *)from)[i];
    out[0] = *to[0];
    out[1] = to[1][-1];
}
