/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 1767021 12514 1634917 102 217724138 0 0 0
!*/
// also-build: -O0
// More origins than a switch takes, so the strings share one buffer.
constant char *constant names[6] = {"ab", "cde", "f", "ghij", "", "klm"};
kernel void k(global int *out, global int *a, global int *b) {
    for (int i = 0; i < 6; i++)
        for (constant char *c = names[(i + (a[0] & 7)) % 6]; *c; c++) out[i] = out[i] * 128 + *c;
}
