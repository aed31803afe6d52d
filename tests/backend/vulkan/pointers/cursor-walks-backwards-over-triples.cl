/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 92096 3353 122579 47418 126855 -1 0 0
!*/
// also-build: -O0
// The cursor ends one record ahead of the buffer.
typedef struct { int x, y, z; } Triple;
kernel void k(global int *out, global int *a, global int *b) {
    global Triple *first = (global Triple *)a, *p = first + (b[0] & 1) + 3;
    for (; p >= first; p--) *out++ = p->x ^ p->z;
    *out = p - first;
}
