/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 268436105 230198 68484864 0 0 0 0 0
arg_out: 1 buffer int[16] 61733 10684 73634 0 42812 32430 36302 16793472 16864029 33451 167 36672 9836 97141 82348 81810
arg_out: 2 buffer int[16] 8885 765 5316 2544 22224129 8563457 42752 16384 8785 2054 7997 6614 7905 1870 8509 7822
!*/
// also-build: -O0
// Each record starts at another offset within a word.
typedef struct __attribute__((packed)) { uchar tag; long wide; short half_word; float real; } Record;
kernel void k(global int *out, global int *a, global int *b) {
    global Record *r = (global Record *)a;
    int n = (b[0] & 1) + 2;
    for (int i = 0; i < n; i++) {
        out[i] = r[i].tag + (int)(r[i].wide >> 29) + r[i].half_word;
        r[i].wide += 0x100000001;
        r[i].real = i;
    }
    ((global Record *)b)[1] = r[n - 1];
}
