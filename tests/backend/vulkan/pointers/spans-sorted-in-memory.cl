/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 2544 36302 51095 7905 0 0 0 0
!*/
// also-build: -O0
// Whole spans are swapped by copies at run-time indices.
typedef struct { global int *p; int n; } Span;
kernel void k(global int *out, global int *a, global int *b) {
    Span s[4] = {{a + 3, a[9] & 7}, {b + 1, a[2] & 7}, {a, b[4] & 7}, {b + 6, b[7] & 7}};
    int count = a[0] > 0 ? 4 : 3;
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++)
            if (s[j].n < s[i].n) { Span t = s[i]; s[i] = s[j]; s[j] = t; }
    for (int i = 0; i < count; i++) out[i] = s[i].p[s[i].n];
}
