/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 61477 10465 73634 0 0 0 0 0
!*/
// also-build: -O0
// The bytes between the fields go from buffer to buffer too.
typedef struct { char c; int i; short s; } Padded;
kernel void k(global int *out, global int *a, global int *b) {
    Padded first[2], second[2];
    int at = b[0] & 1;
    __builtin_memcpy(&first[at], a, sizeof(Padded));
    __builtin_memcpy(&second[1 - at], &first[at], sizeof(Padded));
    second[1 - at].i += second[1 - at].c;
    __builtin_memcpy(out, &second[1 - at], sizeof(Padded));
}
