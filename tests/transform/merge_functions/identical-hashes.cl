/*!
[test]
kernel_name: k
global_size: 3
arg_in: 0 buffer uint[3] 1 2 3
arg_out: 1 buffer uint[9] 1570113284 2576928318 3261442413 4291035247 301255685 2687710377 1323738510 633652684 2265979453
!*/
// targets: opencl
// also-build: -O0
// check-count: 512 OpShiftRightLogical

// `again` only calls `first`. `other` differs in one constant, and keeps its body.

#define FOUR(step) step step step step
#define HASH(name, factor) \
    __attribute__((noinline)) uint name(uint x) { \
        FOUR(FOUR(FOUR(FOUR(x = (x ^ (x >> 7)) * factor + 1;)))) \
        return x; \
    }

HASH(first, 2654435761u)
HASH(other, 2246822519u)
HASH(again, 2654435761u)

kernel void k(global const uint *in, global uint *out) {
    size_t i = get_global_id(0);
    out[3 * i] = first(in[i]);
    out[3 * i + 1] = again(in[i] + 10);
    out[3 * i + 2] = other(in[i]);
}
