/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 5318 54433 10429 0 0 0 0 0
!*/
// not-on-webgpu: observes a buffer
// also-build: -O0
// A flag rides in the bits that alignment leaves free.
__attribute__((noinline)) static uintptr_t pack(global int *p, int flag) { return (uintptr_t)p | flag; }
kernel void k(global int *out, global int *a, global int *b) {
    uintptr_t links[3] = {pack(a + 1, 1), pack(b + 2, 2), pack(a + 7, 3)};
    for (int i = 0; i < 3; i++) {
        uintptr_t link = links[(i + (b[0] & 0xff)) % 3];
        out[i] = *(global int *)(link & ~(uintptr_t)3) + (link & 3);
    }
}
