/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 61478 8886 5317 73635 4 4 0 0
!*/
// not-on-webgpu: observes a buffer
// also-build: -O0
// An index into `counts` could reach either pointer, so both lose their precision, and neither is refused.
typedef struct { int counts[4]; global int *cursor; global int *private *slot; } State;
__attribute__((noinline)) static void advance(State *s, int i) { s->counts[i & 7 & i % 4] += **s->slot; *s->slot += 2; }
kernel void k(global int *out, global int *a, global int *b) {
    global int *other = b;
    State s = {{0}, a, 0};
    for (int i = 0; i < (a[1] & 3) + 4; i++) {
        s.slot = a[i] & 1 ? &s.cursor : &other;
        s.counts[(a[i] & 0x7fff) % 4] += 1;
        advance(&s, i);
    }
    for (int i = 0; i < 4; i++) out[i] = s.counts[i];
    out[4] = s.cursor - a;
    out[5] = other - b;
}
